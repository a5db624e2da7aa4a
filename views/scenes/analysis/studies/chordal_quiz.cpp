// Practice on chordal allocation: which node is picked, and which register it gets.
#include <fmt/format.h>

#include "core/regalloc/rivals/events.h"
#include "views/scenes/analysis/studies/studies.h"
#include "views/scenes/stages.h"

namespace spillway::scenes::worked {

Quiz quizOnChordal(const Showing& showing) {
  using namespace regalloc::rivals;
  const std::unique_ptr<Scene> scene = showing.scene(&kChordalStage);
  Quiz quiz;
  for (int step = -1; const regalloc::Round& round : showing.unit.history.rounds) {
    const regalloc::Problem& problem = round.problem;
    const auto nodes = std::make_shared<SetQuestion::Vocabulary>();
    const auto registers = std::make_shared<SetQuestion::Vocabulary>();
    for (const regalloc::NodeId id : problem.nodes.ids())
      (problem.isPrecoloured(id) ? *registers : *nodes)[problem.nodes[id].name] = {
          Subject::Kind::Value, problem.nodes[id].reg.index};
    for (const regalloc::Event& event : round.colouring.events) {
      ++step;
      const auto* picked = eventIn<Picked>(event);
      const auto* given = eventIn<Given>(event);
      if (quiz.size() == kLongestQuiz ||
          (picked == nullptr && (given == nullptr || given->why != Given::Why::Lowest)))
        continue;
      const Step told = scene->seek(step);
      if (given != nullptr && !registers->contains(told.reg)) continue;  // A pair.
      const std::string rule =
          picked != nullptr ? "The next is a node with most neighbours that are picked already."
                            : "It is the lowest register that no neighbour has.";
      SetQuestion question;
      question.before = step - 1;
      question.vocabulary = picked != nullptr ? nodes : registers;
      question.asked = {
          .question =
              picked != nullptr
                  ? "Which node is picked next? On a tie, take the first by name."
                  : fmt::format("Which register does {} get?", problem.nodes[given->node].name),
          .example = question.vocabulary->begin()->first,
          .wantsSet = true};
      question.required = {picked != nullptr ? problem.nodes[picked->node].name : told.reg};
      question.whyNot = [rule](const std::string&, const std::string& item) {
        return fmt::format("Not {}. {}", item, rule);
      };
      question.advice = {
          {rule},
          {picked != nullptr ? fmt::format("The greatest weight is now {}.", picked->earlier.size())
                             : "Look at the colours of its neighbours."}};
      question.explanation = told.text;
      quiz.push_back(std::make_shared<const SetQuestion>(std::move(question)));
    }
  }
  return quiz;
}

}  // namespace spillway::scenes::worked
