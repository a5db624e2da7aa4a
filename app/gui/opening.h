// A document, and where to begin in it.
#pragma once

#include <QString>

#include "app/workbench/flags.h"
#include "app/workbench/samples.h"

namespace spillway::gui {

struct Opening {
  workbench::Lesson lesson;
  QString path;  // Empty if it is not a file of the user's.
  pipeline::Options options;

  static Opening of(workbench::Lesson lesson, const QString& path = {});
  static Opening of(workbench::Source source, pipeline::Options options = {},
                    scenes::Stage stage = scenes::Stage::Allocate);
  static Opening of(const workbench::Sample& sample);
  /// The file that the flags have read, or else the first sample. Throws as `Flags::options` does.
  static Opening of(const workbench::Flags& flags, std::optional<int> step = {});
};

}  // namespace spillway::gui
