#include "views/scenes/teach/crossroads.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

#include "core/base/text.h"

namespace spillway::scenes {
namespace {

using enum ChoiceKind;

Stage stageOf(ChoiceKind kind) {
  return kind == Issue                   ? Stage::Schedule
         : kind == Move || kind == Break ? Stage::Shuffle
                                         : Stage::Allocate;
}

bool isChosen(std::string_view kind) {
  constexpr std::array<std::string_view, 11> kKinds = {
      "simplify", "coalesce", "park",  "constrain", "freeze", "potential-spill",
      "select",   "issue",    "hoist", "move",      "break"};
  return std::ranges::count(kKinds, kind) > 0;
}

/// Splits an answer into words, and says whether a sign of assignment stood between them.
bool split(std::string text, std::vector<std::string>& words) {
  bool assigns = false;
  for (const std::string_view sign : {":=", "<-", "←", "="}) {
    const std::size_t at = text.find(sign);
    if (at == std::string::npos) continue;
    text.replace(at, sign.size(), 1, ' ');
    assigns = true;
  }
  // A merged node answers to the first of its names.
  for (const std::string_view word : splitWords(text, " \t\r\n,;"))
    words.emplace_back(word.substr(0, word.find("·", 1)));
  return assigns;
}

}  // namespace

std::vector<Turn> turnsOf(const play::Run& run, Stage stage) {
  if (whyIdle(run.unit(), stage)) return {};
  std::vector<int> decisions;
  for (int i = 0; i < std::ssize(run.decisions); ++i)
    if (stageOf(run.decisions[i].options[0].kind) == stage) decisions.push_back(i);
  if (decisions.empty()) return {};

  std::vector<const regalloc::Event*> events;
  for (const regalloc::Round& round : run.unit().history.rounds)
    for (const regalloc::Event& event : round.colouring.events) events.push_back(&event);

  // From the last, because a pass that had to start again leaves decisions with no steps.
  const Layouts none;
  const std::unique_ptr<Scene> scene = makeScene(stage, run.unit(), none);
  std::vector<Turn> turns;
  for (int step = scene->stepCount() - 1; step > 0; --step) {
    const std::string_view kind = scene->kindOf(step);
    const auto* what = kind == "spill" ? &events[step]->what : nullptr;
    const auto* actual = std::get_if<regalloc::ActualSpill>(what);
    if (kind == "stall" || (actual != nullptr && actual->tried)) turns.push_back({step});
    if (!isChosen(kind) && std::get_if<regalloc::RivalStep>(what) == nullptr) continue;
    if (decisions.empty()) throw InternalError("a step was chosen without a decision");
    turns.push_back({step, decisions.back()});
    decisions.pop_back();
  }
  std::ranges::reverse(turns);
  return turns;
}

int stepOf(const play::Run& run, Stage stage, int decision) {
  const std::vector<Turn> turns = turnsOf(run, stage);
  const auto turn = std::ranges::find(turns, decision, &Turn::decision);
  if (turn == turns.end())
    throw InputError({}, "K is too small for the schedule that follows from it");
  return turn->step;
}

std::shared_ptr<const Crossroads> Crossroads::at(play::SharedRun run, Stage stage, Turn turn) {
  const auto make = stage == Stage::Allocate   ? allocationCrossroads
                    : stage == Stage::Schedule ? scheduleCrossroads
                                               : shuffleCrossroads;
  return make(std::move(run), turn);
}

Crossroads::Crossroads(play::SharedRun run, Turn turn) : run_(std::move(run)), turn_(turn) {
  if (turn.decision >= 0) choices_ = run_->decisions[turn.decision].options;
}

std::vector<Crossroads::Offer> Crossroads::offers() const {
  std::vector<Offer> offers;
  std::set<std::string> seen;
  for (std::size_t i = 0; i < choices_.size(); ++i)
    if (std::string words = spell(choices_[i]); seen.insert(words).second)
      offers.push_back({std::move(words), detailOf(i), i});
  return offers;
}

std::size_t Crossroads::taken() const {
  return turn_.decision < 0 ? 0 : run_->decisions[turn_.decision].taken;
}

std::string Crossroads::spell(const Choice& choice) const {
  return teach::spell(teach::stepOf(choice));
}

Reply Crossroads::consider(std::string_view answer) const {
  for (std::size_t i = 0; i < choices_.size(); ++i)
    if (spell(choices_[i]) == answer) return {.verdict = Reply::Verdict::Legal, .option = i};

  std::vector<std::string> words;
  const bool assigns = split(std::string(answer), words);
  if (!words.empty()) complete(words, assigns);
  constexpr std::array kKinds = {Simplify, Coalesce, Test,  Freeze, Spill,
                                 Select,   Move,     Break, Issue};
  const auto kind = std::ranges::find(kKinds, words.empty() ? "" : lowerCase(words[0]), verbOf);
  if (kind == kKinds.end() || stageOf(*kind) != stageOf(choices_[0].kind) ||
      words.size() != (*kind == Coalesce || *kind == Test || *kind == Select ? 3U : 2U) ||
      std::ranges::count(words, "?") > 0)
    return Reply::unclear(fmt::format("That is not a step. Write it like “{}”.", prompt().example));

  const teach::Step step{*kind, {words.begin() + 1, words.end()}};
  for (std::size_t i = 0; i < choices_.size(); ++i)
    if (isChoice(choices_[i], step.kind, step.names))
      return {.verdict = Reply::Verdict::Legal, .option = i};
  return refuse(step);
}

std::vector<teach::Step> Crossroads::stepsSoFar() const {
  std::vector<teach::Step> steps;
  for (const Turn turn : turnsOf(*run_, stageOf(choices_[0].kind))) {
    if (turn.step >= turn_.step || turn.decision < 0) continue;
    const Decision& decision = run_->decisions[turn.decision];
    steps.push_back(teach::stepOf(decision.options[decision.taken]));
  }
  return steps;
}

// A test that fails changes no node, so the step that follows it is legal here already.
std::size_t Crossroads::best() const {
  if (!isTest()) return 0;
  const auto isStep = [](const Choice& choice) { return choice.kind != Test; };
  auto found = choices_.end();
  for (const Decision& later : std::span(run_->decisions).subspan(turn_.decision)) {
    if (!isStep(later.options[0])) continue;
    const teach::Step step = teach::stepOf(later.options[0]);
    found = std::ranges::find_if(
        choices_, [&](const Choice& choice) { return isChoice(choice, step.kind, step.names); });
    break;
  }
  if (found == choices_.end()) found = std::ranges::find_if(choices_, isStep);
  return found == choices_.end() ? 0 : found - choices_.begin();
}

}  // namespace spillway::scenes
