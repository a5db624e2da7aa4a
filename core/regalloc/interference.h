// The edges of an interference graph, held twice, as Chaitin (1982) held them: a bit matrix answers
// "do these two interfere?", and adjacency lists answer "with what does this one interfere?".
//
// Machine registers all interfere with each other and keep no list. Edges are never deleted.
#pragma once

#include <cstdint>
#include <unordered_set>
#include <vector>

#include "core/regalloc/problem.h"

namespace spillway::regalloc {

class InterferenceGraph {
 public:
  InterferenceGraph(int nodeCount, int k);
  explicit InterferenceGraph(const Problem& problem);

  bool interfere(NodeId a, NodeId b) const;
  /// Returns whether the edge is new. A node gets no edge to itself.
  bool add(NodeId a, NodeId b);
  const std::vector<NodeId>& adjacent(NodeId node) const { return lists_[node]; }

 private:
  // The matrix is symmetric, so only the triangle below its diagonal is stored. Above this many
  // nodes even that is too large, and the numbers of its set bits go into a hash table.
  static constexpr int kLargestMatrix = 32'768;
  static std::uint64_t bitOf(NodeId a, NodeId b);

  int k_;
  std::vector<bool> matrix_;
  std::unordered_set<std::uint64_t> hashed_;
  IdVector<NodeId, std::vector<NodeId>> lists_;
};

}  // namespace spillway::regalloc
