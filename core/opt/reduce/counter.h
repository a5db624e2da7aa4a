// The tests of induction variables, and what they tell about the values that those take.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/opt/reduce/value_graph.h"

namespace spillway::opt {

/// The branch that ends `block` goes to its first target if `value relation limit`.
struct Test {
  BlockId block;
  VarId value;
  ir::Op relation;
  ir::Operand limit;  // A region constant.
};

/// The tests of each of the program's own induction variables. Those that `reduce` made have none.
IdVector<FamilyId, std::vector<Test>> testsOf(const ValueGraph& graph);

/// An induction variable of one phi and one step, whose start, step and limit are literals.
struct Counter {
  VarId phi;
  BlockId exit;  // Its test runs on every trip, and leaves the loop on the last.
  // The values of the phi and of the step. Those of the one that `exit` tests are always known,
  // and those of the other unless it wraps.
  std::optional<Sweep> ofPhi;
  std::optional<Sweep> ofStep;
  bool stepNeverOverflows = false;
};

std::optional<Counter> counterOf(const ValueGraph& graph, FamilyId family,
                                 std::span<const Test> tests);

/// An induction variable that goes by 1 towards its limit. Both its start and that limit are known
/// only to be narrow, so it makes no more than 2^33 trips.
struct NarrowCounter {
  ir::Operand start;
  Word stride = 1;
  bool reachesLimit = false;  // It makes a trip with that value too.
};

std::optional<NarrowCounter> narrowCounterOf(const ValueGraph& graph, const Test& test);

}  // namespace spillway::opt
