// What one round of colouring reports, step by step. Events carry facts and evidence; the words
// for them are in views/scenes.
#pragma once

#include <variant>
#include <vector>

#include "core/regalloc/problem.h"

namespace spillway::regalloc {

enum class NodeState {
  Pseudo,    // In the graph.
  Removed,   // On the select stack.
  Aliased,   // Merged into `alias`.
  Coloured,  // A machine register, or given one by select.
  Spilled,   // Goes to memory.
};

// A move is "parked" in the two states named after the test that failed, and "pending" while it
// is parked or on the worklist.
enum class MoveState { Worklist, BriggsMove, GeorgeMove, Coalesced, Constrained, Lost };

inline bool isParked(MoveState state) {
  return state == MoveState::BriggsMove || state == MoveState::GeorgeMove;
}
inline bool isPending(MoveState state) { return state == MoveState::Worklist || isParked(state); }

struct NodeFacts {
  NodeState state = NodeState::Pseudo;
  NodeId alias;
  NodeId colour;
  int degree = 0;   // Neighbours still in the graph. Kept only while the node itself is.
  int movecnt = 0;  // Its pending moves. One with both ends here counts twice.
  Cost movecost = 0;
  Cost pri = 0;

  bool operator==(const NodeFacts&) const = default;
};

struct MoveFacts {
  MoveState state = MoveState::Worklist;
  int hicount = 0;  // While parked: the obstacles that must go before a retest is worthwhile.

  bool operator==(const MoveFacts&) const = default;
};

/// The outcome of a conservative test on a move's two ends, read through aliases.
struct Verdict {
  enum class Test { SameNode, BothPrecoloured, Interfere, Briggs, George };
  Test test = Test::SameNode;
  NodeId survivor;  // The precoloured end if there is one, else the source.
  NodeId absorbed;
  std::vector<NodeId> obstacles;  // The high neighbours that the test counted.
  int hicount = 0;                // 0 if the test passed.

  bool isConstrained() const { return test == Test::BothPrecoloured || test == Test::Interfere; }
  bool passes() const { return !isConstrained() && hicount == 0; }
};

/// Chaitin's measure of how little a spill costs for what it frees: `pri / degree`.
struct Rank {
  NodeId node;
  Cost pri = 0;
  int degree = 0;
  bool unused = false;    // It ranks -1 - degree, below every other.
  bool excluded = false;  // No candidate while there is any other: it is brief or no-spill.

  bool operator==(const Rank&) const = default;
};

struct TrailEntry {
  MoveId move;
  NodeId absorbed;  // None if the move's ends were one node already.

  bool operator==(const TrailEntry&) const = default;
};

struct Built {};
struct Simplified {
  NodeId node;
};
struct Coalesced {
  MoveId move;
  Verdict verdict;
  std::vector<NodeId> gained;  // The survivor's new neighbours.
  bool trailed = false;
};
struct Parked {
  MoveId move;
  Verdict verdict;
};
struct Constrained {
  MoveId move;
  Verdict verdict;
};
struct Woken {
  enum class Cause {
    NeighbourTurnedLow,
    NeighbourSpilled,
    HighNeighboursMerged,
    EndsJoined,
    EndPrecoloured,
    Chosen,
  };
  MoveId move;
  Cause cause;
  NodeId by;  // The node that the cause speaks of.
};
struct Frozen {
  NodeId node;
  std::vector<MoveId> lost;
};
struct PotentialSpill {
  Rank rank;
  std::vector<Rank> lowest;  // The few lowest ranks at that moment, in order.
  std::vector<MoveId> lost;
};
struct Selected {
  NodeId node;
  std::vector<NodeId> prohibited;  // Colours.
  MoveId biasedBy;                 // The LOST move whose other end has this colour.
};
struct ActualSpill {
  NodeId node;
  bool tried = true;  // False if it was marked SPILLED when it was pushed.
};
/// A no-spill node got no colour, so its cheapest neighbour is spilled in its place.
struct Displaced {
  NodeId node;
  NodeId victim;
};
struct Uncoloured {};
struct Undone {
  TrailEntry entry;
  NodeId survivor;
};
struct Rewritten {
  struct Spill {
    NodeId node;
    machine::Slot slot;  // None for a copy's temporary, which needs one only if there is a cycle.
  };
  std::vector<Spill> spills;
  std::vector<NodeId> renamed;  // Merged for good.
  int loads = 0;
  int stores = 0;
};
struct Finished {};

/// One step: what happened, and the new facts of every node and move that it changed.
struct Event {
  std::variant<Built, Simplified, Coalesced, Parked, Constrained, Woken, Frozen, PotentialSpill,
               Selected, ActualSpill, Displaced, Uncoloured, Undone, Rewritten, Finished>
      what;
  std::vector<std::pair<NodeId, NodeFacts>> nodes;
  std::vector<std::pair<MoveId, MoveFacts>> moves;
  bool overridden = false;  // A chooser took this step in place of the allocator's own.
};

}  // namespace spillway::regalloc
