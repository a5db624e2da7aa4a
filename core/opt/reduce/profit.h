// Whether a new induction variable would save work. The paper reduces every candidate, but a new
// variable costs a register, and an addition wherever the old one has a step. So:
//
// - the candidate must run at least as often as all those steps together;
// - a product then always pays, but a sum only as a link of a chain that ends in a product, or
//   whose earlier links disappear.
#pragma once

#include "core/opt/algebra.h"
#include "core/opt/reduce/value_graph.h"

namespace spillway::opt {

class Profit {
 public:
  // These keep the pass linear, and its recursion shallow.
  static constexpr int kMostMembers = 64;
  static constexpr int kMostPerLoop = 32;  // New induction variables, short-lived ones included.

  Profit(const ValueGraph& graph, const CostOf& costOf);

  Worth ofCandidate(VarId value, const Operation& candidate) const;
  /// Whether an outer loop should keep `iv op rc` up to date for the sake of one of its blocks.
  bool paysInOuterLoop(const Operation& operation, BlockId neededIn) const;
  void noteNewFamily(BlockId header) { ++made_[header]; }

 private:
  /// Why the family should get no clone for the sake of this block, if it should not.
  std::optional<Worth> obstacle(FamilyId family, BlockId block) const;
  std::int64_t frequencyOf(BlockId block) const;
  bool isProduct(const Operation& operation, FamilyId family) const;
  /// The candidate that `user` will be once `value` is a copy of a clone of `family`, if it would
  /// then run often enough.
  std::optional<Operation> nextLink(VarId user, VarId value, FamilyId family) const;
  bool leadsToProduct(VarId value, FamilyId family, int links) const;
  bool wouldVanish(VarId value, FamilyId family) const;

  const ValueGraph& graph_;
  const CostOf& costOf_;
  IdVector<BlockId, int> made_;
};

}  // namespace spillway::opt
