// The simplest expressions, and conversions.
//
// Every value is held in a word, and is always within its type's range (see ir/size.h). So a
// conversion costs nothing, unless the new type lacks some of the old one's values.
#include "core/front/c/type_checker.h"

#include <fmt/format.h>

#include "core/front/c/library.h"
#include "core/ir/operations.h"
#include "core/ir/values.h"

namespace spillway::front::c {
namespace {

using Kind = Type::Kind;

std::optional<Constant> knownResult(Op op, const Exprs& operands, ir::WordSize word,
                                    ir::Size size) {
  if (!ir::isEvaluable(op) || !operands.front()->known || !operands.back()->known)
    return std::nullopt;
  const Constant a = *operands.front()->known;
  const Constant b = *operands.back()->known;
  if (!b.isNumber() || (!a.isNumber() && op != Op::Add && op != Op::Sub)) return std::nullopt;
  const std::optional<Word> value = ir::evaluate(op, a.value, b.value, word, size);
  return value ? std::optional(Constant{*value, a.global}) : std::nullopt;
}

/// Only MIN / -1 makes a quotient too large.
bool mayOutgrow(Op op, const Type& type, const Exprs& operands) {
  if (op != Op::Div) return infoOf(op).has(ir::OpInfo::Sized);
  return hasSign(type) && operands[1]->known.value_or(Constant{-1}).value == -1;
}

template <class Item>
std::span<const Item> copyInto(std::pmr::memory_resource& arena, std::span<const Item> items) {
  if (items.empty()) return {};
  Item* copy = std::pmr::polymorphic_allocator<Item>(&arena).allocate(items.size());
  std::ranges::copy(items, copy);
  return {copy, items.size()};
}

/// At the least, and apart from its operands'.
int ownInstructions(Expr::Kind kind, const Type& type) {
  switch (kind) {
    case Expr::Kind::Operation: return 1;
    case Expr::Kind::Deref: return type.isScalar() || type.isTensor() ? 1 : 0;
    case Expr::Kind::Conditional: return 2;  // The jumps that end its arms.
    default: return 0;
  }
}

/// Whether a pointer needs no cast to become the other. As in gcc, their signs may differ.
bool convertsFreely(const Type& from, const Type& to, ir::WordSize word) {
  const Type& a = *from.element;
  const Type& b = *to.element;
  return a.is(Kind::Void) || b.is(Kind::Void) || isCompatible(a, b) ||
         (a.isInteger() && b.isInteger() && constantSizeOf(a, word) == constantSizeOf(b, word));
}

}  // namespace

bool isNullPointer(const Expr* expr) {
  return expr->type.isInteger() && expr->known && expr->known->isNumber() &&
         expr->known->value == 0;
}

/// Makes a node, with copies of all that it is given, which last as long as the unit.
Expr* TypeChecker::make(Expr::Kind kind, const Type& type, SourceSpan span, const Exprs& operands,
                        std::string_view text) {
  static_assert(std::is_trivially_destructible_v<Expr>);
  ++unit_.exprCount;
  Expr* expr =
      std::pmr::polymorphic_allocator(&unit_.exprs)
          .new_object<Expr>(keep(type), copyInto(unit_.exprs, std::span(operands)), span, kind);
  expr->text = {copyInto(unit_.exprs, std::span(text)).data(), text.size()};
  expr->instructions = ownInstructions(kind, type);
  expr->assigns = kind == Expr::Kind::Assign || kind == Expr::Kind::Block;
  for (const Expr* operand : operands) {
    expr->instructions += operand->instructions;
    expr->assigns = expr->assigns || operand->assigns;
  }
  return expr;
}

const Type& TypeChecker::keep(const Type& type) {
  if (type.kind > Kind::Double || type.qualifiers != Qualifiers())
    return unit_.types.emplace_back(type);
  const Type*& kept = plainTypes_[type.kind];
  if (kept == nullptr) kept = &unit_.types.emplace_back(type);
  return *kept;
}

const Expr* TypeChecker::literal(const Type& type, Word value, SourceSpan span) {
  Expr* expr = make(Expr::Kind::Literal, type, span);
  expr->number = value;
  expr->known = Constant{value};
  expr->isZeroOrOne = value == 0 || value == 1;
  return expr;
}

const Expr* TypeChecker::variable(Symbol& symbol, SourceSpan span) {
  if (symbol.kind == Symbol::Kind::Constant) return literal(symbol.type, symbol.known->value, span);
  if (symbol.through != nullptr) return dereference(variable(*symbol.through, span), span);
  Expr* expr = make(Expr::Kind::Variable, symbol.type, span);
  expr->symbol = &symbol;
  expr->known = symbol.known;
  return expr;
}

const Expr* TypeChecker::spelled(const Expr* lvalue, std::string_view text) {
  Expr* copy = std::pmr::polymorphic_allocator(&unit_.exprs).new_object<Expr>(*lvalue);
  copy->text = {copyInto(unit_.exprs, std::span(text)).data(), text.size()};
  return copy;
}

Expr* TypeChecker::operation(structured::Operator op, const Type& type, const Exprs& operands,
                             SourceSpan span, std::string_view text) {
  if (const Op* wide = std::get_if<Op>(&op); wide != nullptr && ir::isEvaluable(*wide) &&
                                             *wide != Op::Low && *wide != Op::High &&
                                             isWide(operands[0]->type, unit_.word)) {
    Expr* result =
        make(Expr::Kind::Retype, type, span, {wideOperation(*wide, type, operands, span)});
    result->known = result->operands[0]->known;
    result->isZeroOrOne = infoOf(*wide).has(ir::OpInfo::Compares);
    return result;
  }
  Expr* expr = make(Expr::Kind::Operation, type, span, operands, text);
  expr->op = op;
  if (const Op* scalarOp = std::get_if<Op>(&op); scalarOp != nullptr && !type.isTensor()) {
    if (mayOutgrow(*scalarOp, type, operands)) expr->size = irSizeOf(type, unit_.word);
    expr->known = knownResult(*scalarOp, operands, unit_.word, expr->size);
    expr->isZeroOrOne = infoOf(*scalarOp).has(ir::OpInfo::Compares);
    if (type.is(Kind::Pointer) && (*scalarOp == Op::Add || *scalarOp == Op::Sub))
      expr->pointee = expr->operands[0]->pointee;
  }
  return expr;
}

const Expr* TypeChecker::retype(const Expr* expr, const Type& type) {
  if (expr->kind == Expr::Kind::Literal && !type.is(Kind::Void))
    return literal(type, expr->number, expr->span);
  Expr* retyped = make(Expr::Kind::Retype, type, expr->span, {expr});
  retyped->pointee = expr->pointee;
  retyped->known = expr->known;
  retyped->isZeroOrOne = expr->isZeroOrOne;
  return retyped;
}

const Expr* TypeChecker::let(Symbol& symbol, const Expr* value) {
  Expr* expr = make(Expr::Kind::Let, value->type, value->span, {value});
  expr->symbol = &symbol;
  return expr;
}

Symbol& TypeChecker::unnamed(const Type& type) {
  return unit_.symbols.emplace_back(Symbol{.type = type});
}

void TypeChecker::addGlobal(Symbol& symbol, const std::string& name) {
  symbol.kind = Symbol::Kind::Global;
  symbol.global = static_cast<int>(unit_.globals.size());
  unit_.globals.push_back({unit_.globalNames.fresh(name)});
}

/// Equal strings share one.
Symbol& TypeChecker::globalFor(const Expr* string) {
  Symbol*& symbol = unit_.strings[std::string(string->text)];
  if (symbol != nullptr) return *symbol;
  symbol = &unnamed(string->type);
  addGlobal(*symbol, fmt::format("string.{}", unit_.strings.size()));
  ir::Global& global = unit_.globals.back();
  global.size = string->type.length;
  global.bytes = string->text;
  global.readOnly = true;
  return *symbol;
}

const Expr* TypeChecker::callHelper(std::string_view name, const Exprs& arguments,
                                    SourceSpan span) {
  return call(*libraryFunction(unit_, name, span), arguments, span);
}

const Expr* TypeChecker::sizeOf(const Type& type, SourceSpan span) {
  if (!isComplete(type))
    throw InputError(span, fmt::format("the size of {} is not known", nameOf(type)));
  if (const std::optional<Word> size = constantSizeOf(type, unit_.word))
    return literal(kUnsignedLong, *size, span);
  const Expr* length = type.lengthVariable != nullptr ? variable(*type.lengthVariable, span)
                                                      : literal(kLong, type.length, span);
  return operation(Op::Mul, kUnsignedLong, {length, sizeOf(*type.element, span)}, span);
}

Word TypeChecker::constantInteger(const Expr* expr, std::string_view what) {
  if (!expr->type.isInteger() || !expr->known || !expr->known->isNumber())
    throw InputError(expr->span, fmt::format("{} must be a constant integer", what));
  return expr->known->value;
}

// Conversions.

const Expr* TypeChecker::value(const Expr* expr) {
  if (expr->type.is(Kind::Void))
    throw InputError(expr->span, "this expression has no value: its type is void");
  if (expr->type.is(Kind::Function)) return locate(expr);
  if (expr->type.is(Kind::Record)) sizeOf(expr->type, expr->span);
  if (!expr->type.is(Kind::Array)) return expr;
  return retype(locate(expr), pointerTo(*expr->type.element));
}

const Expr* TypeChecker::convert(const Expr* expr, const Type& to) {
  expr = value(expr);
  const Type& from = expr->type;
  if ((from.isTensor() || from.is(Kind::Record)) && isCompatible(from, to)) return expr;
  const bool allowed =
      from.is(Kind::Pointer)
          ? to.is(Kind::Bool) || (to.is(Kind::Pointer) && convertsFreely(from, to, unit_.word))
          : (from.isArithmetic() && to.isArithmetic()) ||
                (to.is(Kind::Pointer) && isNullPointer(expr));
  if (!allowed)
    throw InputError(expr->span,
                     fmt::format("this is {}, but {} is needed here", nameOf(from), nameOf(to)));
  return convertScalar(expr, to);
}

const Expr* TypeChecker::cast(const Expr* expr, const Type& to, SourceSpan span) {
  if (to.is(Kind::Void)) return retype(expr->type.is(Kind::Void) ? expr : value(expr), to);
  expr = value(expr);
  const Type& from = expr->type;
  const bool mixesFloatAndPointer =
      (from.isFloating() && to.is(Kind::Pointer)) || (from.is(Kind::Pointer) && to.isFloating());
  if (!from.isScalar() || !to.isScalar() || mixesFloatAndPointer)
    throw InputError(span, fmt::format("{} cannot be cast to {}", nameOf(from), nameOf(to)));
  return retype(convertScalar(expr, to), unqualified(to));
}

const Expr* TypeChecker::convertScalar(const Expr* expr, const Type& to) {
  const Type& from = expr->type;
  if (from.kind == to.kind && !to.is(Kind::Pointer)) return expr;
  return folded(to.is(Kind::Bool)   ? retype(zeroOrOne(expr), kBool)
                : to.isFloating()   ? toFloating(expr, unqualified(to))
                : from.isFloating() ? fromFloating(expr, to)
                                    : convertInteger(expr, to),
                {expr});
}

const Expr* TypeChecker::toFloating(const Expr* expr, const Type& to) {
  const Type& from = expr->type;
  const SourceSpan span = expr->span;
  const bool isSingle = to.is(Kind::Float);
  const bool isLong = isWide(from, unit_.word);
  if (from.isFloating()) return operation(isSingle ? Op::FRound : Op::FExtend, to, {expr}, span);
  if (!isLong && !isUnsignedWord(from, unit_.word))
    return operation(Op::IntToFloat, to, {expr}, span);

  if (expr->known && expr->known->isNumber()) {
    const auto rounded = [&](auto number) {
      return literal(
          to, ir::bitsOf(isSingle ? static_cast<float>(number) : static_cast<double>(number)),
          span);
    };
    const Word value = expr->known->value;
    return hasSign(from) ? rounded(value)
                         : rounded((isLong ? ir::kWord64 : unit_.word).withoutSign(value));
  }
  if (!isLong)
    return callHelper(isSingle ? "unsigned.to.float" : "unsigned.to.double", {expr}, span);
  const Exprs arguments = {expr, literal(kInt, hasSign(from), span), literal(kInt, isSingle, span)};
  return convertScalar(callHelper("wide.to.double", arguments, span), to);
}

const Expr* TypeChecker::fromFloating(const Expr* expr, const Type& to) {
  const SourceSpan span = expr->span;
  const bool isLong = isWide(to, unit_.word);
  if (!isLong && !isUnsignedWord(to, unit_.word))
    return convertInteger(operation(Op::FloatToInt, kLong, {expr}, span), to);

  const ir::WordSize word = isLong ? ir::kWord64 : unit_.word;
  const auto least = static_cast<double>(word.min());
  if (const double value = expr->known ? ir::floatOf(expr->known->value) : 2 * least;
      value >= least && value < -2 * least)
    return literal(
        to, value < 0 ? static_cast<Word>(value) : word.wrap(static_cast<std::uint64_t>(value)),
        span);
  return retype(callHelper(isLong ? "double.to.wide" : "double.to.unsigned", {expr}, span), to);
}

const Expr* TypeChecker::convertInteger(const Expr* expr, const Type& to) {
  if (isWide(expr->type, unit_.word) || isWide(to, unit_.word)) return convertWide(expr, to);
  const ir::Size from = irSizeOf(expr->type, unit_.word);
  const ir::Size size = irSizeOf(to, unit_.word);
  const bool fits = size == ir::Size::Word ||
                    (leastOf(from) >= leastOf(size) && largestOf(from) <= largestOf(size));
  if (fits || expr->isZeroOrOne || expr->type.is(Kind::Bool)) return retype(expr, to);
  return operation(Op::Wrap, to, {expr}, expr->span);
}

const Expr* TypeChecker::condition(const Expr* expr) {
  expr = value(expr);
  if (!expr->type.isScalar())
    throw InputError(expr->span, fmt::format("{} is neither true nor false", nameOf(expr->type)));
  if (isWide(expr->type, unit_.word)) return withLiteral(Op::Ne, kInt, expr, 0);
  if (!expr->type.isFloating()) return expr;
  return operation(Op::Not, kInt,
                   {operation(Op::FEq, kInt,
                              {expr, literal(unqualified(expr->type), 0, expr->span)}, expr->span)},
                   expr->span);
}

const Expr* TypeChecker::zeroOrOne(const Expr* expr) {
  expr = condition(expr);
  return expr->isZeroOrOne || expr->type.is(Kind::Bool) ? retype(expr, kInt)
                                                        : withLiteral(Op::Ne, kInt, expr, 0);
}

const Expr* TypeChecker::withLiteral(Op op, const Type& type, const Expr* left, Word right) {
  return operation(
      op, type,
      {left, literal(isWide(left->type, unit_.word) ? kLongLong : kLong, right, left->span)},
      left->span);
}

const Expr* TypeChecker::folded(const Expr* expr, const Exprs& operands) {
  const auto isLiteral = [](const Expr* operand) { return operand->kind == Expr::Kind::Literal; };
  return expr->known && expr->known->isNumber() && std::ranges::all_of(operands, isLiteral)
             ? literal(expr->type, expr->known->value, expr->span)
             : expr;
}

}  // namespace spillway::front::c
