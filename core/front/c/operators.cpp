// C's operators. Each picks the IR's operation from the types of its operands.
#include <fmt/format.h>

#include <array>

#include "core/front/c/type_checker.h"

namespace spillway::front::c {
namespace {

using Kind = Type::Kind;

/// The operation for each kind of operand. Nop where there is none.
struct Meaning {
  std::string_view spelling;
  Op onSigned;
  Op onUnsignedWord;
  Op onFloat = Op::Nop;
};

constexpr auto kArithmetic = std::to_array<Meaning>({
    {"+", Op::Add, Op::Add, Op::FAdd},
    {"-", Op::Sub, Op::Sub, Op::FSub},
    {"*", Op::Mul, Op::Mul, Op::FMul},
    {"/", Op::Div, Op::DivUnsigned, Op::FDiv},
    {"%", Op::Rem, Op::RemUnsigned},
    {"&", Op::And, Op::And},
    {"|", Op::Or, Op::Or},
    {"^", Op::Xor, Op::Xor},
    {"<<", Op::Shl, Op::Shl},
    {">>", Op::Shr, Op::ShrUnsigned},
    {"+?", Op::AddTrap, Op::Nop},
    {"-?", Op::SubTrap, Op::Nop},
    {"*?", Op::MulTrap, Op::Nop},
});

constexpr auto kComparisons = std::to_array<Meaning>({
    {"==", Op::Eq, Op::Eq, Op::FEq},
    {"!=", Op::Ne, Op::Ne},
    {"<", Op::Lt, Op::LtUnsigned, Op::FLt},
    {"<=", Op::Le, Op::Nop, Op::FLe},
    {">", Op::Gt, Op::Nop, Op::FGt},
    {">=", Op::Ge, Op::Nop, Op::FGe},
});

/// An `unsigned` is never negative in a wider word, so it takes the signed operations there.
/// The trapping operators never apply to it.
Op opFor(const Meaning& meaning, const Type& type, ir::WordSize word) {
  if ((type.is(Kind::Unsigned) || isWide(type, word)) && meaning.spelling.ends_with('?'))
    return Op::Nop;
  return type.isFloating()            ? meaning.onFloat
         : isUnsignedWord(type, word) ? meaning.onUnsignedWord
                                      : meaning.onSigned;
}

/// The usual arithmetic conversions. A `long` that cannot hold every `unsigned` loses its sign.
Type commonType(const Type& a, const Type& b, ir::WordSize word) {
  if (a.kind < b.kind) return commonType(b, a, word);
  if (a.is(Kind::LongLong) && isUnsignedWord(b, word) && !isWide(a, word))
    return {Kind::UnsignedLongLong};
  return a.is(Kind::Long) && isUnsignedWord(b, word) ? kUnsignedLong : promoted(a);
}

bool isLvalue(const Expr* expr) {
  const Expr::Kind kind = wholeOf(expr)->kind;
  return (kind == Expr::Kind::Variable || kind == Expr::Kind::Deref) && !expr->isTransient &&
         !expr->type.is(Kind::Function);
}

}  // namespace

void refuseOperands(std::string_view op, const Expr* left, const Expr* right, SourceSpan span) {
  throw InputError(span, fmt::format("{} cannot be applied to {} and {}", quote(op),
                                     nameOf(left->type), nameOf(right->type)));
}

const Expr* TypeChecker::unary(std::string_view op, const Expr* operand, SourceSpan span) {
  if (op == "!") return operation(Op::Not, kInt, {condition(operand)}, span);
  operand = value(operand);
  const Type type = promoted(operand->type);
  if (op == "~" ? !type.isInteger() : !type.isArithmetic() && !type.isTensor())
    throw InputError(span, fmt::format("{} cannot be applied to {}", quote(op), nameOf(type)));
  if (op == "+") return retype(operand, type);
  if (op == "~") return withLiteral(Op::Xor, type, operand, wrap(-1, irSizeOf(type, unit_.word)));
  return folded(operation(type.isInteger() ? Op::Neg : Op::FNeg, type, {operand}, span), {operand});
}

const Expr* TypeChecker::binary(std::string_view op, const Expr* left, const Expr* right,
                                SourceSpan span) {
  if (op == "&&") return conditional(left, zeroOrOne(right), literal(kInt, 0, span), span);
  if (op == "||") return conditional(left, literal(kInt, 1, span), zeroOrOne(right), span);
  left = value(left);
  right = value(right);
  if (left->type.isTensor() || right->type.isTensor())
    return tensorArithmetic(op, left, right, span);
  if (std::ranges::count(kComparisons, op, &Meaning::spelling) > 0)
    return compare(op, left, right, span);
  if (left->type.isArithmetic() && right->type.isArithmetic())
    return arithmetic(op, left, right, span);
  return pointerArithmetic(op, left, right, span);
}

const Expr* TypeChecker::arithmetic(std::string_view op, const Expr* left, const Expr* right,
                                    SourceSpan span) {
  const Meaning& meaning = *std::ranges::find(kArithmetic, op, &Meaning::spelling);
  const Type common = commonType(left->type, right->type, unit_.word);
  if (opFor(meaning, common, unit_.word) == Op::Nop) refuseOperands(op, left, right, span);

  const bool shifts = op == "<<" || op == ">>";
  const Type type = shifts ? promoted(left->type) : common;
  const Exprs operands = {convertScalar(left, type),
                          convertScalar(right, !shifts                           ? type
                                               : isWide(right->type, unit_.word) ? kInt
                                                                                 : right->type)};
  const Expr* result = operation(opFor(meaning, type, unit_.word), type, operands, span);
  // Folding is the optimiser's work, but `sizeof a / sizeof a[0]` is only a way to write a number.
  return type.is(Kind::UnsignedLong) ? folded(result, operands) : result;
}

const Expr* TypeChecker::compare(std::string_view op, const Expr* left, const Expr* right,
                                 SourceSpan span) {
  const auto isAddress = [](const Expr* expr) {
    return expr->type.is(Kind::Pointer) || isNullPointer(expr);
  };
  Type type = kLong;
  if (left->type.isArithmetic() && right->type.isArithmetic())
    type = commonType(left->type, right->type, unit_.word);
  else if (!isAddress(left) || !isAddress(right))
    refuseOperands(op, left, right, span);
  left = convertScalar(left, type);
  right = convertScalar(right, type);

  const Op direct =
      opFor(*std::ranges::find(kComparisons, op, &Meaning::spelling), type, unit_.word);
  if (direct != Op::Nop) return operation(direct, kInt, {left, right}, span);
  if (op == ">") return operation(Op::LtUnsigned, kInt, {right, left}, span);
  const std::string_view opposite = op == "!=" ? "==" : op == "<=" ? ">" : "<";
  return operation(Op::Not, kInt, {compare(opposite, left, right, span)}, span);
}

/// `p + i` is `p + i * sizeof *p` on plain integers, for strength reduction to find.
const Expr* TypeChecker::pointerArithmetic(std::string_view op, const Expr* left, const Expr* right,
                                           SourceSpan span) {
  if (op == "+" && left->type.isInteger()) std::swap(left, right);
  const bool isDifference =
      op == "-" && right->type.is(Kind::Pointer) && isCompatible(left->type, right->type);
  if ((op != "+" && op != "-") || !left->type.is(Kind::Pointer) ||
      !(right->type.isInteger() || isDifference))
    refuseOperands(op, left, right, span);

  if (isWide(right->type, unit_.word)) right = convertScalar(right, kLong);
  const Expr* size = sizeOf(*left->type.element, span);
  const bool isOfBytes = size->known && size->known->value == 1;
  if (isDifference) {
    const Expr* bytes = operation(Op::Sub, kLong, {left, right}, span);
    return isOfBytes ? bytes : operation(Op::Div, kLong, {bytes, size}, span);
  }
  const Expr* offset =
      isOfBytes ? right : folded(operation(Op::Mul, kLong, {right, size}, span), {right, size});
  if (offset->kind == Expr::Kind::Literal && offset->number == 0)
    return retype(left, promoted(left->type));
  return operation(op == "+" ? Op::Add : Op::Sub, promoted(left->type), {left, offset}, span);
}

const Expr* TypeChecker::conditional(const Expr* test, const Expr* yes, const Expr* no,
                                     SourceSpan span) {
  test = condition(test);
  Type type = kVoid;
  if (!yes->type.is(Kind::Void) && !no->type.is(Kind::Void)) {
    yes = value(yes);
    no = value(no);
    if (yes->type.is(Kind::Record))
      return transient(conditional(test, locate(yes), locate(convert(no, yes->type)), span), span);
    // Of two pointers, a null one gives way to any, and any other to a `void *`.
    const auto isNull = [](const Expr* arm) {
      return isNullPointer(arm) || (arm->type.element && arm->type.element->is(Kind::Void) &&
                                    arm->known && arm->known->isNumber() && arm->known->value == 0);
    };
    const bool takesSecond =
        no->type.element && (isNull(yes) || (no->type.element->is(Kind::Void) && !isNull(no)));
    type = yes->type.isArithmetic() && no->type.isArithmetic()
               ? commonType(yes->type, no->type, unit_.word)
               : promoted((takesSecond ? no : yes)->type);
    for (const Expr** arm : {&yes, &no})
      *arm = type.isArithmetic() && (*arm)->type.isArithmetic() ? convertScalar(*arm, type)
                                                                : convert(*arm, type);
  }
  Expr* result = make(Expr::Kind::Conditional, type, span, {test, yes, no});
  result->isZeroOrOne = yes->isZeroOrOne && no->isZeroOrOne;
  if (test->known && test->known->isNumber())
    result->known = (test->known->value != 0 ? yes : no)->known;
  return result;
}

const Expr* TypeChecker::block(Stmt block, const Expr* last) {
  Expr* expr = make(Expr::Kind::Block, kVoid, block.span);
  if (last != nullptr && last->type.is(Kind::Record)) {
    Symbol& kept = temporary(unqualified(last->type), last->span, "value");
    block.children.push_back(
        {.kind = Stmt::Kind::Expression,
         .span = last->span,
         .exprs = {copy(variable(kept, last->span), value(last), last->span)}});
    return comma(this->block(std::move(block), nullptr), variable(kept, last->span));
  }
  if (last != nullptr) {
    if (!last->type.is(Kind::Void)) last = value(last);
    expr = make(Expr::Kind::Block, unqualified(last->type), block.span, {last});
  }
  expr->block = &unit_.blocks.emplace_back(std::move(block));
  return expr;
}

const Expr* TypeChecker::comma(const Expr* first, const Expr* second) {
  if (!second->type.is(Kind::Void)) second = value(second);
  Expr* both =
      make(Expr::Kind::Comma, second->type, spanning(first->span, second->span), {first, second});
  both->isTransient = second->type.is(Kind::Record);
  return both;
}

// Objects.

const Expr* TypeChecker::index(const Expr* base, const Expr* subscript, SourceSpan span) {
  if (base->type.isTensor())
    return element(base, constantInteger(subscript, "a tensor's index"), span);
  base = value(base);
  subscript = value(subscript);
  const bool isReversed = base->type.isInteger();  // C allows `i[a]`.
  if (!(isReversed ? subscript : base)->type.is(Kind::Pointer) ||
      !(isReversed ? base : subscript)->type.isInteger())
    throw InputError(span, fmt::format("{} cannot be indexed by {}", nameOf(base->type),
                                       nameOf(subscript->type)));
  return dereference(pointerArithmetic("+", base, subscript, span), span);
}

const Expr* TypeChecker::addressOf(const Expr* object, SourceSpan span) {
  if (object->kind == Expr::Kind::Field) throw InputError(span, "a bit-field has no address");
  if (object->isTransient ||
      (object->kind != Expr::Kind::Variable && object->kind != Expr::Kind::Deref &&
       object->kind != Expr::Kind::String))
    throw InputError(span, "only a variable, or a part of one, has an address");
  return locate(object, span);
}

const Expr* TypeChecker::locate(const Expr* object, std::optional<SourceSpan> at) {
  const SourceSpan span = at.value_or(object->span);
  const Type type = pointerTo(object->type);
  if (object->kind == Expr::Kind::Deref) return retype(object->operands[0], type);
  if (object->kind == Expr::Kind::Comma)
    return comma(object->operands[0], locate(object->operands[1], at));
  Symbol& symbol = object->kind == Expr::Kind::String ? globalFor(object) : *object->symbol;
  if (symbol.kind == Symbol::Kind::State) throw InputError(span, "an actor's state has no address");
  symbol.isAddressed = true;
  if (symbol.kind == Symbol::Kind::Function && symbol.global < 0) {
    symbol.firstUse = span;
    unit_.addressedFunctions.push_back(&symbol);
    symbol.global = static_cast<int>(unit_.globals.size());
    const std::string& name = symbol.function->name;
    unit_.globals.push_back({.name = unit_.globalNames.fresh(name + ".code"), .function = name});
  }
  Expr* address = make(Expr::Kind::Address, type, span);
  address->pointee = address->symbol = &symbol;
  if (symbol.global >= 0) address->known = Constant{0, symbol.global};
  return object->number == 0 ? address : withLiteral(Op::Add, type, address, object->number);
}

const Expr* TypeChecker::dereference(const Expr* pointer, SourceSpan span) {
  pointer = value(pointer);
  if (!pointer->type.is(Kind::Pointer) || pointer->type.element->is(Kind::Void))
    throw InputError(span, fmt::format("'*' cannot be applied to {}", nameOf(pointer->type)));
  return make(Expr::Kind::Deref, *pointer->type.element, span, {pointer});
}

const Expr* TypeChecker::assign(std::string_view op, const Expr* target, const Expr* source,
                                SourceSpan span) {
  if (target->type.is(Kind::Array))
    throw InputError(target->span, "an array cannot be assigned as a whole");
  if (!isLvalue(target))
    throw InputError(target->span, "this is not a variable, so it cannot be assigned");
  if (target->type.qualifiers.isConst)
    throw InputError(target->span, "this is const, so it cannot be assigned");
  if (target->type.is(Kind::Record) && value(target)->type.record->hasConst)
    throw InputError(target->span, "this has a const member, so it cannot be assigned");
  const bool isField = target->kind == Expr::Kind::Field;
  const Type type = unqualified((isField ? target->operands[0] : target)->type);
  source = value(source);
  if (!op.empty() && (type.is(Kind::Record) || source->type.is(Kind::Record) ||
                      (source->type.is(Kind::Pointer) && !type.is(Kind::Bool))))
    refuseOperands(std::string(op) + "=", target, source, span);

  const Expr* before = op.empty() ? nullptr : make(Expr::Kind::Target, target->type, target->span);
  if (op.empty()) {
    source = convert(source, type);
  } else if (source->kind == Expr::Kind::Literal) {
    source = convert(binary(op, before, source, span), type);
  } else {  // In `x += f()`, x is read after the call, which may change it.
    Symbol& operand = unnamed(source->type);
    source = comma(let(operand, source),
                   convert(binary(op, before, variable(operand, source->span), span), type));
  }
  return store(target, source, span);
}

const Expr* TypeChecker::store(const Expr* target, const Expr* value, SourceSpan span) {
  if (target->type.is(Kind::Record)) return copy(target, value, span);
  return make(Expr::Kind::Assign, unqualified(target->type), span, {target, value});
}

const Expr* TypeChecker::increment(std::string_view op, const Expr* target, bool isPostfix,
                                   SourceSpan span) {
  const Expr* assignment = assign(op.substr(1), target, literal(kInt, 1, span), span);
  if (!isPostfix) return assignment;
  Expr* postfix =
      make(Expr::Kind::Postfix, assignment->type, span, {target, assignment->operands[1]});
  postfix->assigns = true;
  return postfix;
}

}  // namespace spillway::front::c
