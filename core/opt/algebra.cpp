#include "core/opt/algebra.h"

namespace spillway::opt {

using ir::Op;
using ir::Operand;

bool isHarmless(const ir::Instruction& instruction) {
  switch (instruction.op) {
    case Op::Div:
    case Op::Rem:
    case Op::DivUnsigned:
    case Op::RemUnsigned: return !instruction.args[1].isVar() && instruction.args[1].value != 0;
    default: return ir::isPure(instruction.op);
  }
}

bool takesLiteral(const ir::Instruction& user, ir::Type type) {
  if (user.op == Op::Copy || ir::isFloat(type) || type == ir::Type::Pointer ||
      type == ir::Type::Wide)
    return false;
  return type == ir::Type::Int || ir::isEvaluable(user.op) || user.op == Op::Branch;
}

Op mirrored(Op test) {
  switch (test) {
    case Op::Lt: return Op::Gt;
    case Op::Le: return Op::Ge;
    case Op::Gt: return Op::Lt;
    case Op::Ge: return Op::Le;
    default: return test;
  }
}

Op negated(Op test) {
  switch (test) {
    case Op::Lt: return Op::Ge;
    case Op::Le: return Op::Gt;
    case Op::Gt: return Op::Le;
    case Op::Ge: return Op::Lt;
    case Op::Eq: return Op::Ne;
    default: return Op::Eq;
  }
}

std::optional<Operand> byIdentity(Op op, const Operand& a, const Operand& b) {
  if (commutes(op) && !a.isVar() && b.isVar()) return byIdentity(op, b, a);
  if (b.isVar()) {
    const bool cancels = a.var == b.var && (op == Op::Sub || op == Op::Xor);
    return cancels ? std::optional(Operand::literal(0)) : std::nullopt;
  }
  if (b.value == infoOf(op).neutral) return a;
  if (b.value == 0 && (op == Op::Mul || op == Op::MulTrap || op == Op::And)) return b;
  return std::nullopt;
}

}  // namespace spillway::opt
