#include "core/regalloc/conservative.h"

#include <algorithm>
#include <utility>

namespace spillway::regalloc {
namespace {

// Briggs: the merged node has fewer than K high neighbours. Once its low neighbours have been
// simplified it is low itself. A neighbour of both ends loses one of them in the merge. With pairs,
// neighbours count by their weights, and one that goes may take 2 away.
Verdict briggs(const State& state, NodeId u, NodeId v) {
  Verdict verdict{Verdict::Test::Briggs, u, v};
  const Problem& problem = state.problem;
  for (const NodeId t : state.neighbours(u)) {
    const int loses = state.graph.interfere(t, v) ? problem.weight(t, v) : 0;
    if (state.isPrecoloured(t) || state[t].degree - loses >= problem.limit(t))
      verdict.obstacles.push_back(t);
  }
  for (const NodeId t : state.neighbours(v))
    if (state.isHigh(t) && !state.graph.interfere(t, u)) verdict.obstacles.push_back(t);

  int heaviest = 1;
  for (const NodeId t : verdict.obstacles) {
    verdict.weight += problem.weight(u, t);
    heaviest = std::max(heaviest, problem.weight(u, t));
  }
  const int excess = std::max(0, verdict.weight - problem.limit(u) + 1);
  verdict.hicount = (excess + heaviest - 1) / heaviest;
  return verdict;
}

// George: every neighbour of v is low, or interferes with r already. This needs no list of r's
// neighbours, which is why it serves for machine registers.
Verdict george(const State& state, NodeId r, NodeId v) {
  Verdict verdict{Verdict::Test::George, r, v};
  for (const NodeId t : state.neighbours(v))
    if (state.isHigh(t) && !state.graph.interfere(t, r)) verdict.obstacles.push_back(t);
  verdict.hicount = static_cast<int>(verdict.obstacles.size());
  return verdict;
}

}  // namespace

Verdict testMove(const State& state, MoveId move) {
  NodeId u = state.src(move);
  NodeId v = state.dst(move);
  if (state.isPrecoloured(v)) std::swap(u, v);

  if (u == v) return {Verdict::Test::SameNode, u, v};
  if (state.isPrecoloured(v)) return {Verdict::Test::BothPrecoloured, u, v};
  if (state.graph.interfere(u, v)) return {Verdict::Test::Interfere, u, v};
  return state.isPrecoloured(u) ? george(state, u, v) : briggs(state, u, v);
}

}  // namespace spillway::regalloc
