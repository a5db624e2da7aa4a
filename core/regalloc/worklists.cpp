#include "core/regalloc/worklists.h"

#include <algorithm>

namespace spillway::regalloc {

Rank Worklists::rank(NodeId node) const {
  if (fixed_.empty()) return rankOf(state_, node);
  Rank rank = fixed_[node];
  rank.unused = state_[node].unused;
  rank.excluded = state_[node].brief || state_[node].noSpill;
  return rank;
}

void Worklists::rerank(NodeId node) {
  if (ranked_ && state_.isPseudo(node)) spill_.push(rank(node));
}

void Worklists::beginSpilling() {
  if (state_.settings.ranking != Settings::Ranking::ChowHennessy) return;
  for (const NodeId node : state_.problem.nodes.ids()) fixed_.add(rankOf(state_, node));
}

void Worklists::review(NodeId node) {
  if (!isLow(node)) return;
  if (state_[node].movecnt == 0)
    simplify_.emplace(state_.problem.pairs.empty() || !state_.problem.nodes[node].copyTemp, node);
  else
    freeze_.emplace(state_[node].movecost, node);
}

std::optional<NodeId> Worklists::toSimplify() {
  for (; !simplify_.empty(); simplify_.pop())
    if (const NodeId node = simplify_.top().second; isLow(node) && state_[node].movecnt == 0)
      return node;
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
  // Once most entries are of nodes that have left, starting afresh is quicker than popping those.
  const int enough = 2 * state_.pseudoCount + state_.problem.nodes.size() / 16;
  if (!std::exchange(ranked_, true) || std::ssize(spill_) > enough) {
    std::vector<Rank> ranks;
    for (const NodeId node : state_.problem.nodes.ids())
      if (state_.isPseudo(node)) ranks.push_back(rank(node));
    spill_ = decltype(spill_)({}, std::move(ranks));
  }
  std::vector<Rank> lowest;
  while (!spill_.empty() && std::ssize(lowest) < count) {
    const Rank entry = spill_.top();
    spill_.pop();
    if (!state_.isPseudo(entry.node)) continue;
    if (entry != rank(entry.node))
      rerank(entry.node);
    else if (lowest.empty() || lowest.back() != entry)
      lowest.push_back(entry);
  }
  for (const Rank& kept : lowest) spill_.push(kept);
  return lowest;
}

}  // namespace spillway::regalloc
