// What the passes know about operations, whatever the function.
#pragma once

#include <functional>
#include <optional>
#include <utility>

#include "core/ir/operations.h"

namespace spillway::opt {

/// An operand as something to compare or to look up. A literal's name plays no part.
using OperandKey = std::pair<ir::VarId, Word>;
inline OperandKey keyOf(const ir::Operand& operand) {
  return {operand.var, operand.isVar() ? 0 : operand.value};
}

/// Whether the instruction may be dropped, or run where it would not have been. Besides what is
/// pure, that is a division by a literal other than 0.
bool isHarmless(const ir::Instruction& instruction);

/// Whether it wraps its result to a size that is narrower than the word.
inline bool mayWrapEarly(const ir::Instruction& in) {
  return in.size != ir::Size::Word && in.size != ir::Size::F32 && ir::isEvaluable(in.op) &&
         ir::wrapping(in.op) == in.op;
}

/// Whether a literal may stand for a constant of this type. A literal is an integer, so it stands
/// for a truth value or a character only where the type makes no difference, as it does to `print`.
bool takesLiteral(const ir::Instruction& user, ir::Type type);

/// `a test b` is `b mirrored(test) a`.
ir::Op mirrored(ir::Op test);
/// `a negated(test) b` holds just when `a test b` does not.
ir::Op negated(ir::Op test);

/// `a op b` on integers, where one operand is enough to tell: x + 0, x × 1, x × 0, x − x.
std::optional<ir::Operand> byIdentity(ir::Op op, const ir::Operand& a, const ir::Operand& b);

/// How many machine instructions the target needs for an operation. Only the differences between
/// answers mean anything. It matters which arguments are variables, but not which variables.
using CostOf = std::function<int(const ir::Instruction&)>;
inline const ir::Operand kAnyVariable = ir::Operand::of(ir::VarId(0));

}  // namespace spillway::opt
