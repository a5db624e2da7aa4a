// The words and pictures of the other allocators.
#pragma once

#include "views/scenes/allocate/rivals/progress.h"
#include "views/scenes/common/code_figure.h"
#include "views/scenes/interference/graph_state.h"

#include <span>

namespace spillway::scenes::rivals {

/// The sentence for each step of the allocators other than MLRISC's.
std::string_view kindOf(const regalloc::Event& event);

/// `before` is the state to which the event has not yet been applied.
Step describe(const GraphState& before, const regalloc::Event& event);

// Each gives a step's sentence if it has its own, and may add to the step's other fields.
std::string describeClassic(const GraphState& before, const regalloc::Event& event, Step& step);
std::string describeScan(const GraphState& before, const regalloc::Event& event, Step& step);
std::string describeGreedy(const GraphState& before, const regalloc::Event& event, Step& step);
std::string describeSearch(const GraphState& before, const regalloc::Event& event, Step& step);

// The State pane of each allocator other than MLRISC's.

/// `events` are the round's, up to the present one.
Figure drawState(const GraphState& state, std::span<const regalloc::Event> events,
                 const DrawOptions& options);

/// Linear scan's picture: the code from top to bottom, and beside it a bar for each live interval.
Figure drawIntervals(const GraphState& state, const Scan& scan, const DrawOptions& options);

}  // namespace spillway::scenes::rivals
