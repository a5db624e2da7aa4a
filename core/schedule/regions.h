// Cuts a function into the regions that are scheduled one at a time.
//
// A region is a set of blocks with one way in and no cycle. A block joins the region of its
// predecessors if they are all in the same one and in the same loop as itself; so a loop's header
// always begins a new region, and a back edge leaves its region.
//
// Memory edges are quadratic in the size of a region, so that size is bounded. A longer block is
// cut into windows, each a region of its own.
#pragma once

#include <vector>

#include "core/flow/liveness.h"

namespace spillway::schedule {

inline constexpr int kMostInstructions = 128;
inline constexpr int kMostBlocks = 8;

struct Region {
  struct Block {
    BlockId id;
    int first = 0;  // Its instructions in the region.
    int end = 0;
    std::vector<int> predecessors;  // Those in the region, by their places in it.
    std::vector<int> successors;
    int share = 0;  // If it has just one predecessor: how often that one leads here, per cent.
    flow::Regs liveIn;
    flow::Regs liveOut;
    flow::Regs leaving;  // Live along an edge out of the region, or at the function's end.
  };

  std::vector<Block> blocks;  // In topological order.
};

/// In the order of their first blocks' layout.
std::vector<Region> formRegions(const machine::Function& function);

}  // namespace spillway::schedule
