// Operands are evaluated from left to right, and each operation gets a fresh variable.
#include "core/front/c/values.h"

#include <fmt/format.h>

#include "core/front/c/layout.h"
#include "core/front/c/scheduler.h"
#include "core/front/cursor.h"
#include "core/front/refusals.h"
#include "core/ir/operations.h"

namespace spillway::front::c {
namespace {

using structured::Rhs;
using structured::SourceId;
using structured::VarId;

bool startsWithItsFirstOperand(const Expr* expr) {
  return !expr->operands.empty() && expr->kind != Expr::Kind::Assign &&
         expr->kind != Expr::Kind::Postfix && expr->kind != Expr::Kind::Block;
}

bool usesItsFirstOperand(const Expr* expr, bool isUsed) {
  return expr->kind == Expr::Kind::Retype ? isUsed && !expr->type.is(Type::Kind::Void)
                                          : expr->kind != Expr::Kind::Comma;
}

Rhs access(Op op, const Type& type, std::vector<VarId> args, ir::WordSize word) {
  return {.op = op,
          .args = std::move(args),
          .size = irSizeOf(type, word),
          .isVolatile = type.qualifiers.isVolatile};
}

Word maskOf(Bits bits, ir::WordSize word) {
  return word.wrap(ir::WordSize{bits.width}.withoutSign(-1) << bits.first);
}

bool assignsWithin(const Expr* expr, bool isUsed) {
  return isUsed ? expr->assigns
                : expr->kind == Expr::Kind::Block ||
                      std::ranges::any_of(expr->operands, &Expr::assigns);
}

}  // namespace

/// `a + b + c + ...` leans to the left as far as it is long, so that side is walked with a loop.
VarId Values::evaluate(const Expr* expr, bool isUsed) {
  const std::size_t outer = waiting_.size();
  if (depth_++ == 0) assignsWithin_ = assignsWithin(expr, isUsed);
  while (true) {
    if (!isUsed && expr->whenUnused != nullptr) expr = expr->whenUnused;
    if (!startsWithItsFirstOperand(expr)) break;
    waiting_.emplace_back(expr, isUsed);
    isUsed = usesItsFirstOperand(expr, isUsed);
    expr = expr->operands[0];
  }
  VarId value = evaluateAlone(expr, isUsed);
  for (; waiting_.size() > outer; waiting_.pop_back())
    value = evaluateRest(waiting_.back().first, value, waiting_.back().second);
  --depth_;
  return value;
}

std::vector<VarId> Values::evaluateAll(const std::vector<const Expr*>& exprs) {
  return mapped(exprs, [&](const Expr* expr) { return evaluate(expr); });
}

VarId Values::evaluateAlone(const Expr* expr, bool isUsed) {
  if (expr->kind == Expr::Kind::Assign || expr->kind == Expr::Kind::Postfix) return assign(expr);
  if (expr->kind == Expr::Kind::Operation) return operate(expr, {}, isUsed);
  if (expr->kind == Expr::Kind::Block) return onBlock_(expr, isUsed);
  const bool mustBeRead = expr->type.qualifiers.isVolatile && !expr->type.isAggregate();
  if (!isUsed && !mustBeRead) return {};
  switch (expr->kind) {
    case Expr::Kind::Literal: return literal(expr->type, expr->number, expr->span);
    case Expr::Kind::Variable:
      // After `const int n = 100;` outside a function, n is a number that no loop needs to load.
      if (expr->symbol->kind == Symbol::Kind::Global && expr->known && expr->known->isNumber())
        return literal(expr->type, expr->known->value, expr->span);
      return read(expr, locate(expr).address);
    case Expr::Kind::Address: return addressOf(*expr->symbol, expr->span);
    case Expr::Kind::Target:
      return targets_.back().before = read(targets_.back().lvalue, targets_.back().address);
    default: throw InternalError("the type checker left an expression that has no value");
  }
}

VarId Values::evaluateRest(const Expr* expr, VarId first, bool isUsed) {
  switch (expr->kind) {
    case Expr::Kind::Retype:
      if (expr->isWrittenThrough) guard(first, expr->span);
      return first;
    case Expr::Kind::Deref:
      return expr->type.isScalar() || expr->type.isTensor() ? load(expr, named(first, "&", expr))
                                                            : first;
    case Expr::Kind::Field: return named(fieldOf(first, expr), "", expr);
    case Expr::Kind::Element: return elementOf(first, expr->type, expr->number, expr->span);
    case Expr::Kind::Comma: return evaluate(expr->operands[1], isUsed);
    case Expr::Kind::Conditional:
      return choose(expr, first, isUsed && !expr->type.is(Type::Kind::Void));
    case Expr::Kind::Let:
      declare(*expr->symbol);
      return builder_.assign(sourceOf(*expr->symbol), first, expr->span);
    default: break;
  }
  std::vector<VarId> args;
  args.reserve(expr->operands.size());
  args.push_back(first);
  for (std::size_t i = 1; i < expr->operands.size(); ++i)
    args.push_back(evaluate(expr->operands[i]));
  return operate(expr, std::move(args), isUsed);
}

VarId Values::operate(const Expr* expr, std::vector<VarId> args, bool isUsed) {
  Rhs rhs{.form = expr->kind == Expr::Kind::Cons ? Rhs::Form::Cons : Rhs::Form::Op,
          .op = expr->op,
          .args = std::move(args),
          .text = std::string(expr->text),
          .size = expr->size,
          .signature = expr->signature != nullptr ? *expr->signature : nullptr};
  const bool mayDropResult =
      rhs.op == structured::Operator(Op::Call) || rhs.op == structured::Operator(Op::Printf);
  if (!expr->type.is(Type::Kind::Void) && (isUsed || !mayDropResult))
    return builder_.emit(typeOf(expr->type), std::move(rhs), expr->span);
  builder_.perform(std::move(rhs), expr->span);
  return {};
}

/// `c ? a : b` is an `if` whose arms assign a variable of its own.
VarId Values::choose(const Expr* conditional, VarId test, bool isUsed) {
  const SourceId result = builder_.declare("", typeOf(conditional->type));
  const auto arm = [&](const Expr* expr) {
    const VarId value = evaluate(expr, isUsed);
    if (isUsed) builder_.assign(result, value, expr->span);
    builder_.endStatement(expr->span);
  };
  builder_.beginIf(test, conditional->operands[0]->span, /*isInExpression=*/true);
  arm(conditional->operands[1]);
  builder_.beginElse();
  arm(conditional->operands[2]);
  builder_.endIf();
  return builder_.read(result);
}

VarId Values::assign(const Expr* assignment) {
  targets_.push_back(locate(assignment->operands[0]));
  const VarId value = evaluate(assignment->operands[1]);
  const Place target = targets_.back();
  targets_.pop_back();
  if (const Symbol* variable = variableOf(target.lvalue);
      target.address.valid() && (variable == nullptr || variable->kind == Symbol::Kind::Global))
    guard(target.address, assignment->span);
  const VarId after = write(target.lvalue, target.address, value, assignment->span);
  if (assignment->kind == Expr::Kind::Postfix) return target.before;
  return assignsWithin_ ? builder_.keep(after, assignment->span) : after;
}

// Places.

Values::Place Values::locate(const Expr* lvalue) {
  const Expr* whole = wholeOf(lvalue);
  if (whole->kind == Expr::Kind::Deref)
    return {lvalue, named(evaluate(whole->operands[0]), "&", whole)};
  const Symbol& symbol = *whole->symbol;
  if (symbol.kind != Symbol::Kind::Global && !symbol.isTemporary && !storage_.contains(&symbol))
    return {lvalue};
  return {lvalue,
          named(compute(Op::Add, addressOf(symbol, whole->span), whole->number, whole->span), "&",
                whole)};
}

VarId Values::named(VarId value, std::string_view prefix, const Expr* lvalue) {
  const std::string_view text =
      lvalue->text.empty() && lvalue->symbol != nullptr ? lvalue->symbol->name : lvalue->text;
  if (text.empty() || (text[0] == '*' && !prefix.empty())) return value;
  return builder_.name(value, fmt::format("{}{}", prefix, text));
}

/// Actors only read globals. Where a pointer leads is known only when it is used.
void Values::guard(VarId address, SourceSpan span) {
  if (!guardsGlobals_) return;
  builder_.beginIf(
      builder_.emit({}, {.op = Op::Call, .args = {address}, .text = std::string(kIsForbidden)},
                    span),
      span, /*isInExpression=*/true);
  builder_.perform({.op = Op::Fail, .text = "actors only read globals, but this would change one"},
                   span);
  builder_.beginElse();
  builder_.endIf();
}

VarId Values::read(const Expr* lvalue, VarId address) {
  if (lvalue->kind == Expr::Kind::Field) return fieldOf(read(lvalue->operands[0], address), lvalue);
  if (lvalue->kind == Expr::Kind::Element)
    return elementOf(read(lvalue->operands[0], address), lvalue->type, lvalue->number,
                     lvalue->span);
  return address.valid() ? load(lvalue, address)
                         : nameOf(*lvalue->symbol, lvalue->span, lvalue->number);
}

/// Returns the value, by the name that it has afterwards.
VarId Values::write(const Expr* lvalue, VarId address, VarId value, SourceSpan span) {
  if (lvalue->kind == Expr::Kind::Field) return writeField(lvalue, address, value, span);
  if (lvalue->kind == Expr::Kind::Element) {  // A tensor never changes: a new one takes its place.
    const Expr* tensor = lvalue->operands[0];
    const VarId before = read(tensor, address);
    Rhs cons{.form = Rhs::Form::Cons};
    for (Word i = 0; i < tensor->type.length; ++i)
      cons.args.push_back(i == lvalue->number ? value : elementOf(before, lvalue->type, i, span));
    write(tensor, address, builder_.emit(typeOf(tensor->type), std::move(cons), span), span);
  } else if (address.valid()) {
    store(lvalue->type, address, value, span);
  } else {
    value = builder_.assign(sourceOf(*lvalue->symbol, lvalue->number), value, span);
  }
  return value;
}

VarId Values::elementOf(VarId tensor, const Type& type, Word number, SourceSpan span) {
  return builder_.emit(typeOf(type),
                       {.op = structured::TensorOp::Element, .args = {tensor}, .number = number},
                       span);
}

// Bit-fields.

VarId Values::compute(Op op, VarId a, Word b, SourceSpan span) {
  const bool changesNothing = b == ir::infoOf(op).neutral;
  return changesNothing ? a
                        : builder_.emit({}, {.op = op, .args = {a, literal(kLong, b, span)}}, span);
}

/// A field with a sign is shifted to the top of the word, and then down to the bottom.
VarId Values::fieldOf(VarId whole, const Expr* field) {
  const auto [first, width] = field->bits;
  const SourceSpan span = field->span;
  const int spare = unit_.word.bits - width;
  if (hasSign(field->operands[0]->type))
    return compute(Op::Shr, compute(Op::Shl, whole, spare - first, span), spare, span);
  return compute(Op::And, compute(Op::Shr, whole, first, span), maskOf({0, width}, unit_.word),
                 span);
}

VarId Values::writeField(const Expr* field, VarId address, VarId value, SourceSpan span) {
  const Type& type = field->operands[0]->type;
  const Word mask = maskOf(field->bits, unit_.word);
  const VarId moved =
      compute(Op::And, compute(Op::Shl, value, field->bits.first, span), mask, span);
  const VarId others = compute(Op::And, load(field->operands[0], address), ~mask, span);
  store(type, address, builder_.emit({}, {.op = Op::Or, .args = {others, moved}}, span), span);
  return fieldOf(moved, field);
}

// Variables.

void Values::declare(const Symbol& symbol) {
  const std::optional<Word> size = constantSizeOf(symbol.type, unit_.word);
  const bool isVolatile = symbol.type.qualifiers.isVolatile && !symbol.name.empty();
  const auto add = [&](const std::string& name, const Type& type, Word offset) {
    sources_[&symbol][offset] = builder_.declare(name, typeOf(type), irSizeOf(type, unit_.word));
  };
  if (symbol.isSmallStruct() && !symbol.isAddressed) {
    for (const Member& scalar : symbol.type.record->scalars)
      add(symbol.name + "." + scalar.name, scalar.type, scalar.offset);
    return;
  }
  if (!size || (!symbol.isAddressed && !symbol.type.isAggregate() && !isVolatile))
    return add(symbol.name, symbol.type, 0);

  refuseAbove(limits::kDataBytes, frameBytes_ += *size, "bytes in one function's frame",
              symbol.span);
  const std::string name = storageNames_.fresh(symbol.name);
  storage_[&symbol] = {builder_.addStorage({name, *size, shapeOf(symbol.type, unit_.word)}), name};
}

const std::map<Word, SourceId>& Values::sourcesOf(const Symbol& symbol) const {
  static const std::map<Word, SourceId> none;
  const auto found = sources_.find(&symbol);
  return found == sources_.end() ? none : found->second;
}

SourceId Values::sourceOf(const Symbol& symbol, Word offset) const {
  const std::map<Word, SourceId>& sources = sourcesOf(symbol);
  const auto found = sources.find(offset);
  return found == sources.end() ? SourceId() : found->second;
}

void Values::leaveUnset(const Symbol& symbol, SourceSpan span) {
  const auto unset = [&](const Type& type) {
    return builder_.emit(typeOf(type), {.op = Op::Undef}, span);
  };
  if (symbol.type.isScalar()) return set(symbol, unset(symbol.type), span);
  if (!symbol.isSmallStruct() || symbol.isAddressed) return;
  for (const Member& scalar : symbol.type.record->scalars)
    builder_.assign(sourceOf(symbol, scalar.offset), unset(scalar.type), span);
}

void Values::set(const Symbol& symbol, VarId value, SourceSpan span) {
  if (storage_.contains(&symbol))
    store(symbol.type, addressOf(symbol, span), value, span);
  else
    builder_.assign(sourceOf(symbol), value, span);
}

VarId Values::nameOf(const Symbol& symbol, SourceSpan span, Word offset) {
  const SourceId source = sourceOf(symbol, offset);
  if (const VarId name = source.valid() ? builder_.read(source) : VarId(); name.valid())
    return assignsWithin_ ? builder_.keep(name, span) : name;
  throw InputError(span,
                   fmt::format("{} is read before it has a value",
                               symbol.name.empty() ? "an array's length" : quote(symbol.name)));
}

VarId Values::addressOf(const Symbol& symbol, SourceSpan span) {
  if (symbol.global >= 0) {
    const ir::Global& global = unit_.globals[symbol.global];
    const bool isCode = !global.function.empty();
    const Op op = global.importedAt ? Op::ExternalAddress
                  : isCode          ? Op::FunctionAddress
                                    : Op::GlobalAddress;
    const VarId address =
        builder_.emit({}, {.op = op, .number = symbol.global, .text = global.externalName()}, span);
    return symbol.name.empty() ? address : builder_.name(address, "@" + symbol.name);
  }
  if (symbol.isTemporary && !storage_.contains(&symbol)) declare(symbol);
  if (!storage_.contains(&symbol)) return nameOf(symbol, span);
  const auto& [number, name] = storage_.at(&symbol);
  return builder_.name(
      builder_.emit({}, {.op = Op::FrameAddress, .number = number, .text = name}, span),
      "@" + symbol.name);
}

// Memory and literals.

VarId Values::load(const Expr* lvalue, VarId address) {
  const Type& type = lvalue->type;
  return named(
      builder_.emit(typeOf(type), access(Op::LoadBytes, type, {address}, unit_.word), lvalue->span),
      "", lvalue);
}

void Values::store(const Type& type, VarId address, VarId value, SourceSpan span) {
  builder_.perform(access(Op::StoreBytes, type, {address, value}, unit_.word), span);
}

VarId Values::literal(const Type& type, Word value, SourceSpan span) {
  return builder_.emit(typeOf(type), {.form = Rhs::Form::Lit, .number = value}, span);
}

VarId Values::zero(const Type& type, SourceSpan span) {
  if (!type.isTensor()) return literal(type, 0, span);
  const structured::Type shape = typeOf(type);
  return builder_.emit(
      shape,
      {.form = Rhs::Form::Cons, .args = std::vector(shape.size(), literal(kDouble, 0, span))},
      span);
}

}  // namespace spillway::front::c
