// Small random problems, with machine registers, moves, and if asked for, pairs and their halves.
#pragma once

#include <string>

#include "core/base/random.h"
#include "core/regalloc/problem.h"

namespace spillway::test {

inline regalloc::Problem randomProblem(Random& random, int k, int count, bool withPairs) {
  using namespace regalloc;
  Problem problem{.k = k};
  for (int i = 0; i < k + count; ++i) {
    const bool pseudo = i >= k;
    problem.nodes.add({.name = (pseudo ? "v" : "r") + std::to_string(i),
                       .reg = machine::Reg(i),
                       .pri = random.percent(30) ? 10 * random.below(4) : random.below(6),
                       .brief = pseudo && random.percent(5),
                       .pair = pseudo && withPairs && random.percent(40)});
  }
  // A pair's two colours need not be neighbours in the order of preference.
  const int apart = k / 2;
  for (int i = 0; withPairs && i < apart; ++i)
    if (i == 0 || random.percent(80)) problem.pairs.push_back({NodeId(i + apart), NodeId(i)});

  const int density = random.between(20, 90);
  for (NodeId a(k); a.index < k + count; ++a.index)
    for (NodeId b(0); b < a; ++b.index)
      if (random.percent(b.index < k ? density / 4 : density)) problem.edges.push_back({a, b});
  for (int moves = random.below(count + 2); moves > 0; --moves) {
    Problem::Move move{NodeId(random.between(k, k + count - 1)), NodeId(random.below(k + count)),
                       random.percent(30) ? 10 : random.between(1, 3)};
    if (random.percent(50)) std::swap(move.dst, move.src);
    if (problem.nodes[move.dst].pair != problem.nodes[move.src].pair)
      (problem.nodes[move.dst].pair ? move.dstHalf : move.srcHalf) =
          random.percent(50) ? Half::Even : Half::Odd;
    problem.moves.add(move);
  }
  return problem;
}

/// The registers that a node of this colour takes.
inline std::vector<regalloc::NodeId> taken(const regalloc::Problem& problem, regalloc::NodeId node,
                                           regalloc::NodeId colour) {
  if (!colour.valid()) return {};
  if (!problem.nodes[node].pair) return {colour};
  return {colour, problem.pairWith(colour, regalloc::Half::Even).value().odd};
}

inline bool isProper(const regalloc::Problem& problem,
                     const IdVector<regalloc::NodeId, regalloc::NodeId>& colours) {
  for (const auto& edge : problem.edges)
    for (const regalloc::NodeId a : taken(problem, edge.defined, colours[edge.defined]))
      for (const regalloc::NodeId b : taken(problem, edge.live, colours[edge.live]))
        if (a == b) return false;
  return true;
}

}  // namespace spillway::test
