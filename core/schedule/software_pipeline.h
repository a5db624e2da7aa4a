// Software pipelining: a loop of one block becomes a prologue, a kernel and an epilogue.
//
// Pass j runs stage s of iteration j − s. A value that lives longer than II needs several names,
// and the kernel is unrolled so that each iteration can keep its own (Lam, 1988). The loop as it
// was stays, for a run that is too short and for the trips that are left over.
#pragma once

#include <set>

#include "core/schedule/modulo.h"

namespace spillway::schedule {

struct PipelineRules {
  const MachineModel& model;
  bool branchTakesSlot = false;
  bool countsLastCycle = false;  // Of a lifetime.
  bool unrollsByMultiple = false;
  bool records = false;
  std::stop_token stop;
};

struct PipelinedLoop {
  PipelinedLoop(LoopGraph given, const PipelineRules& rules);

  struct Value {
    ir::VarId var;
    int lifetime = 0;
    int needed = 1;
    std::vector<ir::VarId> names;  // As many as it needs, or the next divisor of the unrolling.
  };
  struct Issue {
    enum class Part { Prologue, Kernel, Epilogue };
    Part part;
    int cycle;
    int iteration;
    int operation;
    ir::Instruction code;
  };

  LoopGraph graph;
  Recording<ModuloEvent> recording;
  ModuloSchedule schedule;
  std::vector<Value> values;
  int unrolling = 1;
  SourceSpan span;          // Of its branch.
  std::vector<Issue> code;  // Empty unless it was emitted,
  std::string whyNot;       // and then this says why.
};

struct SoftwarePipelining {
  /// Requires: there is no phi.
  SoftwarePipelining(ir::Function given, const PipelineRules& rules);

  ir::Function function;
  std::vector<PipelinedLoop> loops;
  Notes refused;                  // The loops of one block that cannot be scheduled at all.
  std::set<std::string> kernels;  // Their labels.
};

}  // namespace spillway::schedule
