#include "views/scenes/teach/quiz.h"

#include <fmt/ranges.h>

#include "core/base/text.h"

namespace spillway::scenes {
namespace {

constexpr std::size_t kMostButtons = 18;
constexpr const char* kNone = "none";

}  // namespace

Prompt SetQuestion::prompt() const {
  Prompt prompt = asked;
  if (!prompt.wantsSet) return prompt;
  prompt.verbs.push_back({"None", kNone});
  if (vocabulary->size() > kMostButtons) return prompt;
  for (const auto& [name, subject] : *vocabulary) prompt.names.push_back(name);
  std::ranges::stable_sort(prompt.names, naturalLess);
  return prompt;
}

Reply SetQuestion::consider(std::string_view answer) const {
  const auto unclear = [&](const std::string& why) {
    return Reply::unclear(fmt::format("{} Write the answer like “{}”.", why, asked.example));
  };
  if (splitWords(answer).empty()) return unclear("There is no answer yet.");

  std::vector<std::pair<std::string, std::string>> given;
  std::string kind;
  for (const std::string& item : read ? read(answer) : std::vector<std::string>())
    given.emplace_back("", item);
  for (const std::string_view word : splitWords(read ? "" : answer, " \t\r\n,;{}")) {
    const std::string lower = lowerCase(word);
    const std::string name = vocabulary->contains(std::string(word)) ? std::string(word) : lower;
    if (kinds.contains(lower))
      kind = kinds.at(lower);
    else if (vocabulary->contains(name) && kind.empty() && !kinds.empty())
      return unclear(fmt::format("Of which kind is {}?", name));
    else if (vocabulary->contains(name))
      given.emplace_back(kind, name);
    else if (lower != kNone && word != "∅")
      return unclear(fmt::format("“{}” means nothing here.", word));
  }
  if (!asked.wantsSet && given.size() != 1) return unclear("It takes one word.");

  Items missing = required;
  for (const auto& [ofKind, name] : given) {
    const std::string item = ofKind.empty() ? name : fmt::format("{} {}", ofKind, name);
    missing.erase(item);
    if (required.contains(item) || allowed.contains(item)) continue;
    Cues cues = asked.cues;
    if (vocabulary->contains(name) && vocabulary->at(name))
      cues.against.push_back(vocabulary->at(name));
    return Reply::illegal(whyNot(ofKind, name), std::move(cues));
  }
  if (missing.empty()) return {Reply::Verdict::Legal};
  return Reply::illegal(given.empty() ? "There is at least one."
                                      : fmt::format("All of that is true, but {} missing.",
                                                    missing.size() == 1 ? "one is" : "some are"));
}

std::string SetQuestion::solution() const {
  return required.empty() ? kNone : fmt::to_string(fmt::join(required, ", "));
}

std::string SetQuestion::wordsFor(figure::Subject subject) const {
  for (const auto& [name, itsSubject] : *vocabulary)
    if (subject && subject == itsSubject) return name;
  return "";
}

}  // namespace spillway::scenes
