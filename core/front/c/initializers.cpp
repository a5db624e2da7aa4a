// An initializer is read into values by their places. For a global these become its first bytes,
// and for a local they become assignments.
#include <fmt/format.h>

#include <cstring>

#include "core/front/c/parser.h"
#include "core/front/refusals.h"
#include "core/ir/values.h"

namespace spillway::front::c {
namespace {

/// Whether the value is for the whole of this type, rather than for its first part.
bool initializesWhole(const Expr* value, const Type& type) {
  if (type.is(Type::Kind::Array))
    return type.element->isCharacter() && value->kind == Expr::Kind::String;
  return !type.is(Type::Kind::Record) || isCompatible(value->type, type);
}

bool isConstant(const Expr* value) {
  return value->known ||
         (value->kind == Expr::Kind::Cons && std::ranges::all_of(value->operands, isConstant));
}

}  // namespace

// Reading.

/// Gives an array of unknown length the length of its list.
Parser::Initials Parser::initializer(Type& type) {
  const SourceSpan span = in_.peek().span;
  const bool isOpen = type.is(Type::Kind::Array) && type.length == 0;
  if (type.is(Type::Kind::Array) &&
      (type.lengthVariable != nullptr || !constantSizeOf(*type.element, unit_.word)))
    throw InputError(span, "an array whose length is not a constant cannot have an initializer");
  if (!isOpen) checker_.sizeOf(type, span);

  Initials initials;
  Word length = 0;
  if (in_.at("{")) {
    length = initializerList({.type = type}, initials);
  } else {
    const Expr* value = assignment();
    if (type.is(Type::Kind::Array) && !initializesWhole(value, type))
      throw InputError(span, "an array is initialized by a list in braces");
    length = initialize({.type = type}, value, initials);
  }
  if (isOpen && length == 0) throw InputError(span, "an array's length must be positive");
  if (isOpen) type = arrayOf(*type.element, length);
  return initials;
}

/// Returns how many of the object's parts the list reaches. `path` leads to the part that the next
/// value is for: a designator sets it, and a part without braces of its own makes it longer.
Word Parser::initializerList(const Member& object, Initials& initials) {
  const TokenStream::Level level(in_);
  const Type& type = object.type;
  if (type.isTensor())
    throw InputError(in_.peek().span,
                     fmt::format("a tensor is written {}(...), without braces", nameOf(type)));
  in_.expect("{");
  forget(object, initials);
  Path path = {{object}};
  Word reached = 0;
  while (!in_.at("}")) {
    const SourceSpan span = in_.peek().span;
    if (type.isAggregate() && (in_.at(".") || in_.at("["))) designate(path, initials);
    const Expr* value = in_.at("{") ? nullptr : assignment();
    const bool isWhole = value != nullptr && reached == 0 && !type.is(Type::Kind::Record) &&
                         path.size() == 1 && path[0].index == 0 && initializesWhole(value, type);
    if (isWhole) {
      reached = initialize(object, value, initials);
      in_.accept(",");
      if (!in_.at("}")) refuseSurplus(type, in_.peek().span);
      break;
    }
    if (!type.isAggregate()) throw InputError(span, "these braces are one pair too many");
    Member part = partAt(path.back(), span);
    while (value != nullptr && !initializesWhole(value, part.type))
      part = partAt(path.emplace_back(part), span);
    value != nullptr ? initialize(part, value, initials) : initializerList(part, initials);
    reached = std::max(reached, path[0].index + 1);
    while (path.back().advance() && path.size() > 1) path.pop_back();
    if (!in_.accept(",")) break;
  }
  in_.expect("}");
  return reached;
}

bool Parser::Step::advance() {
  const Type& type = whole.type;
  if (type.is(Type::Kind::Array)) return ++index == type.length;
  index = type.record->isUnion ? std::ssize(type.record->members) : index + 1;
  return index == std::ssize(type.record->members);
}

void Parser::refuseSurplus(const Type& type, SourceSpan span) {
  throw InputError(span, fmt::format("there are too many values for {}", nameOf(type)));
}

Member Parser::partAt(const Step& step, SourceSpan span) const {
  const Type& type = step.whole.type;
  if (type.is(Type::Kind::Array)) {
    const Word size = *constantSizeOf(*type.element, unit_.word);
    if (type.length > 0 && step.index >= type.length) refuseSurplus(type, span);
    refuseAbove(limits::kDataBytes, (step.index + 1) * size, "bytes in one array", span);
    return {"", *type.element, step.whole.offset + step.index * size};
  }
  if (step.index >= std::ssize(type.record->members)) refuseSurplus(type, span);
  Member part = type.record->members[step.index];
  if (!isComplete(part.type))
    throw InputError(span, "a member that has no length cannot be initialized");
  part.offset += step.whole.offset;
  return part;
}

/// `.a[2].b =`
void Parser::designate(Path& path, Initials& initials) {
  path.resize(1);
  for (bool isFirst = true; !in_.accept("="); isFirst = false) {
    const Token& mark = in_.peek();
    if (!mark.is("[") && !mark.is(".")) in_.refuse("'='");
    if (!isFirst) path.emplace_back(partAt(path.back(), mark.span));
    const Type type = path.back().whole.type;
    if (!type.is(in_.take().is("[") ? Type::Kind::Array : Type::Kind::Record))
      throw InputError(mark.span,
                       fmt::format("{} picks no part of {}", quote(mark.text), nameOf(type)));
    if (mark.is("[")) {
      const Word index = checker_.constantInteger(conditional(), "this index");
      if (index < 0 || index >= (type.length > 0 ? type.length : limits::kDataBytes))
        throw InputError(mark.span, fmt::format("{} has no element {}", nameOf(type), index));
      path.back().index = index;
      in_.expect("]");
      continue;
    }
    const std::vector<int> members = TypeChecker::pathToMember(type, in_.expectName());
    for (const int& number : members) {
      if (&number != members.data()) path.emplace_back(partAt(path.back(), mark.span));
      Step& step = path.back();
      step.index = number;
      // To choose another member of a union is to drop the last.
      if (step.whole.type.record->isUnion &&
          std::exchange(initials.chosen[{step.whole.offset, step.whole.type.record}], number) !=
              number)
        forget(step.whole, initials);
    }
  }
}

/// A later value takes the place of any earlier ones.
void Parser::forget(const Member& part, Initials& initials) const {
  const Word first = 8 * part.offset + part.bits.first;
  const Word bits =
      part.bits.width > 0 ? part.bits.width : 8 * constantSizeOf(part.type, unit_.word).value_or(0);
  auto& values = initials.values;
  values.erase(values.lower_bound(first), values.lower_bound(first + bits));
}

/// Returns the length of a string, with its 0.
Word Parser::initialize(const Member& part, const Expr* value, Initials& initials) {
  forget(part, initials);
  const Type& type = part.type;
  if (!type.is(Type::Kind::Array)) {
    initials.values[8 * part.offset + part.bits.first] = {
        part.offset, part.bits, checker_.convert(value, unqualified(type))};
    return 1;
  }
  const Word length = std::ssize(value->text);
  if (type.length > 0 && length > type.length)
    throw InputError(value->span, fmt::format("this string is too long for {}", nameOf(type)));
  refuseAbove(limits::kTokens, unit_.exprCount + length, "values in the file", value->span);
  for (Word at = part.offset; const char byte : value->text) {
    initials.values[8 * at] = {
        at, {}, checker_.literal(kChar, static_cast<std::int8_t>(byte), value->span)};
    ++at;
  }
  return length + 1;
}

// Using.

void Parser::storeInGlobal(Symbol& symbol, const Initials& initials) {
  for (const auto& [place, initial] : initials.values) {
    const auto& [offset, bits, value] = initial;
    if (function_ == nullptr || function_ != starter_ || isConstant(value)) {
      storeInGlobal(unit_.globals[symbol.global], initial);
      continue;
    }
    const Expr* address = checker_.addressOf(checker_.variable(symbol, symbol.span), symbol.span);
    const Expr* part =
        checker_.partOf(address, {"", unqualified(value->type), offset, bits}, value->span);
    starter_->body.children[starterStatement_].exprs.push_back(
        checker_.store(part, value, value->span));
  }
}

/// Requires: offsets come in order.
void Parser::storeInGlobal(ir::Global& global, const Initial& initial) {
  auto [offset, bits, value] = initial;
  if (value->kind == Expr::Kind::Cons) {
    for (const Expr* part : value->operands) {
      storeInGlobal(global, {offset, {}, part});
      offset += *constantSizeOf(part->type, unit_.word);
    }
    return;
  }
  if (!value->known)
    throw InputError(value->span, "a global or static variable must start as a constant");
  const int pointee = value->known->global;
  const Word number =
      ir::machineBitsOf(value->known->value, valueTypeOf(value->type, unit_.word).element);
  if (pointee >= 0) global.pointers.push_back({offset, pointee, number});
  if (pointee < 0 && number == 0) return;
  const Word size = *constantSizeOf(value->type, unit_.word);
  const Word growth = std::max<Word>(offset + size - std::ssize(global.bytes), 0);
  refuseAbove(limits::kFileBytes, initializedBytes_ += growth, "bytes of initialized globals",
              value->span);
  global.bytes.append(growth, '\0');
  std::uint64_t unit = 0;
  std::memcpy(&unit, &global.bytes[offset], size);
  unit |= bits.width == 0 ? number : ir::WordSize{bits.width}.withoutSign(number) << bits.first;
  std::memcpy(&global.bytes[offset], &unit, size);
}

/// Of a small struct.
Exprs Parser::fillScalars(Symbol& object, const Initials& initials) {
  Exprs code;
  const auto store = [&](Word offset, const Expr* value) {
    code.push_back(
        checker_.store(checker_.partOf(object, {"", unqualified(value->type), offset}, object.span),
                       value, value->span));
  };
  for (const Member& scalar : object.type.record->scalars) {
    const auto covers = [&](const auto& entry) {
      const auto& [offset, bits, value] = entry.second;
      return scalar.offset >= offset &&
             scalar.offset < offset + *constantSizeOf(value->type, unit_.word);
    };
    if (std::ranges::none_of(initials.values, covers))
      store(scalar.offset, checker_.literal(scalar.type, 0, object.span));
  }
  for (const auto& [place, initial] : initials.values) store(initial.offset, initial.value);
  return code;
}

/// What the list leaves out is 0. That is stored first, and so is what lies around a bit-field.
Exprs Parser::fill(Symbol& object, const Initials& initials) {
  if (object.isSmallStruct()) return fillScalars(object, initials);
  const SourceSpan span = object.span;
  Symbol& address = checker_.unnamed(pointerTo(kChar));
  const Expr* base = checker_.variable(address, span);
  const auto sizeOf = [&](const Type& type) { return *constantSizeOf(type, unit_.word); };

  std::vector<std::pair<Word, Word>> gaps;
  Word next = 0;
  for (const auto& [place, initial] : initials.values) {
    if (initial.bits.width > 0) continue;
    if (next < initial.offset) gaps.emplace_back(next, initial.offset);
    next = std::max(next, initial.offset + sizeOf(initial.value->type));
  }
  if (next < sizeOf(object.type)) gaps.emplace_back(next, sizeOf(object.type));
  std::erase_if(gaps, [&](auto gap) {
    while (gap.first < gap.second && isPadding(object.type, gap.first, unit_.word)) ++gap.first;
    return gap.first == gap.second;
  });

  Exprs code = {checker_.let(address, checker_.addressOf(checker_.variable(object, span), span))};
  std::ranges::copy(checker_.clear(base, object.type, gaps), std::back_inserter(code));
  for (const auto& [place, initial] : initials.values) {
    const auto& [offset, bits, value] = initial;
    const Expr* part = checker_.partOf(base, {"", unqualified(value->type), offset, bits}, span);
    code.push_back(checker_.store(part, value, value->span));
    tally_.add(code.back());
  }
  return code;
}

/// `(struct point){1, 2}` is a variable that has no name.
const Expr* Parser::compoundLiteral(const Declarator& typeName) {
  Symbol& object = checker_.temporary(typeName.type, typeName.span, "literal");
  const Initials initials = initializer(object.type);
  if (function_ == nullptr || function_ == starter_) {
    defineStatic(object, "compound.literal");
    storeInGlobal(object, initials);
    return checker_.variable(object, object.span);
  }
  Exprs code = fill(object, initials);
  code.push_back(checker_.addressOf(checker_.variable(object, object.span), object.span));
  return checker_.dereference(checker_.inTurn(code), object.span);
}

}  // namespace spillway::front::c
