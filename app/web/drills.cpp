#include "app/web/drills.h"

#include <fmt/format.h>

#include "app/workbench/sight.h"
#include "core/teach/play/fresh.h"
#include "views/scenes/teach/bill_figure.h"

namespace spillway::web {
namespace {

using scenes::Practice;
using workbench::Sight;

/// Returns the step's sentence.
std::string display(Panes& panes, const char* pane, const Sight& sight, bool mayBeMain = true) {
  const std::unique_ptr<scenes::Scene> scene = sight.showing->scene(sight.stage);
  const scenes::Step step = scene->seek(std::min(sight.step, scene->stepCount() - 1));
  if (mayBeMain || std::ranges::count(scene->views(), sight.view, &scenes::View::id) > 0)
    panes.draw(pane, [&](figure::Size room) { return sight.draw(*scene, room); });
  return step.text;
}

Json jsonOf(const scenes::Prompt& prompt, const scenes::Remark& remark) {
  Json verbs = Json::array();
  for (const auto& [label, words, operands] : prompt.verbs)
    verbs.push_back({{"label", label}, {"words", words}, {"operands", operands}});
  return {{"question", prompt.question},
          {"example", prompt.example},
          {"verbs", verbs},
          {"names", prompt.names},
          {"wantsSet", prompt.wantsSet},
          {"offers", Json::array()},
          {"remark", remark.text},
          {"tone", std::array{"plain", "right", "wrong"}.at(static_cast<int>(remark.tone))}};
}

const workbench::Showing& shownIn(const workbench::Session& session) {
  if (!session.isUpToDate()) throw UsageError("the source has to compile first");
  return *session.showing();
}

class Game : public Drill {
 public:
  Game(teach::Topic topic, const play::SharedRun& run, workbench::SharedShowing earlier,
       std::string title)
      : game_(topic, run, Practice::Mode::Make),
        showing_(std::move(earlier)),
        title_(std::move(title)) {}

  bool obey(const std::string& name, const Json& command) override {
    if (name == "undo" && game_.answered() > 0) game_.undo();
    if (game_.question() == nullptr) return true;
    if (name == "answer") game_.answer(command.at("text").get<std::string>());
    if (name == "hint") game_.hint();
    if (name == "giveUp") game_.giveUp();
    return true;
  }

  std::string wordsFor(figure::Subject subject) const override {
    return game_.question() != nullptr ? game_.question()->wordsFor(subject) : "";
  }

  Json show(Panes& panes) override {
    showing_ = workbench::showingOf(*game_.run(), showing_);
    Sight sight = workbench::sightOf(game_, showing_);
    display(panes, "main", sight);
    sight.view = sight.stage->exercise->views[1];
    display(panes, "beside", sight, false);
    const scenes::Question* question = game_.question();
    Json all = jsonOf(question != nullptr ? question->prompt() : scenes::Prompt{game_.summary()},
                      game_.remark());
    all.update({{"kind", "practice"},
                {"title", title_},
                {"status",
                 fmt::format("Score: {} of {}", game_.score().points(), game_.score().possible())},
                {"turn", game_.answered()},
                {"isAsking", question != nullptr}});
    return all;
  }

 private:
  Practice game_;
  workbench::SharedShowing showing_;
  std::string title_;
};

class WhatIf : public Drill {
 public:
  explicit WhatIf(workbench::Session& session)
      : session_(session),
        original_(workbench::surveyOf(shownIn(session), session.shownOptions())),
        choices_(*original_, {session.showing(), session.stage(), session.step(), session.view()}) {
    if (choices_.turns.empty()) throw UsageError(workbench::kNoChoices);
    goToChoice(choices_.nearest);
  }

  bool obey(const std::string& name, const Json& command) override {
    if (name == "answer") consider(command.at("text"));
    if (name == "next" || name == "back") move(name == "next" ? 1 : -1);
    if (name != "adopt" || !fork_.run) return true;
    pipeline::Options options = session_.shownOptions();
    options.choices = fork_.run->options.choices;
    session_.setOptions(std::move(options), choices_.sight.stage, fork_.sight.step);
    return false;
  }

