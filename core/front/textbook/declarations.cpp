// What textbook code says about itself: live-in and live-out sets, registers, pairs and constants.
//
// A statement about liveness is recognised by its key words, wherever they stand. The names around
// them are the set, and brackets, commas and colons are only decoration. So `live-out: a b`,
// `[a, b live out]` and `(live on exit: {a, b})` are all the same.
#include "core/base/text.h"
#include "core/front/refusals.h"
#include "core/front/textbook/expressions.h"
#include "core/front/textbook/grammar.h"

namespace spillway::front::textbook {
namespace {

constexpr std::string_view kLiveIn = "livein live_in";
constexpr std::string_view kLiveOut = "liveout live_out";
constexpr std::string_view kCallerSaved = "caller_saved caller_save callersaved callersave";
constexpr std::string_view kCalleeSaved = "callee_saved callee_save calleesaved calleesave";
constexpr std::string_view kDecoration = ", : = . ( ) [ ] { } ∅";

/// The key words of a statement about liveness.
struct Marker {
  bool isOut;
  std::size_t length;
};

std::optional<Marker> markerAt(const Tokens& tokens, std::size_t at) {
  const Token& first = tokens.peek(at);
  if (!first.isName()) return std::nullopt;
  if (first.isAny(kLiveIn)) return Marker{false, 1};
  if (first.isAny(kLiveOut)) return Marker{true, 1};
  if (!first.is("live")) return std::nullopt;
  const std::size_t last = tokens.peek(at + 1).isAny("- on at") ? 2 : 1;
  if (tokens.peek(at + last).isAny("in entry")) return Marker{false, last + 1};
  if (tokens.peek(at + last).isAny("out exit")) return Marker{true, last + 1};
  return std::nullopt;
}

/// Where the statement about liveness begins, given where its marker is. Nothing if the marker's
/// words are just variables, as in `x := live - out`.
std::optional<std::size_t> startOfLiveness(const Tokens& tokens, std::size_t at, Marker marker) {
  const Token& after = tokens.peek(at + marker.length);
  if (after.is(":")) {
    while (at > 0 && tokens.peek(at - 1).isAny("( [ {")) --at;
    return at;
  }
  const auto isListed = [](const Token& t) { return t.isName() || t.isAny(kDecoration); };
  if (!std::ranges::all_of(tokens.rest().subspan(at + marker.length), isListed))
    return std::nullopt;
  if (marker.length == 1 && after.is("=") && !tokens.contains("{")) return std::nullopt;

  // Go back over the names, and over any closed brackets around them, to an open bracket.
  std::size_t start = at;
  for (int closed = 0; start > 0; --start) {
    const Token& before = tokens.peek(start - 1);
    if (before.is("return") && start == 1) break;
    if (!isListed(before) || before.is("=")) return std::nullopt;
    if (before.isAny(") ] }")) ++closed;
    if (before.isAny("( [ {") && --closed < 0) {
      --start;
      break;
    }
  }
  const bool hasSet = std::ranges::count_if(tokens.rest().subspan(start), &Token::isName) >
                      (marker.length == 1 ? 1 : 0);
  return hasSet ? std::optional(start) : std::nullopt;
}

void readLiveSets(Tokens tokens, Marker marker, Listing& listing) {
  while (!tokens.atEnd()) {
    if (const std::optional<Marker> next = markerAt(tokens, 0)) {
      marker = *next;
      tokens.skip(marker.length);
    } else if (!tokens.accept(kDecoration) && !tokens.accept("and are is none")) {
      const ir::VarId var = listing.variable(tokens.expectName("a variable"));
      (marker.isOut ? listing.declared.liveOut : listing.declared.liveIn).push_back(var);
    }
  }
}

void readLiveness(Tokens& tokens, Listing& listing) {
  for (std::size_t at = 0; at < tokens.rest().size(); ++at) {
    const std::optional<Marker> marker = markerAt(tokens, at);
    if (!marker) continue;
    if (const std::optional<std::size_t> start = startOfLiveness(tokens, at, *marker)) {
      readLiveSets(Tokens(tokens.rest().subspan(*start)), *marker, listing);
      tokens.truncate(*start);
    }
    return;
  }
}

/// Adds the registers that follow the last of `names`, up to `last`: the rest of `r1..r8`.
void extendRange(std::vector<Name>& names, const Token& last) {
  const std::string first = names.back().text;
  const std::string prefix = first.substr(0, first.find_last_not_of("0123456789") + 1);
  const auto from = parseInteger(first.substr(prefix.size()));
  const auto to =
      last.text.starts_with(prefix) ? parseInteger(last.text.substr(prefix.size())) : std::nullopt;
  if (!from || !to || *from >= *to || *to - *from >= limits::kRegisters)
    throw InputError(spanning(names.back().span, last.span), "expected a range such as r1..r8");
  for (std::int64_t step = 1; step <= *to - *from; ++step)
    names.push_back({fmt::format("{}{}", prefix, *from + step), last.span});
}

std::vector<Name> readRegisterNames(Tokens& tokens) {
  std::vector<Name> names;
  while (!tokens.atEnd()) {
    if (tokens.accept(kDecoration) || tokens.accept("none")) continue;
    if (!names.empty() && tokens.accept(".. -")) {
      tokens.accept(",");
      extendRange(names, tokens.expectName("the last register of the range"));
    } else {
      const Token name = tokens.expectName("the name of a register");
      names.push_back({std::string(name.text), name.span});
    }
    refuseAbove(limits::kRegisters, std::ssize(names), "registers", names.back().span);
  }
  return names;
}

void readRegisters(Tokens& tokens, Declarations& declared) {
  const SourceSpan span = tokens.take().span;
  if (declared.k) throw InputError(span, "the registers are declared twice");
  tokens.expect(":");
  if (tokens.peek().isNumber()) {
    const Token count = tokens.take();
    declared.k = checkedK(integerFrom(count), count.span);
    tokens.expectEnd();
  } else {
    declared.registers = readRegisterNames(tokens);
    declared.k = checkedK(std::ssize(declared.registers), span);
  }
}

/// How many tokens say `caller-saved:` or `callee-saved:`, or else 0.
std::size_t savedHeadingLength(const Tokens& tokens) {
  std::size_t length = 1;
  if (tokens.peek().isAny("caller callee")) {
    if (tokens.peek(length).is("-")) ++length;
    if (!tokens.peek(length++).isAny("saved save saves")) return 0;
  } else if (!tokens.peek().isAny(kCallerSaved) && !tokens.peek().isAny(kCalleeSaved)) {
    return 0;
  }
  if (tokens.peek(length).is("registers")) ++length;
  return tokens.peek(length).is(":") ? length + 1 : 0;
}

void readSaved(Tokens& tokens, Declarations& declared) {
  const bool byCaller = lowerCase(tokens.peek().text).starts_with("caller");
  std::optional<std::vector<Name>>& saved = byCaller ? declared.callerSaved : declared.calleeSaved;
  if (saved) throw InputError(tokens.peek().span, "these registers are declared twice");
  tokens.skip(savedHeadingLength(tokens));
  saved = readRegisterNames(tokens);
}

/// How many tokens say `memory-registers:` or `memory registers:`, or else 0.
std::size_t memoryHeadingLength(const Tokens& tokens) {
  const std::size_t second = tokens.peek(1).is("-") ? 2 : 1;
  const bool found = tokens.peek().is("memory") &&
                     tokens.peek(second).isAny("register registers") &&
                     tokens.peek(second + 1).is(":");
  return found ? second + 2 : 0;
}

void readMemoryRegisters(Tokens& tokens, Declarations& declared) {
  if (!declared.memoryRegisters.empty())
    throw InputError(tokens.peek().span, "the memory registers are declared twice");
  tokens.skip(memoryHeadingLength(tokens));
  declared.memoryRegisters = readRegisterNames(tokens);
}

void readConstants(Tokens& tokens, Listing& listing) {
  tokens.take();
  do {
    const Token name = tokens.expectName("the name of a constant");
    if (!tokens.accept(kArrows)) tokens.failExpecting("'='");
    const SourceSpan span = tokens.peek().span;
    const ir::Operand value = Expressions(tokens, listing).atom();
    if (value.isVar()) throw InputError(span, "a constant's value must be an integer");
    listing.defineConstant(name, value.value);
  } while (tokens.accept(","));
  tokens.expectEnd();
}

}  // namespace

bool beginsDeclaration(const Token& word) {
  return word.is("registers") || word.isAny(kLiveIn) || word.isAny(kLiveOut) ||
         word.isAny(kCallerSaved) || word.isAny(kCalleeSaved);
}

void readDeclaration(Tokens& tokens, Listing& listing) {
  if (tokens.peek().is("registers") && tokens.peek(1).is(":"))
    readRegisters(tokens, listing.declared);
  else if (savedHeadingLength(tokens) > 0)
    readSaved(tokens, listing.declared);
  else if (memoryHeadingLength(tokens) > 0)
    readMemoryRegisters(tokens, listing.declared);
  else if (declaresPairs(tokens))
    readPairs(tokens, listing);
  else if (tokens.peek().is("const") && tokens.peek(1).isName())
    readConstants(tokens, listing);
  else
    readLiveness(tokens, listing);
}

}  // namespace spillway::front::textbook
