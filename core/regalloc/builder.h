// `buildProblem` for the rounds of one function, which can spare each other some work.
#pragma once

#include <vector>

#include "core/regalloc/build.h"
#include "core/regalloc/interference.h"
#include "core/regalloc/rewrite.h"

namespace spillway::regalloc {

struct ProblemAndGraph {
  Problem problem;
  InterferenceGraph graph;  // Of the problem's edges.
  Constants constants;      // If they are to be rematerialised.
};

class RoundBuilder {
 public:
  explicit RoundBuilder(bool listsEdges = true) : listsEdges_(listsEdges) {}

  /// Between two calls the function may gain registers, but none may change its name.
  ProblemAndGraph build(const machine::Function& function, machine::RegClass cls,
                        const flow::Liveness& liveness, const Settings& settings,
                        Trace<Scanned> trace);

 private:
  void sortNewRegisters(const machine::Function& function);

  bool listsEdges_;                   // In the problem, beside the graph.
  std::vector<machine::Reg> byName_;  // Every register, in the natural order of their names.
  std::size_t edges_ = 0;             // How many the last round had.
};

}  // namespace spillway::regalloc
