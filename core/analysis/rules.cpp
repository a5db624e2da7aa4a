#include "core/analysis/rules.h"

#include <fmt/ranges.h>

#include <map>

#include "core/base/lines.h"
#include "core/base/pattern.h"
#include "core/base/text.h"

namespace spillway::analysis {
namespace {

using Form = SetTerm::Form;
using Names = std::initializer_list<std::string_view>;

constexpr std::size_t kMostBytes = 10'000;
constexpr std::array<std::string_view, 3> kFactNames = {"variables", "definitions", "expressions"};

struct NamedSet {
  std::string_view name;
  Form form;
  std::optional<FactKind> kind;
};
constexpr auto kSets = std::to_array<NamedSet>({
    {"none", Form::None},
    {"all", Form::All},
    {"inputs", Form::Inputs, FactKind::Variables},
    {"live-out", Form::LiveOut, FactKind::Variables},
    {"read", Form::Read, FactKind::Variables},
    {"written", Form::Written, FactKind::Variables},
    {"this-definition", Form::ThisDefinition, FactKind::Definitions},
    {"pseudo-definitions", Form::PseudoDefinitions, FactKind::Definitions},
    {"definitions-of", Form::DefinitionsOf, FactKind::Definitions},
    {"computed", Form::Computed, FactKind::Expressions},
    {"loads", Form::Loads, FactKind::Expressions},
    {"expressions-using", Form::ExpressionsUsing, FactKind::Expressions},
});

/// Reads a part of one line.
class Scanner {
 public:
  Scanner(std::string_view line, int number, std::string_view part)
      : line_(line), rest_(part), number_(number) {}

  InputError error(const std::string& message) {
    atEnd();
    const auto before = line_.substr(0, rest_.data() - line_.data());
    return {{number_, codePointCount(before) + 1}, message};
  }
  bool atEnd() {
    rest_.remove_prefix(std::min(rest_.size(), rest_.find_first_not_of(" \t")));
    return rest_.empty();
  }
  void expectEnd() {
    if (!atEnd()) throw error(fmt::format("\"{}\" was not expected here", trimmed(rest_)));
  }
  std::string_view rest() const { return trimmed(rest_); }

  /// In any letter case. A word must end where a word does.
  bool accept(Names spellings) {
    atEnd();
    const auto isLetter = [](char c) { return std::isalpha(static_cast<unsigned char>(c)) != 0; };
    for (const std::string_view word : spellings) {
      std::string here = lowerCase(rest_.substr(0, word.size()));
      if (word.size() > 1)
        std::ranges::replace_if(here, [](char c) { return c == '_' || c == ' '; }, '-');
      const bool goesOn =
          isLetter(word.back()) && rest_.size() > word.size() && isLetter(rest_[word.size()]);
      if (here != word || goesOn) continue;
      rest_.remove_prefix(word.size());
      return true;
    }
    return false;
  }

  /// Which of these comes next. The first spelling of each is its name.
  int oneOf(std::string_view what, std::initializer_list<Names> choices) {
    std::vector<std::string_view> names;
    for (const Names& spellings : choices) {
      if (accept(spellings)) return static_cast<int>(names.size());
      names.push_back(*spellings.begin());
    }
    throw error(fmt::format("{} is one of {}", what, fmt::join(names, ", ")));
  }

  /// `&` binds more tightly than `+` and `-`.
  SetTerm sum(FactKind kind, bool ofStatement, int depth = 0) {
    SetTerm left = product(kind, ofStatement, depth);
    for (bool adds = false; (adds = accept({"+", "∪", "|"})) || accept({"-", "−", "–", "\\"});)
      left = joined(adds ? Form::Union : Form::Difference, std::move(left),
                    product(kind, ofStatement, ++depth));
    return left;
  }

 private:
  static SetTerm joined(Form form, SetTerm left, SetTerm right) {
    SetTerm both{form, left.kind};
    both.operands.push_back(std::move(left));
    both.operands.push_back(std::move(right));
    return both;
  }

  SetTerm product(FactKind kind, bool ofStatement, int depth) {
    SetTerm left = named(kind, ofStatement, depth);
    while (accept({"&", "∩"}))
      left = joined(Form::Intersection, std::move(left), named(kind, ofStatement, ++depth));
    return left;
  }

  SetTerm inParentheses(FactKind kind, bool ofStatement, int depth) {
    if (!accept({"("})) throw error("a set of variables in parentheses is missing");
    SetTerm inner = sum(kind, ofStatement, depth + 1);
    if (!accept({")"})) throw error("a ) is missing");
    return inner;
  }

