// The scenes of the optimiser. Each refers to its arguments, and needs its layout only to draw.
#pragma once

#include <memory>

#include "core/pipeline/pipeline.h"
#include "views/scenes/ssa/flow_figure.h"
#include "views/scenes/ssa/value_figure.h"

namespace spillway::scenes::ssa {

/// Dominators, frontiers, phi placement and renaming.
std::unique_ptr<Scene> buildScene(const opt::History& history, const FlowLayout& layout);

/// The simple passes and the way out of SSA form, each as before and after.
std::unique_ptr<Scene> passesScene(const opt::History& history);

/// Strength reduction and test replacement.
std::unique_ptr<Scene> reduceScene(const opt::History& history, const pipeline::Savings& savings,
                                   const ValueLayout& layout);

}  // namespace spillway::scenes::ssa
