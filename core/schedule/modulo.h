// Iterative modulo scheduling (Rau, 1994). Iterations start every II cycles, and all follow one
// schedule, so an operation at time t holds its unit in row t mod II of one table.
#pragma once

#include "core/base/trace.h"
#include "core/schedule/loop_graph.h"

namespace spillway::schedule {

struct AttemptBegun {
  int ii;
  std::vector<int> heights;
};
struct OperationPlaced {
  int operation;
  int earliest;
  int by;  // The edge that sets that, or -1.
  int time;
  int displaced = -1;          // For want of room in any row.
  std::vector<int> overtaken;  // The successors whose edges it breaks.
};
using ModuloEvent = std::variant<AttemptBegun, OperationPlaced>;

struct ModuloSchedule {
  /// With `branchTakesSlot`, the last row has the loop's branch.
  ModuloSchedule(const LoopGraph& graph, const MachineModel& model, bool branchTakesSlot,
                 const Trace<ModuloEvent>& trace = {});

  int stageOf(int operation) const { return times[operation] / ii.value_or(1); }
  int stages() const { return std::ranges::max(times) / ii.value_or(1) + 1; }

  std::vector<int> uses;  // Of each kind of unit, and last of the issue slots.
  int resMii = 1;
  int recMii = 1;
  std::vector<int> recurrence;  // The edges of a cycle that needs that, unless it is 1.
  int length = 0;               // Of one iteration on its own.
  std::optional<int> ii;        // None if no overlap would be shorter than that.
  std::vector<int> times;       // From 0.
};

}  // namespace spillway::schedule
