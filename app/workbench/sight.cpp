#include "app/workbench/sight.h"

#include <fmt/format.h>

#include "views/scenes/interference/graph_layout.h"

namespace spillway::workbench {
namespace {

bool isSameGraph(const regalloc::Problem& a, const regalloc::Problem& b) {
  using Node = regalloc::Problem::Node;
  return a.edges.size() == b.edges.size() &&
         std::ranges::equal(a.nodes, b.nodes, {}, &Node::name, &Node::name);
}

scenes::Cues cuesOf(const scenes::Remark& remark, const scenes::Question& question) {
  return remark.cues.about.empty() && remark.cues.against.empty() ? question.prompt().cues
                                                                  : remark.cues;
}

}  // namespace

SharedShowing showingOf(const play::Run& run, const SharedShowing& earlier,
                        const std::stop_token& stop) {
  if (earlier && earlier->compilation == run.compilation) return earlier;
  const auto showing = prepared({run.compilation, run.function}, stop);
  if (!earlier) return showing;
  const std::vector<regalloc::Round>& rounds = showing->unit.history.rounds;
  const auto& knownLayouts = earlier->layouts.get<scenes::RoundLayouts>();
  auto layouts = showing->layouts.get<scenes::RoundLayouts>();
  for (std::size_t i = 0; i < std::min(layouts.size(), knownLayouts.size()); ++i) {
    const scenes::RoundLayout& known = knownLayouts[i];
    scenes::RoundLayout& layout = layouts[i];
    if (!isSameGraph(rounds[i].problem, earlier->unit.history.rounds[i].problem) ||
        layout.drawnAs != known.drawnAs)
      continue;
    layout.places = known.places;
    layout.bounds = known.bounds;
  }
  showing->layouts.set(std::move(layouts));
  return showing;
}

figure::Figure Sight::draw(const scenes::Scene& scene, std::optional<figure::Size> room) const {
  constexpr double kLargestCode = 1.4;
  const std::vector<scenes::View> views = scene.views();
  const auto has = [&](const std::string& id) {
    return std::ranges::count(views, id, &scenes::View::id) > 0;
  };
  // A learner who is asked to pick a node must see them all.
  const bool picks = cues && stage->takesGraphs && has("whole");
  figure::Figure picture = scene.draw(has(view) ? view
                                      : picks   ? "whole"
                                                : views[0].id,
                                      {.selection = selection, .pins = pins, .room = room});
  if (view == scenes::kCodeView) picture.maxScale = kLargestCode;
  return cues ? scenes::withCues(std::move(picture), *cues) : picture;
}

teach::Topic topicOf(scenes::Stage stage) {
  const auto topic = std::ranges::find(teach::kTopics, stage->name, &teach::TopicInfo::stage);
  return topic != teach::kTopics.end() ? *topic : &teach::kAllocation;
}

Sight sightOf(const scenes::Practice& game, SharedShowing showing) {
  Sight sight{std::move(showing), game.stage(), game.step(),
              std::string(game.stage()->exercise->views[0])};
  if (game.question() != nullptr) sight.cues = cuesOf(game.remark(), *game.question());
  sight.explains = game.question() == nullptr || sight.stage == &scenes::kAllocateStage;
  return sight;
}

Choices::Choices(const play::Run& run, const Sight& from) : sight(from) {
  const auto schedules = [](scenes::Stage stage) {
    return stage->group == scenes::StageInfo::Group::Scheduling;
  };
  for (const scenes::Stage stage :
       std::span(std::ranges::find(scenes::kStages, from.stage), scenes::kStages.end())) {
    if (!scenes::hasChoices(stage) || (schedules(stage) && !schedules(from.stage)) ||
        !turns.empty())
      continue;
    turns = scenes::turnsOf(run, sight.stage = stage);
    std::erase_if(turns, [](scenes::Turn turn) { return turn.decision < 0; });
  }
  if (sight.stage == from.stage)
    nearest = static_cast<int>(std::ranges::lower_bound(turns, from.step, {}, &scenes::Turn::step) -
                               turns.begin());
  else
    sight.view.clear();
}

Sight Choices::before(const scenes::ChoicePoint& here, const scenes::Remark& remark) const {
  Sight earlier = sight;
  earlier.step = here.stepBefore();
  earlier.cues = cuesOf(remark, here);
  // The chart has no place for an instruction that has yet to issue.
  if (sight.stage == &scenes::kScheduleStage && sight.view != "arcs") earlier.view = "graph";
  return earlier;
}

play::SharedRun surveyOf(const Showing& showing, pipeline::Options options,
                         const std::stop_token& stop) {
  options.wantsSchedule = options.wantsSchedule || showing.compilation->isAssembly();
  return play::survey(showing.compilation->input, std::move(options), showing.unit.name, stop);
}

std::string remarksOn(const scenes::ChoicePoint& here, const scenes::ChoicePoint::Offer& offer) {
  if (offer.option != here.taken()) return offer.detail;
  return offer.detail + (offer.detail.empty() ? "" : ", ") + "as in the original";
}

scenes::Reply whyNot(const scenes::ChoicePoint& here, const std::string& step) {
  scenes::Reply reply = here.consider(step);
  if (reply.verdict == scenes::Reply::Verdict::Illegal)
    reply.why.text.insert(0, fmt::format("Why not “{}”? ", step));
  return reply;
}

}  // namespace spillway::workbench
