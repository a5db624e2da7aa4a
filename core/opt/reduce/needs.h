// Which values of the SSA graph would survive dead-code removal if the tests were gone.
#pragma once

#include <map>

#include "core/opt/reduce/counter.h"

namespace spillway::opt {

class Needs {
 public:
  explicit Needs(const ValueGraph& graph) : graph_(graph) {}

  /// Marks from every root of the function, apart from these tests and from the trapping steps of
  /// the variables that they test. Their limits are needed whatever becomes of them.
  void markAllBut(const IdVector<FamilyId, std::vector<Test>>& tests);
  /// Marks all that this instruction depends on, unless only through its argument `except`.
  void mark(const ir::Instruction& root, VarId except = {});

  bool isNeeded(VarId value) const { return value.index < needed_.size() && needed_[value]; }
  /// The first needed instruction that was found to read a member, if any.
  const ir::Instruction* firstUseOf(FamilyId family) const;

 private:
  const ValueGraph& graph_;
  IdVector<VarId, bool> needed_;
  std::map<FamilyId, ir::Instruction> firstUses_;
};

}  // namespace spillway::opt
