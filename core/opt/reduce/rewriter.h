// The three procedures that rewrite the SSA graph: replace, reduce and apply.
//
// Wrapping sums and products obey the distributive law, so all this is exact even on overflow.
// Whatever is made here wraps, because it also runs where the original did not: before a loop of
// no trips, and one step past the last use.
#pragma once

#include <map>
#include <set>
#include <tuple>

#include "core/base/trace.h"
#include "core/opt/reduce/profit.h"

namespace spillway::opt {

class Rewriter {
 public:
  /// On whose behalf a value is computed.
  struct Purpose {
    const char* name;  // For a new value.
    BlockId header;    // It is needed before this loop.
    SourceSpan span;
  };

  Rewriter(ValueGraph& graph, const CostOf& costOf, Trace<ReduceEvent>& trace);

  /// Makes a candidate a copy of a new induction variable, if that pays. Returns whether it did.
  bool replace(VarId value, const Operation& candidate);
  /// A value equal to `a op b`. Requires: both are region constants for the purpose's header.
  ir::Operand apply(const Operation& operation, const Purpose& purpose, int depth);

 private:
  using Key = std::tuple<ir::Op, OperandKey, OperandKey>;
  static Key keyFor(const Operation& operation);

  /// A value that always equals `iv op rc`. It joins `family`, or else starts a new one.
  VarId reduce(const Operation& operation, FamilyId family, SourceSpan span, int depth);
  void rewriteOperands(VarId clone, const Operation& operation, int depth);
  void stepByCells(VarId clone, const Purpose& purpose, int depth);
  VarId cloneInTable(const Operation& operation) const;
  FamilyId newFamily(FamilyId source);
  std::optional<Operation> asReduction(const Operation& operation, BlockId neededIn) const;
  BlockId placeFor(const Operation& operation, BlockId header) const;

  ValueGraph& graph_;
  Profit profit_;
  Trace<ReduceEvent>& trace_;
  std::map<Key, VarId> table_;
  std::set<std::string> stemsInUse_;
  std::size_t stemsTried_ = 0;
};

}  // namespace spillway::opt
