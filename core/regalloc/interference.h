// The edges of an interference graph, held twice, as Chaitin (1982) held them: a bit matrix answers
// "do these two interfere?", and adjacency lists answer "with what does this one interfere?".
//
// The whole matrix is quadratic in size, so a row is filled in from its node's list only when it is
// asked for. It is then reused for the next node, unless it has by now taken more work to fill than
// it takes room to keep. A small graph soon has all its rows, and a large one only its busiest.
//
// Machine registers all interfere with each other and show no list. Edges are never deleted.
#pragma once

#include <cstdint>
#include <vector>

#include "core/regalloc/problem.h"

namespace spillway::regalloc {

class InterferenceGraph {
 public:
  InterferenceGraph(int nodeCount, int k);
  explicit InterferenceGraph(const Problem& problem);

  // Of a series of calls about one node, these two are quickest if that node is `b`.

  [[gnu::always_inline]] bool interfere(NodeId a, NodeId b) const {
    if (a.index < k_ && b.index < k_) return a != b;
    if (rows_[b].empty() && !rows_[a].empty()) return has(rows_[a], b);
    if (rows_[b].empty()) fillRow(b);
    return has(rows_[b], a);
  }
  /// Returns whether the edge is new. A node gets no edge to itself.
  [[gnu::always_inline]] bool add(NodeId a, NodeId b) {
    if (a == b || interfere(a, b)) return false;
    addNeighbour(a, b);
    addNeighbour(b, a);
    return true;
  }

  const std::vector<NodeId>& adjacent(NodeId node) const {
    return node.index < k_ ? none_ : lists_[node];
  }

 private:
  using Row = std::vector<std::uint64_t>;
  static constexpr unsigned kBits = 64;

  static bool has(const Row& row, NodeId node) {
    return (row[node.index / kBits] >> (node.index % kBits) & 1) != 0;
  }
  static void set(Row& row, NodeId node) {
    row[node.index / kBits] |= std::uint64_t{1} << (node.index % kBits);
  }
  [[gnu::always_inline]] void addNeighbour(NodeId node, NodeId neighbour) {
    if (lists_[node].size() == lists_[node].capacity()) makeRoom(node);
    lists_[node].push_back(neighbour);
    if (!rows_[node].empty()) set(rows_[node], neighbour);
  }
  void makeRoom(NodeId node);
  void fillRow(NodeId node) const;

  int k_;
  IdVector<NodeId, std::vector<NodeId>> lists_;
  std::vector<NodeId> none_;
  mutable IdVector<NodeId, Row> rows_;          // Empty where there is none.
  mutable IdVector<NodeId, std::size_t> work_;  // The bits that have been set to fill each row.
  mutable NodeId borrower_;                     // Its row is the one to reuse.
};

}  // namespace spillway::regalloc
