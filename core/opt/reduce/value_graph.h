// The SSA graph: a node for each value, with an edge to each of its operands. Strength reduction
// grows it, and the function is brought up to date once, at the end.
#pragma once

#include <string>
#include <vector>

#include "core/opt/reduce/events.h"
#include "core/opt/ssa/loops.h"

namespace spillway::opt {

class ValueGraph {
 public:
  struct Value {
    ir::Instruction definition;  // A Nop for a parameter.
    BlockId block;               // None: the variable is no value of the graph.
    int position = 0;            // In program order.
    FamilyId family;             // The induction variable that it is a member or a copy of.
    std::vector<VarId> users;    // As the function was given. None stands for a store or the like.
    std::vector<Derivation> derived;  // Its clones, which are placed just after it.
  };
  struct Family {
    BlockId header;
    std::vector<VarId> members;
    FamilyId source;   // None unless `reduce` made it.
    std::string stem;  // Of the names of its members, if `reduce` made it.
  };

  explicit ValueGraph(Ssa& ssa);

  /// References last until a value or a family is added.
  Value& operator[](VarId value) { return values_[value]; }
  const Value& operator[](VarId value) const { return values_[value]; }
  bool isValue(const ir::Operand& operand) const {
    return operand.isVar() && values_[operand.var].block.valid();
  }
  /// The function's own values, in program order.
  const std::vector<VarId>& order() const { return order_; }

  /// That of the operand's induction variable, if it has one.
  BlockId headerOf(const ir::Operand& operand) const;
  /// A literal, or a value whose block strictly dominates the header.
  bool isRegionConstant(const ir::Operand& operand, BlockId header) const;

  /// Adds a member to a family that `reduce` is making, just after the value that it derives from.
  VarId addClone(VarId of, const Operation& operation, ir::Instruction definition, FamilyId family);
  /// Adds a value at the end of a block.
  VarId addAtEnd(BlockId block, ir::Instruction definition, const std::string& name);
  /// Moves the definitions, old and new, into the function. The graph is of no use afterwards.
  void writeBack();

  Ssa& ssa;
  const Dominators dominators;
  const Loops loops;
  IdVector<FamilyId, Family> families;

 private:
  VarId add(BlockId block, ir::Instruction definition, const std::string& name);
  void emitWithClones(VarId value, std::vector<ir::Instruction>& code);

  IdVector<VarId, Value> values_;
  std::vector<VarId> order_;
  IdVector<BlockId, std::vector<VarId>> atEnd_;
};

}  // namespace spillway::opt
