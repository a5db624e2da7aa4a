// A round's graph for export as DOT. Whatever the step, it holds the round's whole problem and
// reads back as that problem; the step shows only in how the nodes and edges are styled.
#pragma once

#include "views/scenes/graph_layout.h"
#include "views/scenes/graph_state.h"

namespace spillway::scenes {

figure::Diagram diagramOf(const GraphState& state, const RoundLayout& layout, const Pins& pins);

}  // namespace spillway::scenes
