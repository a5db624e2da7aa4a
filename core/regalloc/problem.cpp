#include "core/regalloc/problem.h"

#include <algorithm>

namespace spillway::regalloc {

std::optional<Problem::Pair> Problem::pairWith(NodeId colour, Half half) const {
  const auto found = std::ranges::find(pairs, colour, half == Half::Odd ? &Pair::odd : &Pair::even);
  return found == pairs.end() ? std::nullopt : std::optional(*found);
}

// A move from one half to another is named by its destination.
MoveKind Problem::kindOf(MoveId id) const {
  const Move& move = moves[id];
  if (move.dstHalf != Half::None)
    return move.dstHalf == Half::Even ? MoveKind::RegToEven : MoveKind::RegToOdd;
  if (move.srcHalf != Half::None)
    return move.srcHalf == Half::Even ? MoveKind::EvenToReg : MoveKind::OddToReg;
  return nodes[move.dst].pair ? MoveKind::PairToPair : MoveKind::RegToReg;
}

}  // namespace spillway::regalloc
