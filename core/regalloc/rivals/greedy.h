// Colouring in an order that is settled beforehand.
#pragma once

#include "core/regalloc/allocators.h"

namespace spillway::regalloc::rivals {

/// Gives each node the lowest register that no neighbour has, and returns those that find none.
std::vector<NodeId> colourGreedily(State& state, const Code* code,
                                   const std::vector<NodeId>& order);

/// For code that a local allocator has cut into pieces: each takes the register that was meant for
/// it. The other nodes, such as pairs, then take what is left, the costliest first.
std::vector<NodeId> followPlan(State& state, const Code* code);

}  // namespace spillway::regalloc::rivals
