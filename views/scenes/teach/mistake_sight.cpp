#include "views/scenes/teach/mistake_sight.h"

#include <fmt/ranges.h>

#include "views/scenes/stages.h"
#include "views/scenes/teach/marking_feedback.h"
#include "views/scenes/teach/practice.h"

namespace spillway::scenes {
namespace {

std::string asTyped(const teach::Step& step) {
  return fmt::format("{} {}", verbOf(step.kind), fmt::join(step.names, " "));
}

}  // namespace

MistakeSight sightOf(const teach::Marking& marking, const teach::Marks& marks,
                     const std::stop_token& stop) {
  using Kind = teach::Finding::Kind;
  MistakeSight sight{
      play::survey(marking.input, teach::optionsFor(marks.topic, marking.options), {}, stop),
      stageOf(marks.topic), std::numeric_limits<int>::max()};
  if (marks.findings.empty()) {
    sight.sentence = "There is no mistake. The picture is of the key's answer.";
    return sight;
  }
  const teach::Finding& first = marks.findings[0];
  sight.sentence = inWords(first);
  if (first.kind != Kind::Illegal && first.kind != Kind::Unfinished) {
    sight.selection = {.line = first.line, .name = first.names.empty() ? "" : first.names[0]};
    sight.sentence += " The picture is of the key's answer.";
    return sight;
  }

  Practice game(marks.topic, sight.run, Practice::Mode::Make, stop);
  int played = 0;
  for (const teach::Step& step : first.before) {
    // Practice takes for granted what needs no thought, such as the simplify after a freeze.
    if (game.question() == nullptr) break;
    const int answered = game.answered();
    game.answer(asTyped(step), stop);
    const bool isImplied = played > 0 && first.before[played - 1].names == step.names;
    if (game.answered() == answered && !isImplied) break;
    ++played;
  }
  const bool isThere = played == std::ssize(first.before) && game.question() != nullptr;
  if (isThere && first.kind == Kind::Illegal) {
    Practice tried = game;
    tried.answer(asTyped(first.step), stop);
    if (tried.answered() == game.answered()) sight.cues = tried.remark().cues;
  }
  if (!sight.cues) sight.cues = Cues();
  if (played < std::ssize(first.before))
    sight.sentence +=
        fmt::format(" The picture follows only the answer's first {}.", counted(played, "step"));
  sight.run = game.run();
  sight.step = game.step();
  return sight;
}

}  // namespace spillway::scenes
