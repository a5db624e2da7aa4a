// A document, and where to begin in it.
#pragma once

#include "app/workbench/flags.h"
#include "app/workbench/samples.h"

namespace spillway::workbench {

struct Opening {
  Lesson lesson;
  std::string path;  // Empty if it is not a file of the user's.
  pipeline::Options options;

  static Opening of(Lesson lesson, const std::string& path = {});
  static Opening of(Source source, pipeline::Options options = {},
                    scenes::Stage stage = &scenes::kAllocateStage);
  static Opening of(const Sample& sample);
  /// The file that the flags have read, or else the first sample. A lesson's place stands for what
  /// they leave open: its view until they name a stage or a function, and its step only while they
  /// change nothing. Throws as `Flags::options` does.
  static Opening of(const Flags& flags, std::optional<int> step = {});
  /// The same, but on the usual stage unless a place is asked for.
  static Opening forWindow(const Flags& flags, std::optional<int> step = {});
};

/// A program opens on its overview, and an exercise on its allocation.
scenes::Stage usualStageOf(const Source& source);

}  // namespace spillway::workbench
