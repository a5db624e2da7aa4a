// The values that each integer of a function in SSA form may have.
//
// One sweep in reverse postorder gives each value an interval. A value that comes round a back edge
// has not been reached yet, so all that is known of it is its size, and the tests on its way. That
// is enough for the usual loop: where i < n holds of two ints, i + 1 is an int too.
#pragma once

#include "core/opt/passes/editor.h"

namespace spillway::opt {

class Ranges {
 public:
  explicit Ranges(const Editor& editor);

  /// Visits each instruction once its operands are known, with its exact result if that fits.
  void sweep(const std::function<void(Place, std::optional<Interval>)>& visit);

  Interval rangeAt(const ir::Operand& operand, BlockId block) const;
  std::vector<Interval> operandsAt(Place at) const;
  /// Whether `a test b` is sure to hold in the block.
  bool holds(const ir::Operand& a, ir::Op test, const ir::Operand& b, BlockId block) const;
  const Dominators& dominators() const { return dominators_; }

 private:
  /// `value relation other` holds in `block`, and wherever that dominates.
  struct Guard {
    BlockId block;
    VarId value;
    ir::Op relation;
    ir::Operand other;
  };
  struct Step {
    Interval amount;
    Interval result;
  };

  Interval limitsOf(ir::Size size) const;
  Interval ofOperation(Place at) const;
  Interval ofPhi(Place at) const;
  std::optional<Step> stepFrom(VarId phi, const ir::Operand& next) const;
  Interval rangeOnEdge(const ir::Operand& operand, BlockId from, BlockId to) const;
  Interval rangeOf(const ir::Operand& operand) const;
  void noteGuardsFrom(BlockId block);
  void noteConjunction(BlockId join, const ir::Operand& value, BlockId target);
  void note(BlockId block, const ir::Operand& a, ir::Op relation, const ir::Operand& b);
  void add(const Guard& guard);

  const Editor& editor_;
  Dominators dominators_;
  IdVector<VarId, Interval> ranges_;
  IdVector<VarId, std::vector<Guard>> guardsOf_;
  IdVector<BlockId, std::vector<Guard>> guardsAt_;
};

}  // namespace spillway::opt
