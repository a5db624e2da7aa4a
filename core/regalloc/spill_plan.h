// What a round that has failed decides for the next: which values go to memory, and which merges
// stand.
#pragma once

#include <vector>

#include "core/regalloc/state.h"

namespace spillway::regalloc {

struct SpillPlan {
  IdVector<NodeId, NodeId> renamed;  // For each node, the one that it becomes for good, or itself.
  std::vector<NodeId> spills;        // Empty if no spill would help: K is too small.
  NodeId stuck;  // The earliest spill temporary that has no colour and no neighbour to displace.
};

/// The uncoloured nodes go to memory, but a spill temporary cannot. Unless a neighbour of it is
/// going already, the cheapest one goes in its place.
SpillPlan planSpills(State& state, const std::vector<NodeId>& uncoloured);

}  // namespace spillway::regalloc
