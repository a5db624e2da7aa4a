// The sentence for each step of colouring.
#pragma once

#include "views/scenes/graph_state.h"

namespace spillway::scenes {

std::string_view kindOf(const regalloc::Event& event);

/// `before` is the state to which the event has not yet been applied.
Step describe(const GraphState& before, const regalloc::Event& event);

}  // namespace spillway::scenes
