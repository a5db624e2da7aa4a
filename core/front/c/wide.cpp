// `long long` where the word has 32 bits. What takes a few instructions is spelled out on its two
// halves, and the rest is left to the library.
#include "core/front/c/type_checker.h"
#include "core/ir/operations.h"

namespace spillway::front::c {

TypeChecker::Halves TypeChecker::halvesOf(const Expr* wide, Exprs& before) {
  const SourceSpan span = wide->span;
  if (!wide->known) {
    Symbol& kept = unnamed(wide->type);
    before.push_back(let(kept, wide));
    wide = variable(kept, span);
  }
  const auto half = [&](Op op) -> const Expr* {
    const Expr* value = operation(op, kUnsigned, {wide}, span);
    if (value->known) return literal(kUnsigned, value->known->value, span);
    Symbol& kept = unnamed(kUnsigned);
    before.push_back(let(kept, value));
    return variable(kept, span);
  };
  return {half(Op::Low), half(Op::High)};
}

const Expr* TypeChecker::wideOperation(Op op, const Type& type, const Exprs& operands,
                                       SourceSpan span) {
  const Expr* a = operands.front();
  const Expr* b = operands.back();
  if (a->known && b->known)
    if (const std::optional<Word> value = ir::evaluate(op, a->known->value, b->known->value))
      return literal(type, *value, span);
  if (op == Op::Neg) return wideOperation(Op::Sub, type, {literal(type, 0, span), a}, span);
  if (op == Op::Mul || op == Op::Shl || op == Op::Shr || op == Op::ShrUnsigned || !ir::isPure(op))
    return wideByHelper(op, operands, span);

  Exprs code;
  Halves x = halvesOf(a, code);
  Halves y = halvesOf(b, code);
  const auto on = [&](Op each, const Expr* p, const Expr* q) {
    return operation(each, kUnsigned, {p, q}, span);
  };
  const auto pair = [&](const Expr* low, const Expr* high) {
    return operation(Op::Pair, type, {low, high}, span);
  };
  if (op == Op::Gt || op == Op::Le) std::swap(x, y);

  if (op == Op::Add) {
    Symbol& sum = unnamed(kUnsigned);
    const Expr* carry = on(Op::LtUnsigned, variable(sum, span), x.low);
    code.push_back(pair(let(sum, on(op, x.low, y.low)), on(op, on(op, x.high, y.high), carry)));
  } else if (op == Op::Sub) {
    const Expr* borrow = on(Op::LtUnsigned, x.low, y.low);
    code.push_back(pair(on(op, x.low, y.low), on(op, on(op, x.high, y.high), borrow)));
  } else if (op == Op::Eq || op == Op::Ne) {
    code.push_back(withLiteral(
        op, kInt, on(Op::Or, on(Op::Xor, x.low, y.low), on(Op::Xor, x.high, y.high)), 0));
  } else if (infoOf(op).has(ir::OpInfo::Compares)) {
    const Expr* less =
        on(Op::Or, on(op == Op::LtUnsigned ? op : Op::Lt, x.high, y.high),
           on(Op::And, on(Op::Eq, x.high, y.high), on(Op::LtUnsigned, x.low, y.low)));
    code.push_back(op == Op::Le || op == Op::Ge ? operation(Op::Not, kInt, {less}, span) : less);
  } else {
    code.push_back(pair(on(op, x.low, y.low), on(op, x.high, y.high)));
  }
  return inTurn(code);
}

const Expr* TypeChecker::wideByHelper(Op op, const Exprs& operands, SourceSpan span) {
  const auto flag = [&](bool value) { return literal(kInt, value ? 1 : 0, span); };
  if (op == Op::Mul) return callHelper("wide.multiply", operands, span);
  if (op == Op::Shl) return callHelper("wide.shift_left", operands, span);
  if (op == Op::Shr || op == Op::ShrUnsigned)
    return callHelper("wide.shift_right", {operands[0], operands[1], flag(op == Op::Shr)}, span);

  const Expr* divisor = operands[1];
  if (!divisor->known || divisor->known->value == 0) {
    Symbol& kept = unnamed(divisor->type);
    divisor = comma(conditional(let(kept, divisor), flag(false),
                                operation(Op::Fail, kVoid, {}, span, "division by zero"), span),
                    variable(kept, span));
  }
  return callHelper("wide.divide",
                    {operands[0], divisor, flag(op == Op::Div || op == Op::Rem),
                     flag(op == Op::Rem || op == Op::RemUnsigned)},
                    span);
}

const Expr* TypeChecker::convertWide(const Expr* expr, const Type& to) {
  const SourceSpan span = expr->span;
  if (!isWide(to, unit_.word)) return convertInteger(operation(Op::Low, kLong, {expr}, span), to);
  if (isWide(expr->type, unit_.word)) return retype(expr, to);
  if (!hasSign(expr->type)) return operation(Op::Pair, to, {expr, literal(kLong, 0, span)}, span);
  if (expr->known && expr->known->isNumber()) return literal(to, expr->known->value, span);
  Symbol& low = unnamed(kLong);
  return operation(Op::Pair, to,
                   {let(low, expr), withLiteral(Op::Shr, kLong, variable(low, span), 31)}, span);
}

}  // namespace spillway::front::c
