// The interference graph with the select stack beside it.
#pragma once

#include "views/scenes/graph_layout.h"
#include "views/scenes/graph_state.h"

namespace spillway::scenes {

enum class Extent {
  Whole,
  NearTheStep,  // In a large graph, only the nodes that the step is about and their neighbours.
};

figure::Figure drawGraph(const GraphState& state, const RoundLayout& layout, Extent extent,
                         const DrawOptions& options);

/// Where a node is in the whole graph: where it was laid out, or where it has been dragged to.
figure::Point homeOf(const GraphState& state, const RoundLayout& layout, const Pins& pins,
                     NodeId node);

}  // namespace spillway::scenes
