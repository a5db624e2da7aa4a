// The picture of an interference graph, with the select stack beside it.
#pragma once

#include "views/scenes/graph_arrangement.h"

namespace spillway::scenes {

figure::Figure drawGraph(const GraphState& state, const RoundLayout& layout, Extent extent,
                         const DrawOptions& options);

}  // namespace spillway::scenes
