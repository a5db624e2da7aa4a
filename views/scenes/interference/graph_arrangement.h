// Which nodes of an interference graph are in one step's picture, and where.
#pragma once

#include "views/scenes/interference/graph_layout.h"
#include "views/scenes/interference/graph_state.h"

namespace spillway::scenes {

enum class Extent {
  Whole,
  NearTheStep,  // For a large graph, only what the step is about and its neighbours.
};

inline constexpr double kGraphMargin = 16;
inline constexpr double kWellWidth = 84;

struct Arrangement {
  IdVector<NodeId, std::optional<Point>> places;
  Box bounds;
  bool whole = true;
  bool hasWell = true;  // The column for the stack or the frame.
  Point squeeze{1, 1};
  std::string note;  // Says what has been left out.
};

Arrangement arrange(const GraphState& state, const RoundLayout& layout, Extent extent,
                    const DrawOptions& options);

/// A node's place in the whole graph: the layout's, unless the user has dragged it.
Point homeOf(const GraphState& state, const RoundLayout& layout, const Pins& pins, NodeId node);

}  // namespace spillway::scenes
