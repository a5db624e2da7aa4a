// Dominator-based value numbering, after Briggs, Cooper and Simpson, "Value Numbering" (1997).
//
// In SSA form a value's name can serve as its number. A walk down the dominator tree looks each
// operation up by its operator and operands. An entry made in a block that does not dominate the
// current one belongs to a subtree that the walk has left for good, so it is overwritten.
//
// An operation that may fault can be reused: the first would have ended the run. A load cannot.
#include <algorithm>
#include <map>

#include "core/flow/dominators.h"
#include "core/ir/operations.h"
#include "core/opt/passes/passes.h"

namespace spillway::opt {
namespace {

using namespace ir;

struct Expression {
  Op op;
  Size size;
  Type type;
  std::vector<OperandKey> operands;
  std::vector<BlockId> blocks;  // For a phi: its predecessors, and its own block.

  friend auto operator<=>(const Expression&, const Expression&) = default;
};

bool isNumbered(const Ssa& ssa, const Instruction& instruction) {
  if (!ssa.definesValue(instruction) || instruction.op == Op::Copy) return false;
  // Any other constant is as cheap to make again as to keep.
  if (instruction.op == Op::Const) return isFloat(ssa.typeOf(instruction.dests[0]));
  return !infoOf(instruction.op).has(OpInfo::Reads | OpInfo::Writes);
}

Expression expressionOf(const Ssa& ssa, const Instruction& instruction, BlockId block) {
  Expression expression{
      instruction.op, instruction.size, ssa.typeOf(instruction.dests[0]), {}, instruction.blocks};
  std::ranges::transform(instruction.args, std::back_inserter(expression.operands), keyOf);
  if (commutes(instruction.op)) std::ranges::sort(expression.operands);
  if (instruction.op == Op::Phi) expression.blocks.push_back(block);
  return expression;
}

}  // namespace

void numberValues(Editor& editor) {
  const Dominators dominators(editor.function());
  std::map<Expression, VarId> table;
  for (const BlockId block : dominators.preorder()) {
    for (const Place at : editor.placesIn(block)) {
      if (!isNumbered(editor.ssa(), editor[at])) continue;
      VarId& earlier = table[expressionOf(editor.ssa(), editor[at], block)];
      if (earlier.valid() && dominators.dominates(editor.blockOf(earlier), block))
        editor.make(Replaced{Replaced::Reason::ComputedBefore, at, earlier});
      else
        earlier = editor[at].dests[0];
    }
  }
}

}  // namespace spillway::opt
