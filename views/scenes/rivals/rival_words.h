// The sentence for each step of the allocators other than MLRISC's.
#pragma once

#include "views/scenes/graph_state.h"

namespace spillway::scenes::rivals {

std::string_view kindOf(const regalloc::Event& event);

/// `before` is the state to which the event has not yet been applied.
Step describe(const GraphState& before, const regalloc::Event& event);

// Each gives a step's sentence if it has its own, and may add to the step's other fields.
std::string describeClassic(const GraphState& before, const regalloc::Event& event, Step& step);
std::string describeScan(const GraphState& before, const regalloc::Event& event, Step& step);
std::string describeSearch(const GraphState& before, const regalloc::Event& event, Step& step);

}  // namespace spillway::scenes::rivals
