// Questions on the stages that have no free choices: the answer is a set of facts.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <set>

#include "views/scenes/teach/question.h"

namespace spillway::scenes {

/// An answer is right if it has all that is required, and nothing that is not true. Its items are
/// names, each after its kind if the question has kinds: "flow 3, anti 2".
struct SetQuestion final : Question {
  using Vocabulary = std::map<std::string, figure::Subject>;
  using Items = std::set<std::string>;

  int before = 0;
  Prompt asked;
  std::shared_ptr<const Vocabulary> vocabulary;
  std::map<std::string, std::string> kinds;  // By each word for them.
  std::function<std::vector<std::string>(std::string_view)>
      read;  // Where items are more than names.
  Items required;
  Items allowed;  // Besides those.
  std::function<std::string(const std::string& kind, const std::string& name)> whyNot;
  std::vector<Remark> advice;
  std::string explanation;  // Once it is answered.

  int stepBefore() const override { return before; }
  Prompt prompt() const override;
  Reply consider(std::string_view answer) const override;
  std::vector<Remark> hints() const override { return advice; }
  std::string solution() const override;
  std::string wordsFor(figure::Subject subject) const override;
};

/// They refer to the compilation. A stage's first step is shown as an example, and not asked.
using Quiz = std::vector<std::shared_ptr<const SetQuestion>>;
inline constexpr std::size_t kLongestQuiz = 200;

}  // namespace spillway::scenes
