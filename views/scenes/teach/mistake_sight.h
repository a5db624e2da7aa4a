// Where on a problem's picture a marked answer first goes wrong.
#pragma once

#include "core/teach/marks.h"
#include "core/teach/play/run.h"
#include "views/scenes/common/scene.h"
#include "views/scenes/teach/question.h"

namespace spillway::scenes {

struct MistakeSight {
  play::SharedRun run;  // With the learner's own choices, as far as they were legal.
  Stage stage = nullptr;
  int step = 0;
  std::optional<Cues> cues;
  Selection selection;
  std::string sentence;
};

/// An answer in steps is played up to its mistake. Any other is set beside the finished stage.
/// Throws as `play::survey` does.
MistakeSight sightOf(const teach::Marking& marking, const teach::Marks& marks,
                     const std::stop_token& stop = {});

}  // namespace spillway::scenes
