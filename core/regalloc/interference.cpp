#include "core/regalloc/interference.h"

#include <algorithm>

namespace spillway::regalloc {

InterferenceGraph::InterferenceGraph(int nodeCount, int k) : k_(k), lists_(nodeCount) {
  if (nodeCount <= kLargestMatrix) matrix_.resize(bitOf(NodeId(nodeCount), NodeId(0)));
}

InterferenceGraph::InterferenceGraph(const Problem& problem)
    : InterferenceGraph(problem.nodes.size(), problem.k) {
  for (const Problem::Edge& edge : problem.edges) add(edge.defined, edge.live);
}

std::uint64_t InterferenceGraph::bitOf(NodeId a, NodeId b) {
  const std::uint64_t row = std::max(a, b).index;
  const std::uint64_t column = std::min(a, b).index;
  return row * (row - 1) / 2 + column;
}

bool InterferenceGraph::interfere(NodeId a, NodeId b) const {
  if (a == b) return false;
  if (a.index < k_ && b.index < k_) return true;
  return matrix_.empty() ? hashed_.contains(bitOf(a, b)) : matrix_[bitOf(a, b)];
}

bool InterferenceGraph::add(NodeId a, NodeId b) {
  if (a == b || interfere(a, b)) return false;
  if (matrix_.empty())
    hashed_.insert(bitOf(a, b));
  else
    matrix_[bitOf(a, b)] = true;
  if (a.index >= k_) lists_[a].push_back(b);
  if (b.index >= k_) lists_[b].push_back(a);
  return true;
}

}  // namespace spillway::regalloc
