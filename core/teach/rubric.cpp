#include "core/teach/rubric.h"

#include <fmt/ranges.h>

#include "core/base/lines.h"

namespace spillway::teach {
namespace {

constexpr std::string_view kTopicMark = "// spillway exercise:";
constexpr std::string_view kWeightsMark = "// spillway weights:";
constexpr std::string_view kLenientMark = "// spillway lenient:";
constexpr std::string_view kConventionsMark = "// spillway conventions:";
constexpr std::string_view kProblemMark = "// spillway problem:";
constexpr std::string_view kTileMark = "// spillway tile:";
constexpr int kMostWeight = 100;

/// The rest of the last line that has the mark.
std::string_view after(std::string_view mark, std::string_view text) {
  const std::size_t at = text.rfind(mark);
  if (at == std::string_view::npos) return {};
  text.remove_prefix(at + mark.size());
  return takeLine(text);
}

}  // namespace

std::span<const std::string_view> ruleNames() {
  static constexpr std::array<std::string_view, 5> kNames = {"order", "steps", "spills", "spelling",
                                                             "guessing"};
  return kNames;
}

int Rubric::weightOf(std::string_view part) const {
  const auto found = weights.find(part);
  return found == weights.end() ? 1 : found->second;
}

Rubric readRubric(std::string_view weights, std::string_view lenient) {
  Rubric rubric;
  const std::vector<std::string_view> words = splitWords(weights, " \t,;=:");
  for (std::size_t i = 0; i < words.size(); i += 2) {
    const std::int64_t weight = i + 1 < words.size() ? parseInteger(words[i + 1]).value_or(-1) : -1;
    if (weight < 0 || weight > kMostWeight)
      throw UsageError(
          fmt::format("the weights \"{}\" should look like \"coalesce=2,select=1\", with whole "
                      "numbers up to {}",
                      fmt::join(splitWords(weights), " "), kMostWeight));
    if (std::ranges::none_of(kTopics, [&](Topic topic) {
          return std::ranges::count(topic->parts, lowerCase(words[i])) > 0;
        }))
      throw UsageError(fmt::format(
          "no topic has a part \"{}\" to weight: `spillway exercise --list` shows them", words[i]));
    if (!rubric.weights.emplace(lowerCase(words[i]), static_cast<int>(weight)).second)
      throw UsageError(fmt::format("the weight of {} is given twice", words[i]));
  }
  const std::span<const std::string_view> names = ruleNames();
  for (const std::string_view word : splitWords(lenient, " \t,;")) {
    const std::string name = lowerCase(word);
    if (name != "all" && std::ranges::count(names, name) == 0)
      throw UsageError(fmt::format("there is no rule \"{}\" to be lenient on; there are {}, or all",
                                   word, fmt::join(names, ", ")));
    for (std::size_t i = 0; i < names.size(); ++i)
      if (name == "all" || name == names[i]) rubric.waived.insert(static_cast<Rule>(i));
  }
  return rubric;
}

std::string spellWeights(const Rubric& rubric) {
  std::string text;
  for (const auto& [part, weight] : rubric.weights)
    text += fmt::format("{}{}={}", text.empty() ? "" : ",", part, weight);
  return text;
}

std::string spellLeniency(const Rubric& rubric) {
  std::string text;
  for (const Rule rule : rubric.waived)
    text.append(text.empty() ? "" : ",") += ruleNames()[static_cast<std::size_t>(rule)];
  return text;
}

void requireFits(const Rubric& rubric, Topic topic) {
  const TopicInfo& info = *topic;
  for (const auto& [part, weight] : rubric.weights)
    if (std::ranges::count(info.parts, part) == 0)
      throw UsageError(fmt::format("{} has no part \"{}\" to weight; it has {}", info.name, part,
                                   fmt::join(info.parts, ", ")));
  if (std::ranges::all_of(info.parts, [&](auto part) { return rubric.weightOf(part) == 0; }))
    throw UsageError("at least one part must have a weight above 0");
}

Rubric amended(const std::optional<Rubric>& rubric, const Rubric& changes) {
  Rubric result = rubric.value_or(Rubric());
  for (const auto& [part, weight] : changes.weights) result.weights[part] = weight;
  result.waived.insert(changes.waived.begin(), changes.waived.end());
  result.asksForSteps = result.asksForSteps || changes.asksForSteps;
  return result;
}

std::string inOneLine(std::string_view problem) {
  std::vector<std::string_view> lines;
  for (const std::string_view line : splitWords(problem, "\r\n"))
    if (const auto code = trimmed(line.substr(0, std::min(line.find('#'), line.find("//"))));
        !code.empty())
      lines.push_back(code);
  return fmt::to_string(fmt::join(lines, "; "));
}

std::string trailerOf(Topic topic, const Rubric& rubric) {
  std::string text = fmt::format("{} {}\n", kTopicMark, topic->name);
  if (!rubric.weights.empty()) text += fmt::format("{} {}\n", kWeightsMark, spellWeights(rubric));
  if (!rubric.waived.empty()) text += fmt::format("{} {}\n", kLenientMark, spellLeniency(rubric));
  if (const std::string chosen = spell(rubric.conventions); !chosen.empty())
    text += fmt::format("{} {}\n", kConventionsMark, chosen);
  if (!rubric.conventions.problem.empty())
    text += fmt::format("{} {}\n", kProblemMark, inOneLine(rubric.conventions.problem));
  for (const std::string_view line : splitWords(rubric.conventions.tiles, "\r\n"))
    text += fmt::format("{} {}\n", kTileMark, line);
  return text;
}

std::optional<Topic> topicOf(std::string_view text) {
  const std::vector<std::string_view> words = splitWords(after(kTopicMark, text), " \t,");
  return words.empty() ? std::nullopt : topicNamed(words[0]);
}

std::optional<Rubric> rubricOf(std::string_view text) {
  const std::optional<Topic> topic = topicOf(text);
  if (!topic) return std::nullopt;
  try {
    Rubric rubric = readRubric(after(kWeightsMark, text), after(kLenientMark, text));
    requireFits(rubric, *topic);
    rubric.asksForSteps = true;
    readConventions(after(kConventionsMark, text), rubric.conventions);
    rubric.conventions.problem = trimmed(after(kProblemMark, text));
    for (std::string_view rest = text; !rest.empty();)
      if (const std::string_view line = takeLine(rest); line.starts_with(kTileMark))
        rubric.conventions.tiles.append(trimmed(line.substr(kTileMark.size()))) += '\n';
    return rubric;
  } catch (const UsageError& error) {
    const auto line = std::ranges::count(text.substr(0, text.rfind(kTopicMark)), '\n') + 1;
    throw InputError({static_cast<int>(line), 1},
                     fmt::format("in the rubric that follows, {}", error.what()));
  }
}

}  // namespace spillway::teach
