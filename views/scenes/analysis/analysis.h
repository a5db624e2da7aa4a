// The stages of the analyses.
#pragma once

#include "views/scenes/analysis/figures.h"
#include "views/scenes/teach/exercise.h"

namespace spillway::scenes::worked {

/// The showing's, which is made now unless it was prepared.
std::shared_ptr<const LaidOut> laidOutIn(const Showing& showing);
std::unique_ptr<Scene> sceneOf(const Showing& showing);

/// Why a fact is as it is in a blank such as `in B1`. Empty unless it is a dataflow problem's.
std::string whyAt(const Report& report, const teach::Form::Key& blank, const std::string& item);

/// A stage that is told by a worksheet, with its exercise.
StageInfo stageOn(std::string_view name, std::string_view title, std::string_view purpose,
                  std::string_view task, std::string_view form, bool hasBlanks = true);
/// That of such a stage, while the table is being made.
Exercise& exerciseIn(const StageInfo& stage);

/// What the exercises on the analyses share.
Exercise exerciseOf(std::string_view topic, std::string_view title, std::string_view task,
                    std::string_view form, bool hasBlanks = true);

}  // namespace spillway::scenes::worked
