// Which node to spill: the one that costs least for what it frees.
//
//   Chaitin (1982)             pri / degree
//     with move savings        (pri + s / 2) / degree
//   Chow and Hennessy (1990)   (pri - savings + 0.5) / (span + degree)
//
// s is the cost of the node's pending moves to one machine register, which a spill would give up; a
// move is priced at half a load. `savings` is twice the cost of its memory moves to one slot, which
// a spill would make vanish. A constant's `pri` is the cost of making it again. When loads
// are reused, Chaitin's `pri` is less `savings` too: a kept temporary has its load or store
// already.
#pragma once

#include "core/regalloc/state.h"

namespace spillway::regalloc {

Rank rankOf(const State& state, NodeId node);

/// Whether `a` is to be spilled before `b`.
inline bool ranksLower(const Rank& a, const Rank& b) {
  if (a.excluded != b.excluded) return b.excluded;
  if (a.unused != b.unused) return a.unused;
  // Fractions are compared exactly, so that every machine makes the same choice.
  const __int128 left = a.unused ? -a.degree : __int128{a.top} * b.bottom;
  const __int128 right = b.unused ? -b.degree : __int128{b.top} * a.bottom;
  return left != right ? left < right : a.node < b.node;
}

}  // namespace spillway::regalloc
