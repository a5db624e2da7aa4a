// Structs and unions. What is done with one is done with its address; but a small struct that is a
// local variable is taken a scalar at a time, so that it need have no address.
#include <fmt/format.h>

#include <bit>

#include "core/front/c/layout.h"
#include "core/front/c/library.h"
#include "core/front/c/type_checker.h"

namespace spillway::front::c {
namespace {

/// To copy or to clear more than this many pieces takes a loop.
constexpr std::size_t kMostPieces = 8;

bool isSmallStruct(const Expr* expr) {
  return expr->kind == Expr::Kind::Variable && expr->symbol->isSmallStruct();
}

/// Cuts the bytes from `from` to `to` into integers that are aligned and no larger than `unit`; but
/// gives up soon after there are too many.
void cutUp(Word from, Word to, Word unit, std::vector<Member>& pieces) {
  while (from < to && pieces.size() <= kMostPieces) {
    Word size = unit;
    while (from % size != 0 || from + size > to) size /= 2;
    pieces.push_back({"", integerOf(size), from});
    from += size;
  }
}

}  // namespace

std::vector<int> TypeChecker::pathToMember(const Type& type, const Token& name) {
  if (!isComplete(type))
    throw InputError(name.span, fmt::format("the members of {} are not known here", nameOf(type)));
  std::vector<int> path = pathTo(*type.record, name.text);
  if (path.empty())
    throw InputError(name.span, fmt::format("{} has no member {}", nameOf(type), quote(name.text)));
  return path;
}

const Expr* TypeChecker::member(const Expr* record, const Token& name, SourceSpan span) {
  Member found{.type = record->type};
  for (const int number : pathToMember(record->type, name)) {
    const Member& inner = found.type.record->members[number];
    found = {"", qualified(inner.type, found.type.qualifiers), found.offset + inner.offset,
             inner.bits};
  }
  if (isSmallStruct(record))
    return partOf(*record->symbol, {"", found.type, record->number + found.offset}, span);
  Expr* part = partOf(locate(record), found, span);
  part->isTransient = record->isTransient;
  return part;
}

Expr* TypeChecker::partOf(const Expr* address, const Member& part, SourceSpan span) {
  const Type pointer = pointerTo(part.type);
  address = part.offset == 0
                ? retype(address, pointer)
                : operation(Op::Add, pointer, {address, literal(kLong, part.offset, span)}, span);
  Expr* whole = make(Expr::Kind::Deref, part.type, span, {address});
  if (part.bits.width == 0) return whole;
  // If an int can hold all of its values, it is one.
  const bool isInt = part.bits.width < 32 || (part.bits.width == 32 && hasSign(part.type));
  const Type type = isInt ? kInt : part.bits.width == 32 ? kUnsigned : part.type;
  Expr* field = make(Expr::Kind::Field, qualified(type, part.type.qualifiers), span, {whole});
  field->bits = part.bits;
  return field;
}

const Expr* TypeChecker::partOf(Symbol& record, const Member& part, SourceSpan span) {
  Expr* expr = make(Expr::Kind::Variable, part.type, span);
  expr->symbol = &record;
  expr->number = part.offset;
  return expr;
}

const Expr* TypeChecker::transient(const Expr* address, SourceSpan span) {
  Expr* record = make(Expr::Kind::Deref, unqualified(*address->type.element), span, {address});
  record->isTransient = true;
  return record;
}

Symbol& TypeChecker::temporary(const Type& type, SourceSpan span, const std::string& purpose) {
  return unit_.symbols.emplace_back(Symbol{
      .name = purpose, .type = type, .span = span, .isAddressed = true, .isTemporary = true});
}

const Expr* TypeChecker::inTurn(const Exprs& exprs) {
  const Expr* all = exprs[0];
  for (const Expr* next : std::span(exprs).subspan(1)) all = comma(all, next);
  return all;
}

const Expr* TypeChecker::loopOver(std::string_view verb, const Type& type, Exprs addresses,
                                  SourceSpan span) {
  const bool inWords = alignmentOf(type, unit_.word) >= unit_.word.bytes();
  const Function& helper =
      *libraryFunction(unit_, fmt::format("{}.{}", verb, inWords ? "words" : "bytes"), span);
  const Word size = *constantSizeOf(type, unit_.word);
  addresses.push_back(operation(Op::Add, kLong, {addresses[0], literal(kLong, size, span)}, span));
  for (const Expr*& address : addresses) address = retype(address, pointerTo(kVoid));
  return call(helper, addresses, span);
}

Exprs TypeChecker::clear(const Expr* address, const Type& type,
                         std::span<const std::pair<Word, Word>> gaps) {
  const SourceSpan span = address->span;
  std::vector<Member> pieces;
  for (const auto& [from, to] : gaps)
    cutUp(from, to, std::min(alignmentOf(type, unit_.word), unit_.word.bytes()), pieces);
  if (pieces.size() > kMostPieces) return {loopOver("clear", type, {address}, span)};
  return mapped(pieces, [&](const Member& piece) {
    return store(partOf(address, piece, span), literal(piece.type, 0, span), span);
  });
}

const Expr* TypeChecker::copy(const Expr* target, const Expr* source, SourceSpan span) {
  const Type& type = target->type;
  Exprs code;
  // The same object, by a name or an address that can be evaluated many times.
  const auto settled = [&](const Expr* object) {
    if (isSmallStruct(object)) return object;
    Symbol& address = unnamed(pointerTo(type));
    code.push_back(let(address, locate(object)));
    return transient(variable(address, span), span);
  };
  const Expr* to = settled(target);
  const Expr* from = settled(source);
  const auto pieceOf = [&](const Expr* object, const Member& piece) -> const Expr* {
    if (!isSmallStruct(object)) return partOf(object->operands[0], piece, span);
    return partOf(*object->symbol, {"", piece.type, object->number + piece.offset}, span);
  };

  std::vector<Member> pieces;
  if (isSmallStruct(to) || isSmallStruct(from))
    pieces = type.record->scalars;
  else
    cutUp(0, type.record->size, std::min(type.record->alignment, unit_.word.bytes()), pieces);
  if (pieces.size() > kMostPieces) {
    code.push_back(loopOver("copy", type, {to->operands[0], from->operands[0]}, span));
    pieces.clear();
  }
  for (const Member& piece : pieces) {
    const auto in = [&](const Expr* object, const Type& whole) {
      return pieceOf(
          object,
          {"", qualified(piece.type, {.isVolatile = whole.qualifiers.isVolatile}), piece.offset});
    };
    code.push_back(store(in(to, type), in(from, source->type), span));
  }
  code.push_back(to);
  return inTurn(code);
}

}  // namespace spillway::front::c
