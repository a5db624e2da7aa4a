// Liveness on the flow graph: each block with its code, between its in and its out.
#pragma once

#include <functional>

#include "views/scenes/common/showing.h"

namespace spillway::scenes {

struct BlockLayout {
  figure::Layers layers;  // Empty if the function has too many blocks.
};

void layOutBlocks(Showing& showing, const std::stop_token& stop);

/// What is known so far of the instruction at a place in the function. Null before its first visit.
using VisitOf = std::function<const flow::InstructionVisited*(int place)>;

/// `current` is the place of the step's instruction, or -1.
Figure drawLiveBlocks(const machine::Function& function, const BlockLayout& layout,
                      const VisitOf& visitOf, int current, const DrawOptions& options);

}  // namespace spillway::scenes
