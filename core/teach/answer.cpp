#include "core/teach/answer.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

#include "core/base/lines.h"
#include "core/base/text.h"
#include "core/front/bril/located_json.h"

namespace spillway::teach {
namespace {

constexpr std::size_t kMostWords = 200'000;
constexpr std::size_t kMostBytes = std::size_t{4} << 20;

// What separates words, longest first, and the sign that each stands for.
constexpr std::array<std::pair<std::string_view, std::string_view>, 41> kSeparators = {{
    {"-->", "->"}, {"<->", "--"},  {":=", "="},    {"<-", "="},    {"←", "="},     {"->", "->"},
    {"=>", "->"},  {"→", "->"},    {"⇒", "->"},    {"--", "--"},   {"—", "--"},    {"–", "--"},
    {"−", "--"},   {"↔", "--"},    {"-", "--"},    {"=", "="},     {":", ":"},     {"(", "("},
    {")", ""},     {"[", ""},      {"]", ""},      {"{", ""},      {"}", ""},      {",", ""},
    {";", ""},     {"\"", ""},     {"“", ""},      {"”", ""},      {"`", ""},      {"|", ""},
    {"*", ""},     {"•", ""},      {"∅", ""},      {" ", ""},      {"\t", ""},     {"\r", ""},
    {"\f", ""},    {"\u00a0", ""}, {"\u202f", ""}, {"\u200b", ""}, {"\ufeff", ""},
}};

Line wordsOf(std::string_view text, int number) {
  Line line;
  std::string sign;
  int depth = 0;
  int column = 1;
  bool inWord = false;
  for (std::size_t at = 0; at < text.size() && line.size() <= kMostWords;) {
    const std::string_view rest = text.substr(at);
    if (rest.starts_with('#') || rest.starts_with("//")) break;
    const auto separator = std::ranges::find_if(kSeparators, [&](const auto& entry) {
      return rest[0] == entry.first[0] && rest.starts_with(entry.first);
    });
    // A dot is part of a name, as in `t.1`, unless it ends a number or a word.
    const bool stop = rest[0] == '.' && (!inWord || line.back().number() || rest.size() == 1 ||
                                         std::isspace(static_cast<unsigned char>(rest[1])) != 0);
    const bool separates = stop || separator != kSeparators.end();
    const std::string_view piece = rest.substr(0, separates && !stop ? separator->first.size() : 1);
    if (!separates && !inWord)
      line.push_back({"", {number, column}, std::exchange(sign, ""), depth > 0});
    if (!separates) {
      line.back().text += piece;
      line.back().span.length += codePointCount(piece);
    } else if (!stop && !separator->second.empty() && sign != "=" &&
               (sign.empty() || piece != "(")) {
      sign = separator->second;
    }
    depth = std::max(0, depth + (piece == "(") - (piece == ")"));
    inWord = !separates;
    column += codePointCount(piece);
    at += piece.size();
  }
  if (line.size() > 1 && line[0].is({"step"}) && line[1].number()) line.erase(line.begin());
  return line;
}

bool isHeading(const Line& line) {
  return line[0].is({"name", "student", "id", "date", "answer", "answers", "homework", "exercise",
                     "problem", "step", "variable", "sep", "no", "title", "solution", "question",
                     "assignment", "sheet", "week"}) &&
         (line.size() == 1 || line[1].sign != "=");
}

std::optional<ChoiceKind> verbOf(const Word& word, Topic topic) {
  using enum ChoiceKind;
  if (word.is({"simplify", "remove", "push"})) return Simplify;
  if (word.is({"coalesce", "merge", "combine"})) return Coalesce;
  if (word.is({"test", "park", "constrain", "constrained"})) return Test;
  if (word.is({"freeze"})) return Freeze;
  if (word.is({"spill"})) return Spill;
  if (word.is({"select", "colour", "color", "assign", "pop"})) return Select;
  if (word.is({"move"}) && topic != Topic::Allocation) return Move;
  if (word.is({"break"})) return Break;
  if (word.is({"issue"})) return Issue;
  return std::nullopt;
}

bool meansMemory(const Word& word) { return word.is({"spill", "spilled", "memory", "mem"}); }

/// Adds the steps of one verb: `simplify a b` is two.
void addSteps(std::vector<Step>& steps, ChoiceKind kind, const Word& verb, Line operands,
              bool actual) {
  using enum ChoiceKind;
  const std::size_t needed = kind == Coalesce || kind == Test || kind == Select ? 2 : 1;
  if (static_cast<std::size_t>(std::ranges::count(operands, false, &Word::inParentheses)) >= needed)
    std::erase_if(operands, [](const Word& word) { return word.inParentheses; });
  for (std::size_t i = needed; i + 1 < operands.size(); ++i)
    if (operands[i].is({"in", "round"})) operands.resize(i);
  if (operands.size() > needed)
    std::erase_if(operands, [](const Word& word) {
      return word.is({"and", "&", "with", "into", "to", "gets", "node", "move", "line"});
    });
  if (kind == Move && operands.size() == 2 && operands[1].sign == "=") operands.pop_back();
  if (const std::size_t joint = operands.empty() ? 0 : operands[0].text.find('&');
      kind == Coalesce && operands.size() == 1 && joint != std::string::npos) {
    operands.push_back({operands[0].text.substr(joint + 1), operands[0].span});
    operands[0].text.resize(joint);
  }
  const std::size_t each = kind == Freeze && operands.size() == 2 ? 2 : needed;
  if (operands.empty() || operands.size() % each != 0)
    throw InputError(verb.span,
                     fmt::format("{} takes {}", lowerCase(verb.text),
                                 kind == Select ? "a node and its register, as in \"select a r1\""
                                 : needed == 2  ? "two nodes, as in \"coalesce c d\""
                                                : "a name"));
  for (std::size_t i = 0; i < operands.size(); i += each) {
    Step step{
        kind, {operands[i].text}, spanOf({i == 0 ? verb : operands[i], operands[i + each - 1]})};
    if (each == 2)
      step.names.push_back(kind == Select && meansMemory(operands[i + 1]) ? std::string(kSpilled)
                                                                          : operands[i + 1].text);
    if (kind == Spill && actual) step = {Select, {step.names[0], std::string(kSpilled)}, step.span};
    steps.push_back(std::move(step));
  }
}

/// `a = r1`, `a = r1; b = r2`, or for a pair `p = r2:r3`.
void addPlaces(std::vector<Step>& steps, Line line) {
  if (line.size() % 2 == 1) line = unnumbered(line, 2);
  if (line.size() == 3 && line[2].sign == ":") line.pop_back();
  if (line.size() % 2 == 1 || (line.size() > 2 && line[1].sign.empty()))
    throw InputError(spanOf(line),
                     "expected a step, such as \"simplify a\", or a place, such as \"a = r1\"");
  for (std::size_t i = 0; i < line.size(); i += 2)
    steps.push_back(
        {ChoiceKind::Select,
         {line[i].text, meansMemory(line[i + 1]) ? std::string(kSpilled) : line[i + 1].text},
         spanOf({line[i], line[i + 1]}),
         true});
}

}  // namespace

std::optional<int> Word::number() const {
  constexpr std::size_t kMostDigits = 9;
  if (text.size() > kMostDigits) return std::nullopt;
  return parseInteger(text);
}

bool Word::is(std::initializer_list<std::string_view> keywords) const {
  return std::ranges::count(keywords, lowerCase(text)) > 0;
}

std::vector<Line> linesOf(std::string_view text) {
  if (text.size() > kMostBytes)
    throw InputError({}, fmt::format("an answer may have at most {} MiB", kMostBytes >> 20));
  std::vector<Line> lines;
  std::size_t words = 0;
  for (int number = 1; !text.empty(); ++number) {
    Line line = wordsOf(takeLine(text), number);
    words += line.size();
    if (words > kMostWords)
      throw InputError({number, 1}, fmt::format("an answer may have at most {} words", kMostWords));
    const bool bare = line.empty() || (line.size() == 1 && line[0].number());
    if (!bare && !(lines.empty() && isHeading(line))) lines.push_back(std::move(line));
  }
  return lines;
}

Line unnumbered(Line line, std::size_t words) {
  if (line.size() > words && line[0].number()) line.erase(line.begin());
  return line;
}

SourceSpan spanOf(const Line& line) {
  const SourceSpan& first = line.front().span;
  const SourceSpan& last = line.back().span;
  return {first.line, first.column, last.column + last.length - first.column};
}

Topic guessTopic(const std::vector<Line>& lines) {
  for (const Line& numbered : lines) {
    const Line line = unnumbered(numbered);
    const bool namesALine =
        std::ranges::any_of(numbered, [](const Word& word) { return word.number().has_value(); });
    if (line[0].is({"in", "out", "live"}) && namesALine) return Topic::Liveness;
    if (line.size() > 1 && line[1].sign == "=") break;
    if (line[0].is({"issue"})) return Topic::Scheduling;
    if (line[0].is({"move", "break"})) return Topic::Shuffle;
    if (line.size() == 2 && line[1].sign == "--") return Topic::Interference;
    for (const Word& word : line) {
      if (word.is({"flow", "anti", "raw", "war", "waw"})) return Topic::Dependence;
      if (word.is({"basic", "derived", "neither"})) return Topic::Induction;
    }
  }
  return Topic::Allocation;
}

bool hasSteps(const std::vector<Line>& lines) {
  return std::ranges::any_of(lines, [](const Line& numbered) {
    const Line line = unnumbered(numbered);
    const std::optional<ChoiceKind> verb = verbOf(line[0], Topic::Allocation);
    return verb && *verb < ChoiceKind::Spill && line.size() > 1 && line[1].sign != "=";
  });
}

std::vector<Step> readSteps(const std::vector<Line>& lines, Topic topic) {
  const bool amongSteps = hasSteps(lines);
  std::vector<Step> steps;
  for (const Line& numbered : lines) {
    Line line = numbered;
    if (line.size() > 2 && line[0].is({"cycle"})) line.erase(line.begin());
    line = unnumbered(line);
    const bool assigns = line.size() > 1 && line[1].sign == "=";
    if (!assigns && line[0].is({"round", "wake", "stall", "nop", "build", "rewrite"})) continue;
    const bool qualified = line.size() > 2 && line[0].is({"potential", "actual"});
    const bool actual = qualified && line[0].is({"actual"});
    if (qualified) line.erase(line.begin());
    if (assigns || !verbOf(line[0], topic)) {
      if (topic == Topic::Scheduling)
        throw InputError(spanOf(line), "expected a step, such as \"issue 3\"");
      if (amongSteps && line.back().sign.empty())
        throw InputError(
            line[0].span,
            fmt::format("\"{}\" is not simplify, coalesce, freeze, spill or select", line[0].text));
      addPlaces(steps, numbered);
      continue;
    }
    for (auto verb = line.begin(); verb != line.end();) {
      const ChoiceKind kind = *verbOf(*verb, topic);
      // The verb and the words that are surely its operands. A select's register may be `spill`.
      const std::ptrdiff_t own = kind == ChoiceKind::Select ? 3 : 2;
      const auto next = std::find_if(
          verb + std::min(own, line.end() - verb), line.end(),
          [&](const Word& word) { return verbOf(word, topic) && !word.inParentheses; });
      addSteps(steps, kind, *verb, {verb + 1, next}, actual);
      verb = next;
    }
  }
  return steps;
}

std::vector<Step> readAssignmentJson(std::string_view text, const std::string& function) {
  using front::bril::Json;
  const Json whole = front::bril::parseJson(text, 2 * kMostWords);
  const Json* entry = &whole;
  if (const Json* functions = whole.find("functions")) {
    const auto found = std::ranges::find_if(functions->children, [&](const Json& each) {
      return each.find("name") == nullptr || each.find("name")->text == function;
    });
    if (found == functions->children.end())
      throw InputError(functions->span, fmt::format("there is no entry for {}", function));
    entry = &*found;
  }
  const Json* assignment = entry->find("assignment");
  const Json& places = assignment != nullptr ? *assignment : *entry;
  if (places.kind != Json::Kind::Object)
    throw InputError(places.span, "expected an assignment, such as {\"a\": \"r1\"}");

  std::vector<Step> steps;
  for (std::size_t i = 0; i + 1 < places.children.size(); i += 2) {
    const Json& name = places.children[i];
    const Json& place = places.children[i + 1];
    if (place.kind != Json::Kind::String && place.kind != Json::Kind::Number)
      throw InputError(place.span, "expected a register, or \"spill\"");
    const std::string home = meansMemory({.text = place.text})
                                 ? std::string(kSpilled)
                                 : place.text.substr(0, place.text.find(':'));
    steps.push_back({ChoiceKind::Select, {name.text, home}, name.span, true});
  }
  std::vector<Step> spills;
  std::set<std::string_view> inMemory;
  for (const char* list : {"spilled", "optimised_away"})
    if (const Json* names = entry->find(list))
      for (const Json& name : names->children)
        if (inMemory.insert(name.text).second)
          spills.push_back(
              {ChoiceKind::Select, {name.text, std::string(kSpilled)}, name.span, true});
  std::erase_if(steps, [&](const Step& step) { return inMemory.contains(step.names[0]); });
  steps.insert(steps.end(), spills.begin(), spills.end());
  return steps;
}

}  // namespace spillway::teach
