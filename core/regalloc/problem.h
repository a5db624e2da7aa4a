// All that a colouring allocator sees: nodes, edges, moves, costs and K.
//
// A problem is built from one class of a function's registers, or comes from a graph file.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/base/ids.h"
#include "core/machine/code.h"

namespace spillway::regalloc {

/// Nodes 0 to K - 1 are the machine registers, and a colour is the id of one of them. The other
/// nodes follow in the natural order of their names, which is what breaks every tie.
using NodeId = Id<struct NodeTag>;
/// Moves are numbered in the order of the program.
using MoveId = Id<struct MoveTag>;
using Cost = std::int64_t;

/// An instruction, by its place in the code that the problem was built from.
struct Point {
  BlockId block;  // None: the function's entry, or no code at all.
  int index = 0;

  friend auto operator<=>(const Point&, const Point&) = default;
};

struct Problem {
  struct Node {
    std::string name;
    std::vector<std::string> otherNames;  // Of nodes merged into it for good in earlier rounds.
    machine::Reg reg;
    Cost pri = 0;          // The weights of its defs and uses, summed.
    bool unused = false;   // Never read.
    bool brief = false;    // One def, and one use at most two instructions later.
    bool noSpill = false;  // Made by spilling, so spilling it would achieve nothing.
  };
  /// `defined` was written at `at` while `live` held a value.
  struct Edge {
    NodeId defined;
    NodeId live;
    Point at;
  };
  struct Move {
    NodeId dst;
    NodeId src;
    Cost cost = 1;
    Point at;
  };

  int k = 0;
  IdVector<NodeId, Node> nodes;
  std::vector<Edge> edges;  // Each once, and none between two machine registers.
  IdVector<MoveId, Move> moves;

  bool isPrecoloured(NodeId node) const { return node.index < k; }
};

}  // namespace spillway::regalloc
