// The edits by which a colouring allocator takes its graph apart: merging two nodes, taking one
// out, and settling a move. They keep the degrees, the counts of moves and the worklists right.
// Which edit comes next is the business of the allocator that builds on them.
//
// A degree is a sum of weights, so with pairs it can cross its limit without ever equalling it.
#pragma once

#include <string>
#include <vector>

#include "core/regalloc/state.h"
#include "core/regalloc/worklists.h"

namespace spillway::regalloc {

class Shrinker {
 public:
  virtual ~Shrinker() = default;

 protected:
  /// Gives each move its first state, fills the worklists, and records `Built`.
  explicit Shrinker(State& state);

  struct Step {
    ChoiceKind kind;
    NodeId node;
    MoveId move;

    bool operator==(const Step&) const = default;
  };
  /// `names` are the state's.
  Choice nameOf(const Step& step, const IdVector<NodeId, std::vector<std::string>>& names) const;

  /// Merges v into u, and returns u's new neighbours.
  std::vector<NodeId> merge(NodeId u, NodeId v, Cost moveCost);
  /// Takes a node out of the graph, and puts it on the stack.
  void push(NodeId node);
  void remove(NodeId node, NodeState becomes);
  /// Ends a move's time as a pending move, if it is one.
  void settle(MoveId move, MoveState outcome);
  /// Makes the node's pending moves LOST, and returns them.
  std::vector<MoveId> loseMoves(NodeId node);

  /// The node's degree has just crossed its limit.
  virtual void turnedLow(NodeId /*node*/) {}

  State& state_;
  Worklists worklists_;

 private:
  void admit(MoveId id);
  void loseNeighbour(NodeId node, NodeId neighbour);
};

}  // namespace spillway::regalloc
