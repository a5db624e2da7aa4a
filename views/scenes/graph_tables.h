// The interference graph as the allocator stores it, and its moves in full.
#pragma once

#include "views/scenes/graph_layout.h"
#include "views/scenes/graph_state.h"

namespace spillway::scenes {

figure::Figure drawBitMatrix(const GraphState& state, const RoundLayout& layout,
                             const DrawOptions& options);
figure::Figure drawAdjacencyLists(const GraphState& state, const DrawOptions& options);
figure::Figure drawMoveTable(const GraphState& state, const DrawOptions& options);

}  // namespace spillway::scenes
