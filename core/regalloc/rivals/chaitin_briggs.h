// The two allocators that finish coalescing before they begin to simplify.
//
//                  Chaitin (1982)                    Briggs, Cooper and Torczon (1994)
//   coalesce       any ends that do not interfere    only if the conservative test passes
//   when blocked   spill the lowest rank for good    push it, and hope
//   select         only if nothing was spilled       always, biased by the moves that are left
//
// Briggs's paper keeps its test for the copies that splitting adds; courses teach it, as here, for
// every copy. Chaitin rebuilds the graph between passes of coalescing, where here a merged node
// takes the edges of both. And a spill temporary merges only if the test passes, or else a range
// that can never be spilled might find no colour.
#pragma once

#include <vector>

#include "core/regalloc/state.h"

namespace spillway::regalloc::rivals {

/// `lastRound` says that no rewriting follows, so the nodes that are not spilled need colours now.
std::vector<NodeId> colourAsChaitin(State& state, bool lastRound);
std::vector<NodeId> colourAsBriggs(State& state);

}  // namespace spillway::regalloc::rivals
