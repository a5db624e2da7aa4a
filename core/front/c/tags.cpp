// The types that have tags: struct, union and enum.
#include <fmt/format.h>

#include <unordered_set>

#include "core/front/c/parser.h"
#include "core/front/refusals.h"

namespace spillway::front::c {
namespace {

/// Tags have names of their own, so a tag is declared with a space in its name.
std::string asTag(std::string_view name) { return fmt::format("tag {}", name); }

void noteNames(const Member& member, std::unordered_set<std::string>& names, SourceSpan span) {
  if (member.name.empty())
    for (const Member& inner : member.type.record->members) noteNames(inner, names, span);
  else if (!names.insert(member.name).second)
    throw InputError(span, fmt::format("there is already a member {}", quote(member.name)));
}

}  // namespace

// `struct s {` and `struct s;` declare a tag in this scope. Any other use looks further out first.
Type Parser::tagged() {
  const TokenStream::Level level(in_);
  const Token& word = in_.take();
  const Token* name = in_.at("{") ? nullptr : &in_.expectName();
  const bool isEnum = word.is("enum");
  Symbol* tag = nullptr;
  if (name != nullptr)
    tag = in_.at("{") || in_.at(";") ? scopes_.findHere(asTag(name->text))
                                     : scopes_.find(asTag(name->text));
  if (tag == nullptr) {
    Type type = kUnsigned;
    if (!isEnum)
      type = {.kind = Type::Kind::Record,
              .record = &unit_.records.emplace_back(
                  Record{fmt::format("{} {}", word.text, name != nullptr ? name->text : "{...}"),
                         word.is("union")})};
    tag =
        &declare(Symbol::Kind::TypeName, name != nullptr ? asTag(name->text) : "", type, word.span);
  } else if (const Record* record = tag->type.record;
             record != nullptr ? !record->name.starts_with(word.text) : !isEnum) {
    throw InputError(name->span, fmt::format("{} is the tag of another kind of type, on line {}",
                                             quote(name->text), tag->span.line));
  }
  if (!in_.at("{")) return tag->type;

  if (std::exchange(tag->isDefined, true))
    throw InputError(name->span, fmt::format("{} {} is already defined on {}", word.text,
                                             name->text, lineOf(tag->span, word.span)));
  tag->span = word.span;
  if (isEnum)
    tag->type = enumerators();
  else
    members(*tag->type.record);
  return tag->type;
}

/// As in gcc, the type is unsigned unless one of them is negative.
Type Parser::enumerators() {
  in_.expect("{");
  Type type = kUnsigned;
  Word next = 0;
  do {
    const Token& name = in_.expectName();
    if (in_.accept("=")) next = checker_.constantInteger(conditional(), "an enumerator's value");
    if (next < INT32_MIN || next > UINT32_MAX)
      throw InputError(name.span, "an enumerator's value must fit 32 bits");
    if (next < 0) type = kInt;
    declare(Symbol::Kind::Constant, std::string(name.text), next > INT32_MAX ? kUnsigned : kInt,
            name.span)
        .known = Constant{unit_.word.wrap(next++)};
  } while (in_.accept(",") && !in_.at("}"));
  in_.expect("}");
  return type;
}

void Parser::members(Record& record) {
  const SourceSpan opening = in_.expect("{").span;
  Layout layout(record, unit_.word);
  std::unordered_set<std::string> names;
  while (!in_.accept("}")) {
    if (in_.accept(";") || staticAssertion()) continue;
    const bool isAnonymous = (in_.at("struct") || in_.at("union")) && in_.peek(1).is("{");
    const Type base = plainSpecifiers("a member");
    do {
      const SourceSpan span = in_.peek().span;
      const std::size_t before = record.members.size();
      if (before > 0 && !isComplete(record.members.back().type))
        throw InputError(span, "a member cannot follow an array that has no length");
      if (isAnonymous && in_.at(";"))
        layout.add("", base, std::nullopt);
      else
        member(base, record, layout);
      if (record.members.size() > before) noteNames(record.members.back(), names, span);
      checkNesting(record.depth, span);
      refuseAbove(limits::kMembers, std::ssize(names), "members in one struct or union", span);
      refuseAbove(limits::kDataBytes, layout.bytesSoFar(), "bytes in one struct", span);
    } while (in_.accept(","));
    in_.expect(";");
  }
  if (record.members.empty())
    throw InputError(opening, fmt::format("{} needs at least one member", record.name));
  layout.finish();
}

void Parser::member(const Type& base, const Record& record, Layout& layout) {
  const auto [name, span, type, parameters, lengths] = declarator(base);
  if (in_.accept(":")) {
    if (!type.isInteger()) throw InputError(span, "a bit-field must be an integer");
    const Word width = checker_.constantInteger(conditional(), "a bit-field's width");
    const Word most = type.is(Type::Kind::Bool) ? 1 : 8 * *constantSizeOf(type, unit_.word);
    const int least = name.empty() ? 0 : 1;
    if (width < least || width > most)
      throw InputError(span,
                       fmt::format("this bit-field's width must be from {} to {}", least, most));
    // gcc does arithmetic on such a field at its own width.
    if (width > 32 && width < most)
      throw InputError(span, "a bit-field of more than 32 bits is not supported");
    if (isWide(type, unit_.word))
      throw InputError(span, "a bit-field of a long long is not supported on a target of 32 bits");
    return layout.add(name, type, static_cast<int>(width));
  }
  if (name.empty()) in_.refuse("a member's name");
  const bool isFlexible = type.is(Type::Kind::Array) && !isComplete(type) && lengths.empty() &&
                          !record.isUnion && !record.members.empty();
  if (!lengths.empty() || !constantSizeOf(isFlexible ? *type.element : type, unit_.word))
    throw InputError(span, fmt::format("the member {} cannot be {}, whose size is not known here",
                                       quote(name), nameOf(type)));
  layout.add(name, type, std::nullopt);
}

}  // namespace spillway::front::c
