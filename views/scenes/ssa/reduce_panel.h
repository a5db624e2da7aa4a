// Strength reduction's state: where it is, Tarjan's stack, the calls under way, and the table.
#pragma once

#include "views/scenes/ssa/reduce_state.h"

namespace spillway::scenes::ssa {

/// `event` is the step's, if it has one.
figure::Figure drawReducePanel(const ReduceState& state, const opt::ReduceEvent* event,
                               const DrawOptions& options);

}  // namespace spillway::scenes::ssa
