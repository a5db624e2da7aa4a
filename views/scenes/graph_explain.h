// The answers to "what is this node?" and "why is this edge here?".
#pragma once

#include "views/scenes/graph_layout.h"
#include "views/scenes/graph_state.h"

namespace spillway::scenes {

Explanation explainPart(const GraphState& state, const RoundLayout& layout,
                        figure::Subject subject);

}  // namespace spillway::scenes
