// Scenes as the frames that are exported.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "app/workbench/lesson/lesson.h"
#include "views/formats/frames.h"
#include "views/scenes/common/scene.h"

namespace spillway::workbench {

/// In a list of views: every view that the scene has.
inline constexpr std::string_view kAllViews = "all";

/// Goes to the step. If the scene lacks a view, its main one stands in, but not for the code or the
/// state. With no view at all there is the main one, or for tables the first that has a table.
formats::Frame frameOf(scenes::Scene& scene, int step, const std::vector<std::string>& views,
                       scenes::DrawOptions options, formats::Need need);

/// On a slide, a lone view gets the one that its stage needs beside it.
std::vector<std::string> viewsFor(scenes::Stage stage, std::vector<std::string> views,
                                  formats::Need need);

struct StepRange {
  int first = 0;
  int last = 0;
  std::vector<std::string> views;
  scenes::DrawOptions options;
  std::string section;  // Such as "main: allocate".
  std::string name;     // Of the function.
  scenes::Stage stage = nullptr;
};

/// Throws `UsageError` if the scene lacks one of the views.
formats::Frames framesOf(std::shared_ptr<scenes::Scene> scene, StepRange range);

std::string sectionOf(const Showing& showing, scenes::Stage stage);
/// A scene that keeps what it shows alive.
std::shared_ptr<scenes::Scene> sharedScene(std::shared_ptr<const Showing> showing,
                                           scenes::Stage stage);

formats::Frames framesOf(const std::shared_ptr<const Showing>& showing,
                         std::vector<scenes::Stop> stops, const std::vector<std::string>& views,
                         const scenes::DrawOptions& options);

/// Every step of every stage of compiling that has any. The machine's run is not among them.
formats::Frames framesOfAllStages(const std::shared_ptr<const Showing>& showing,
                                  const std::vector<std::string>& views,
                                  const scenes::DrawOptions& options);

/// Before each bookmark that has a question, puts one for the step before with the question as its
/// note. It does not get the bookmark's title, which might give the answer away.
void askQuestionsFirst(Lesson& lesson);

}  // namespace spillway::workbench
