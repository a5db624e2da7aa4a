// The stage of entering SSA form. The stages of the optimiser build on its listings.
#pragma once

#include <memory>

#include "views/scenes/common/stage.h"
#include "views/scenes/ssa/flow_figure.h"

namespace spillway::scenes {

inline Idle whyNotOptimised(const pipeline::Unit& unit) {
  return unit.optimisation ? Idle() : unit.whyNotOptimised;
}

extern const Exercise kSsaExercise;

namespace ssa {
/// Dominators, frontiers, phi placement and renaming.
std::unique_ptr<Scene> buildScene(const opt::History& history, const FlowLayout& layout);
}  // namespace ssa

}  // namespace spillway::scenes
