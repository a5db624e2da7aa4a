// How a kind of step looks on the timeline.
#pragma once

#include "views/figure/figure.h"

namespace spillway::figure {

/// The rarer and graver a step, the taller its mark, so that it shows even among thousands.
struct StepMark {
  std::string_view kind;
  Ink ink = Ink::Muted;
  int weight = 1;  // 1 to 4.
};

}  // namespace spillway::figure
