// Finds sets of nodes that all interfere and are too many for the registers open to them.
//
// A SAT solver cannot count: it would try every way of seating K + 1 values in K registers before
// it saw that one must spill. Told of the crowd, it sees that at once. The graph of a program is
// nearly chordal, and in a chordal graph maximum cardinality search (Tarjan and Yannakakis, 1984)
// meets every maximal clique as a node and its neighbours that were visited before it. Any that it
// misses elsewhere cost time, and never the truth.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "core/regalloc/interference.h"

namespace spillway::regalloc::rivals {

struct Clique {
  std::vector<NodeId> nodes;  // In order.
  int registers = 0;          // K, less those with which all of the nodes interfere.

  friend auto operator<=>(const Clique&, const Clique&) = default;
};

/// Maximal cliques among these nodes, crowded or not, each once: those found until `mustStop`.
std::vector<Clique> findCliques(const Problem& problem, const InterferenceGraph& graph,
                                std::span<const NodeId> nodes,
                                const std::function<bool()>& mustStop);

}  // namespace spillway::regalloc::rivals
