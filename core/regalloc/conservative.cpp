#include "core/regalloc/conservative.h"

#include <algorithm>
#include <utility>

namespace spillway::regalloc {
namespace {

/// A machine register keeps no list, so its neighbours have to be looked for.
std::vector<NodeId> neighboursOf(const State& state, NodeId node) {
  if (!state.isPrecoloured(node)) return state.neighbours(node);
  std::vector<NodeId> neighbours;
  for (const NodeId t : state.problem.nodes.ids())
    if ((state.isPrecoloured(t) || state.isPseudo(t)) && state.graph.interfere(t, node))
      neighbours.push_back(t);
  return neighbours;
}

// Briggs: the merged node has fewer than K high neighbours. Once its low neighbours have been
// simplified it is low itself. A neighbour of both ends loses one of them in the merge. With pairs,
// neighbours count by their weights, and one that goes may take 2 away. The pseudo-code of
// Appel's book reads the degrees from before the merge, so it refuses slightly more.
Verdict briggs(const State& state, NodeId u, NodeId v) {
  Verdict verdict{Verdict::Test::Briggs, u, v};
  const bool looksAhead = state.settings.allocator != Settings::Allocator::Appel;
  for (const NodeId t : neighboursOf(state, u)) {
    const int loses = looksAhead && state.graph.interfere(t, v) ? state.weight(t, v) : 0;
    if (state.isPrecoloured(t) || state[t].degree - loses >= state.limit(t))
      verdict.obstacles.push_back(t);
  }
  for (const NodeId t : state.neighbours(v))
    if (state.isHigh(t) && !state.graph.interfere(t, u)) verdict.obstacles.push_back(t);

  int heaviest = 1;
  for (const NodeId t : verdict.obstacles) {
    verdict.weight += state.weight(u, t);
    heaviest = std::max(heaviest, state.weight(u, t));
  }
  const int excess = std::max(0, verdict.weight - state.limit(u) + 1);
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

  const Settings::George convention = state.settings.george;
  if (state.isPrecoloured(u) && convention != Settings::George::Never) return george(state, u, v);
  Verdict verdict = briggs(state, u, v);
  if (verdict.passes() || convention != Settings::George::Either || state.problem.nodes[u].pair)
    return verdict;
  for (const auto& [kept, absorbed] : {std::pair(u, v), std::pair(v, u)})
    if (Verdict second = george(state, kept, absorbed); second.passes()) return second;
  return verdict;
}

std::vector<MoveId> movesAffectedAt(const State& state, NodeId node) {
  std::vector<MoveId> moves;
  if (state.isPseudo(node) && state[node].movecnt > 0) {
    for (const MoveId move : state[node].moves)
      if (isParked(state[move].state)) moves.push_back(move);
  } else if (state.isPrecoloured(node) && state.settings.george == Settings::George::Never) {
    for (const MoveId move : state.problem.moves.ids())
      if (isParked(state[move].state) && (state.dst(move) == node || state.src(move) == node))
        moves.push_back(move);
  }
  return moves;
}

}  // namespace spillway::regalloc
