// The dependences of a loop that is one block, within an iteration and from one to a later one.
#pragma once

#include "core/base/machine_model.h"
#include "core/ir/ir.h"

namespace spillway::schedule {

/// It requires t(to) ≥ t(from) + delay − II × distance.
struct LoopEdge {
  int from;
  int to;
  int delay;
  int distance;
  ir::VarId var;  // None: it is through memory.
};

struct LoopGraph {
  static constexpr int kMostOperations = 200;

  /// Requires: no variable is defined twice. ANTI and OUTPUT edges on variables are left out, as
  /// more names remove them.
  LoopGraph(std::vector<ir::Instruction> body, const MachineModel& model);

  int size() const { return static_cast<int>(operations.size()); }
  /// The operation that defines it, or -1.
  int definitionOf(ir::VarId var) const;

  std::vector<ir::Instruction> operations;
  std::vector<Work> work;
  std::vector<LoopEdge> edges;
};

}  // namespace spillway::schedule
