#include "core/regalloc/interference.h"

#include <algorithm>
#include <utility>

namespace spillway::regalloc {

InterferenceGraph::InterferenceGraph(int nodeCount, int k)
    : k_(k), lists_(nodeCount), rows_(nodeCount), work_(nodeCount, 0) {}

// A problem has each edge once, so there is nothing to look up.
InterferenceGraph::InterferenceGraph(const Problem& problem)
    : InterferenceGraph(problem.nodes.size(), problem.k) {
  IdVector<NodeId, int> degrees(lists_.size(), 0);
  for (const Problem::Edge& edge : problem.edges) {
    ++degrees[edge.defined];
    ++degrees[edge.live];
  }
  for (const NodeId node : lists_.ids()) lists_[node].reserve(degrees[node]);
  for (const Problem::Edge& edge : problem.edges) {
    lists_[edge.defined].push_back(edge.live);
    lists_[edge.live].push_back(edge.defined);
  }
}

// Most nodes of a function have a few dozen neighbours, which should not take six allocations.
void InterferenceGraph::makeRoom(NodeId node) {
  constexpr std::size_t kShortList = 48;
  lists_[node].reserve(std::max(kShortList, 2 * lists_[node].size()));
}

void InterferenceGraph::fillRow(NodeId node) const {
  Row& row = rows_[node];
  if (borrower_.valid()) {
    row = std::exchange(rows_[borrower_], {});
    for (const NodeId other : lists_[borrower_]) row[other.index / kBits] = 0;
  } else {
    row.resize(lists_.size() / kBits + 1);
  }
  for (const NodeId other : lists_[node]) set(row, other);
  work_[node] += lists_[node].size();
  const bool worthKeeping = work_[node] >= row.size() * sizeof(row[0]);
  borrower_ = worthKeeping ? NodeId() : node;
}

}  // namespace spillway::regalloc