  std::string wordsFor(figure::Subject subject) const override {
    return fork_.run ? "" : here_->wordsFor(subject);
  }

  Json show(Panes& panes) override {
    Json all = jsonOf(here_->prompt(), remark_);
    for (const scenes::ChoicePoint::Offer& offer : here_->offers())
      all["offers"].push_back(
          {{"words", offer.words}, {"remarks", workbench::remarksOn(*here_, offer)}});
    all.update({{"kind", "what-if"},
                {"title", "What if"},
                {"status", fmt::format("Choice {} of {}", choice_ + 1, choices_.turns.size())},
                {"turn", choice_},
                {"isAsking", true}});
    if (!fork_.run) return display(panes, "main", choices_.before(*here_, remark_)), all;
    Sight sight = choices_.sight;
    sight.step = fork_.sight.step;
    all["captions"] = {
        "The original: " + display(panes, "beside", sight),
        fmt::format("What if we {}? {}", fork_.words, display(panes, "main", fork_.sight))};
    panes.draw("bills", [&](figure::Size) { return fork_.bills; });
    return all;
  }

 private:
  struct Fork {
    play::SharedRun run;
    std::string words;
    Sight sight;
    figure::Figure bills;
  };

  void goToChoice(int index) {
    choice_ = std::clamp(index, 0, static_cast<int>(choices_.turns.size()) - 1);
    here_ = scenes::ChoicePoint::at(original_, choices_.sight.stage, choices_.turns[choice_]);
    fork_ = {};
    remark_ = {workbench::kTakeAStep};
  }

  void consider(const std::string& words) {
    const scenes::Reply reply = workbench::whyNot(*here_, words);
    fork_ = {};
    remark_ = reply.why;
    if (reply.verdict != scenes::Reply::Verdict::Legal) return;
    const int decision = here_->turn().decision;
    const play::SharedRun run = play::fork(*original_, decision, reply.option);
    const play::Bill before = play::billOfRunning(*original_);
    const play::Bill after = play::billOfRunning(*run);
    Sight sight = choices_.sight;
    sight.showing = workbench::showingOf(*run, sight.showing);
    sight.step = scenes::stepOf(*run, sight.stage, decision);
    fork_ = {run, words, sight, scenes::drawBills(before, after)};
    remark_ = {scenes::verdictOn(*run, before, after)};
  }

  // Going back past the fork's first step drops the fork.
  void move(int distance) {
    const int step = fork_.sight.step + distance;
    if (!fork_.run || step < here_->turn().step)
      return goToChoice(choice_ + (fork_.run ? 0 : distance));
    const auto stepsOf = [](const Sight& sight) {
      return sight.showing->scene(sight.stage)->stepCount();
    };
    if (step < std::max(stepsOf(choices_.sight), stepsOf(fork_.sight))) fork_.sight.step = step;
  }

  workbench::Session& session_;
  play::SharedRun original_;
  workbench::Choices choices_;
  int choice_ = 0;
  std::shared_ptr<const scenes::ChoicePoint> here_;
  scenes::Remark remark_;
  Fork fork_;
};

}  // namespace

std::unique_ptr<Drill> practice(const workbench::Session& session, const Json& command) {
  if (command.contains("topic")) {
    const teach::Topic topic = teach::topicNamed(command["topic"].get<std::string>()).value();
    const int number = command.at("number");
    return std::make_unique<Game>(
        topic, play::freshProblem(topic, 0, number), nullptr,
        fmt::format("{}: problem {}", scenes::exerciseOn(topic).name, number));
  }
  const teach::Topic topic = workbench::topicOf(session.stage());
  const workbench::Showing& shown = shownIn(session);
  return std::make_unique<Game>(
      topic,
      play::ownProblem(topic, shown.compilation->input, session.shownOptions(), shown.unit.name),
      session.showing(), std::string(scenes::exerciseOn(topic).name));
}

std::unique_ptr<Drill> whatIf(workbench::Session& session) {
  return std::make_unique<WhatIf>(session);
}

}  // namespace spillway::web
