// Vectors and matrices of doubles. They stay whole here; flattening splits them.
#include <fmt/format.h>

#include "core/front/c/type_checker.h"

namespace spillway::front::c {

using structured::TensorOp;
using Kind = Type::Kind;

bool isTensorFunction(std::string_view name) {
  return name == "dot" || name == "cross" || name == "length" || name == "normalize" ||
         name == "transpose";
}

const Expr* TypeChecker::construct(const Type& type, const Exprs& parts, SourceSpan span) {
  const bool fromRows = type.is(Kind::Matrix) && std::ssize(parts) == type.length;
  if (!fromRows && std::ssize(parts) != valueTypeOf(type, unit_.word).size())
    throw InputError(
        span,
        fmt::format("a {} is made from {} numbers{}", nameOf(type),
                    valueTypeOf(type, unit_.word).size(),
                    type.is(Kind::Matrix) ? fmt::format(", or from {} rows", type.length) : ""));
  Exprs operands;
  for (const Expr* part : parts)
    operands.push_back(convert(part, fromRows ? vectorOf(type.length) : kDouble));
  return make(Expr::Kind::Cons, unqualified(type), span, operands);
}

const Expr* TypeChecker::element(const Expr* tensor, Word number, SourceSpan span) {
  const Type& whole = tensor->type;
  if (number < 0 || number >= whole.length)
    throw InputError(span, fmt::format("a {} has no element {}: they count from 0 to {}",
                                       nameOf(whole), number, whole.length - 1));
  const Type type =
      qualified(whole.is(Kind::Matrix) ? vectorOf(whole.length) : kDouble, whole.qualifiers);
  Expr* expr = make(Expr::Kind::Element, type, span, {tensor});
  expr->number = number;
  return expr;
}

const Expr* TypeChecker::tensorArithmetic(std::string_view op, const Expr* left, const Expr* right,
                                          SourceSpan span) {
  const Type a = promoted(left->type);
  const Type b = promoted(right->type);
  if ((op == "+" || op == "-") && isCompatible(a, b))
    return operation(op == "+" ? Op::FAdd : Op::FSub, a, {left, right}, span);
  if ((op == "*" || op == "/") && b.isArithmetic())
    return operation(op == "*" ? Op::FMul : Op::FDiv, a, {left, convert(right, kDouble)}, span);
  if (op == "*" && a.isArithmetic())
    return operation(Op::FMul, b, {convert(left, kDouble), right}, span);
  if (op == "*" && a.is(Kind::Matrix) && b.isTensor() && a.length == b.length)
    return operation(TensorOp::Product, b, {left, right}, span);
  refuseOperands(op, left, right, span);
}

const Expr* TypeChecker::tensorCall(std::string_view name, const Exprs& arguments,
                                    SourceSpan span) {
  const bool isBinary = name == "dot" || name == "cross";
  checkArgumentCount(name, isBinary ? 2 : 1, arguments, span);
  const Type type = promoted(arguments[0]->type);
  if (!type.is(name == "transpose" ? Kind::Matrix : Kind::Vector) ||
      (name == "cross" && type.length != 3))
    throw InputError(span, fmt::format("{} cannot be applied to {}", quote(name), nameOf(type)));

  if (name == "transpose") return operation(TensorOp::Transpose, type, arguments, span);
  if (name == "dot")
    return operation(TensorOp::Dot, kDouble, {arguments[0], convert(arguments[1], type)}, span);
  if (name == "cross")
    return operation(TensorOp::Cross, type, {arguments[0], convert(arguments[1], type)}, span);

  Symbol& vector = unnamed(type);
  const Expr* again = variable(vector, span);
  const Expr* length = operation(Op::FSqrt, kDouble,
                                 {operation(TensorOp::Dot, kDouble, {again, again}, span)}, span);
  return comma(let(vector, arguments[0]),
               name == "length" ? length : operation(Op::FDiv, type, {again, length}, span));
}

}  // namespace spillway::front::c