  SetTerm named(FactKind kind, bool ofStatement, int depth) {
    if (depth > limits::kNesting)
      throw error(fmt::format("a set may have at most {} operators", limits::kNesting));
    if (!atEnd() && rest_[0] == '(') return inParentheses(kind, ofStatement, depth);
    if (accept({"∅", "{}", "empty"})) return {Form::None, kind};
    for (Scanner start = *this; const NamedSet& set : kSets) {
      if (!accept({set.name})) continue;
      if (set.kind.value_or(kind) != kind)
        throw start.error(fmt::format("{} is a set of {}, where one of {} is needed", set.name,
                                      kFactNames.at(static_cast<int>(set.kind.value_or(kind))),
                                      kFactNames.at(static_cast<int>(kind))));
      if (set.form >= Form::Read && !ofStatement)
        throw start.error(fmt::format("the boundary has no statement, so nothing is {}", set.name));
      SetTerm term{set.form, kind};
      if (set.form == Form::DefinitionsOf || set.form == Form::ExpressionsUsing)
        term.operands.push_back(inParentheses(FactKind::Variables, ofStatement, depth));
      return term;
    }
    throw error(fmt::format("a set is needed here: one of {}",
                            fmt::join(mapped(kSets, &NamedSet::name), ", ")));
  }

  std::string_view line_;
  std::string_view rest_;
  int number_;
};

enum Key { Name, Facts, Direction, Meet, Boundary, Gen, Kill };
constexpr std::array kKeyNames = {"name", "facts", "direction", "meet", "boundary", "gen", "kill"};

struct Entry {
  Key key;
  StatementKind at;
  Scanner value;
  std::string_view text;
};

Entry entryOf(Scanner scanner) {
  const std::string_view text = scanner.rest();
  const auto key = static_cast<Key>(scanner.oneOf("the word before the colon", {{"name", "title"},
                                                                                {"facts"},
                                                                                {"direction"},
                                                                                {"meet", "join"},
                                                                                {"boundary"},
                                                                                {"gen"},
                                                                                {"kill"}}));
  int at = 0;
  if (key >= Gen && scanner.accept({"at"}))
    at = 1 + scanner.oneOf("a kind of statement", {{"assignment"},
                                                   {"copy"},
                                                   {"load"},
                                                   {"store"},
                                                   {"call"},
                                                   {"read"},
                                                   {"print"},
                                                   {"branch"},
                                                   {"return"}});
  if (!scanner.accept({":", "=", ","})) throw scanner.error("a colon is missing");
  return {key, static_cast<StatementKind>(at), scanner, text};
}

/// A first line that has no colon is a title.
std::vector<Entry> entriesOf(std::string_view text, std::string& title) {
  std::vector<Entry> entries;
  for (int number = 1; !text.empty(); ++number) {
    const std::string_view line = takeLine(text);
    const std::string_view code = line.substr(0, std::min(line.find('#'), line.find("//")));
    for (const std::string_view part : splitWords(code, ";")) {
      if (trimmed(part).empty()) continue;
      try {
        entries.push_back(entryOf({line, number, part}));
      } catch (const InputError&) {
        if (!entries.empty() || !title.empty() || part.find_first_of(":=") != std::string::npos)
          throw;
        title = trimmed(part);
      }
    }
  }
  return entries;
}

}  // namespace

Rules readRules(std::string_view text) {
  if (text.size() > kMostBytes)
    throw InputError({1, 1}, fmt::format("a problem may have at most {} bytes", kMostBytes));
  Rules rules;
  const std::string spaced = Pattern(R"(\h)").replace(text, " ");
  std::vector<Entry> entries = entriesOf(spaced, rules.name);
  for (const Key key : {Facts, Direction, Meet, Gen})
    if (std::ranges::count(entries, key, &Entry::key) == 0)
      throw InputError({1, 1},
                       fmt::format("the problem has no line \"{}: ...\"", kKeyNames.at(key)));
  // The kind of fact must be known before any set is read.
  std::ranges::stable_partition(entries, [](const Entry& entry) { return entry.key == Facts; });

  std::array<bool, kKeyNames.size()> seen{};
  for (auto& [key, at, value, typed] : entries) {
    if (key < Gen && std::exchange(seen.at(key), true))
      throw value.error(fmt::format("{} is given twice", kKeyNames.at(key)));
    switch (key) {
      case Name: rules.name = value.rest(); continue;
      case Facts:
        rules.facts = static_cast<FactKind>(
            value.oneOf("facts", {{kFactNames[0]}, {kFactNames[1]}, {kFactNames[2]}}));
        rules.boundary.kind = rules.facts;
        break;
      case Direction:
        rules.direction = static_cast<flow::Direction>(
            value.oneOf("direction", {{"forward", "forwards"}, {"backward", "backwards"}}));
        break;
      case Meet:
        rules.isMust =
            value.oneOf("meet", {{"union", "may", "∪"}, {"intersection", "must", "∩"}}) == 1;
        break;
      case Boundary: rules.boundary = value.sum(rules.facts, false); break;
      case Gen:
      case Kill:
        rules.rules.push_back({key == Kill, at, value.sum(rules.facts, true), std::string(typed)});
    }
    value.expectEnd();
  }
  if (rules.name.empty()) rules.name = "Dataflow";
  return rules;
}

}  // namespace spillway::analysis
