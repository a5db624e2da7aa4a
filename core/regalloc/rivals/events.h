// The steps that only the rival allocators take. Where one does what MLRISC's does, such as a merge
// or a select, it reports the same event.
#pragma once

#include <variant>
#include <vector>

#include "core/regalloc/events.h"
#include "core/regalloc/rivals/score.h"
#include "core/regalloc/settings.h"

namespace spillway::regalloc::rivals {

// Chaitin and Briggs.

/// No move is left that could merge, and those that failed are given up.
struct CoalescingEnded {
  std::vector<MoveId> lost;
};
/// Chaitin's spill, which is final.
struct Condemned {
  Rank rank;
  std::vector<Rank> lowest;
};

// Briggs and Appel.

/// Parked moves go back on the worklist.
struct MovesEnabled {
  enum class Cause {
    TurnedLow,  // `by` has turned low.
    Merged,     // `by` has been merged into another node.
    NextPass,   // Merges since their tests have changed the outcome.
    Chosen,
  };
  Cause cause = Cause::TurnedLow;
  NodeId by;
  std::vector<MoveId> moves;
};

// Linear scan.

/// Instruction i of the layout, counted from 1, reads at position 2i and writes at 2i + 1. The
/// entry writes at 1. In a bare graph, the node that is ith by name starts at 2i.
struct Interval {
  NodeId node;
  int start = 0;
  int end = 0;  // Inclusive.
};
struct IntervalsSorted {
  std::vector<Interval> intervals;
};
struct Expired {
  std::vector<NodeId> nodes;
  NodeId before;  // The interval about to start.
};
struct Assigned {
  NodeId node;
  std::vector<NodeId> held;   // Registers of active intervals.
  std::vector<NodeId> fixed;  // Other registers, which the code itself uses while the node lives.
};
/// No register was free for `current`, so this interval goes to memory. It may be `current`.
struct IntervalSpilled {
  NodeId node;
  NodeId current;
  NodeId rival;  // The active interval that ends last, of those that could make room.
};

// The optimum.

struct Seeded {
  std::vector<std::pair<Settings::Allocator, Score>> heuristics;
  Settings::Allocator best = Settings::Allocator::Mlrisc;
};
/// No answer spares all these nodes, or all these moves.
struct Bounded {
  std::vector<NodeId> nodes;
  std::vector<MoveId> moves;
  Cost Score::* measure = nullptr;
  bool overlaps = false;  // It is one more of them than was known.
  int cores = 1;          // Past the first few, many such findings make one step.
  Cost rise = 0;
  Score bound;
};
struct Improved {
  Score score;
};
struct Solved {
  enum class Outcome { Proven, OutOfTime, TooLarge };
  Outcome outcome = Outcome::Proven;
  Score score;
  Score bound;
};
/// The answer, one node at a time.
struct Placed {
  NodeId node;
  bool spilled = false;
  std::vector<MoveId> vanished;
  std::vector<MoveId> left;
};

// Chordal and local allocation.

/// More than K values were live at a point, so this one goes to memory.
struct Relieved {
  NodeId node;
  int line = 0;  // None for the entry.
  std::vector<NodeId> live;
};
/// By maximum cardinality search.
struct Picked {
  NodeId node;
  std::vector<NodeId> earlier;  // Its neighbours that were picked before it, which are its weight.
  std::vector<NodeId> tied;     // The others that are as heavy.
};
struct Ordered {
  int maxLive = 0;  // 0 for a bare graph.
  int heaviest = 0;
  NodeId chordless;  // The first node whose earlier neighbours are no clique.
};
/// The node has a register, or else is spilled.
struct Given {
  enum class Why { Lowest, Planned, Biased, NoneFree };
  NodeId node;
  Why why = Why::Lowest;
};

struct Event {
  std::variant<CoalescingEnded, Condemned, MovesEnabled, IntervalsSorted, Expired, Assigned,
               IntervalSpilled, Seeded, Bounded, Improved, Solved, Placed, Relieved, Picked,
               Ordered, Given>
      what;
};

/// The event of this kind, if that is what the step holds.
template <class What>
const What* eventIn(const regalloc::Event& event) {
  const auto* step = std::get_if<RivalStep>(&event.what);
  return step != nullptr ? std::get_if<What>(&step->what->what) : nullptr;
}

}  // namespace spillway::regalloc::rivals
