#include "core/regalloc/worklists.h"

#include <algorithm>

namespace spillway::regalloc {

Rank rankOf(const State& state, NodeId node) {
  const State::Node& facts = state[node];
  return {node, facts.pri, facts.degree, facts.unused, facts.brief || facts.noSpill};
}

bool Worklists::RanksHigher::operator()(const Rank& a, const Rank& b) const {
  if (a.excluded != b.excluded) return a.excluded;
  if (a.unused != b.unused) return b.unused;
  // Fractions are compared exactly, so that every machine makes the same choice.
  const __int128 left = a.unused ? -a.degree : __int128{a.pri} * std::max(b.degree, 1);
  const __int128 right = b.unused ? -b.degree : __int128{b.pri} * std::max(a.degree, 1);
  return left != right ? left > right : a.node > b.node;
}

void Worklists::review(NodeId node) {
  if (!isLow(node)) return;
  if (state_[node].movecnt == 0)
    simplify_.push(node);
  else
    freeze_.emplace(state_[node].movecost, node);
}

std::optional<NodeId> Worklists::toSimplify() {
  for (; !simplify_.empty(); simplify_.pop())
    if (const NodeId node = simplify_.top(); isLow(node) && state_[node].movecnt == 0) return node;
  return std::nullopt;
}

std::optional<MoveId> Worklists::toCoalesce() {
  for (; !moves_.empty(); moves_.pop())
    if (const MoveId move = moves_.top().second; state_[move].state == MoveState::Worklist)
      return move;
  return std::nullopt;
}

std::optional<NodeId> Worklists::toFreeze() {
  for (; !freeze_.empty(); freeze_.pop()) {
    const auto [movecost, node] = freeze_.top();
    if (isLow(node) && state_[node].movecnt > 0 && state_[node].movecost == movecost) return node;
  }
  return std::nullopt;
}

// Losing a neighbour only raises a rank, so a stale entry is never hidden too deep in the heap.
std::vector<Rank> Worklists::toSpill(int count) {
  std::vector<Rank> lowest;
  while (!spill_.empty() && std::ssize(lowest) < count) {
    const Rank entry = spill_.top();
    spill_.pop();
    if (!state_.isPseudo(entry.node)) continue;
    if (entry != rankOf(state_, entry.node))
      rerank(entry.node);
    else if (lowest.empty() || lowest.back() != entry)
      lowest.push_back(entry);
  }
  for (const Rank& rank : lowest) spill_.push(rank);
  return lowest;
}

}  // namespace spillway::regalloc
