#include <algorithm>

#include <fmt/format.h>

#include "views/scenes/interference/graph_scene.h"
#include "views/scenes/interference/interference.h"
#include "views/scenes/stages.h"

namespace spillway::scenes {
namespace {

Idle whyNoEdges(const pipeline::Unit& unit) {
  const auto isEmpty = [](const regalloc::Round& round) { return round.building.events.empty(); };
  return std::ranges::all_of(unit.history.rounds, isEmpty) ? "no value is ever defined" : Idle();
}

}  // namespace

namespace {

Headline headlineOfInterference(const pipeline::Unit&, std::span<const Step> steps) {
  const auto live = [](const Step& step) {
    return step.lists.contains("live") ? std::ssize(step.lists.at("live")) : 0;
  };
  const auto most = std::ranges::max_element(steps, {}, live);
  return {fmt::format("At most {} {} live at once{}.", counted(live(*most), "value"),
                      live(*most) == 1 ? "is" : "are",
                      most->line > 0 ? fmt::format(", on line {}", most->line) : ""),
          static_cast<int>(most - steps.begin())};
}

}  // namespace

const StageInfo kInterferenceStage{
    .name = "interference",
    .title = "Interference",
    .group = StageInfo::Group::Allocating,
    .marks = {{"entry", Ink::Text, 4}},
    .isTooLarge =
        [](const pipeline::Unit& unit) {
          return std::ranges::any_of(unit.history.rounds, &Recording<regalloc::Scanned>::overflowed,
                                     &regalloc::Round::building);
        },
    .whyIdle = whyNoEdges,
    .prepare = layOutGraphs,
    .makeScene = [](const Showing& showing) -> std::unique_ptr<Scene> {
      return interferenceScene(showing.unit.history, showing.layouts.get<RoundLayouts>());
    },
    .legend = graphLegend,
    .exercise = &kInterferenceExercise,
    .outline = {.purpose = "Joins values that are live at once, and so cannot share a register.",
                .beside = kCodeView,
                .routine = {"scan"},
                .phaseOf =
                    [](const Step& step, const std::string&) {
                      return step.registerClass.empty()
                                 ? ""
                                 : fmt::format("Scan for {} values", step.registerClass);
                    },
                .headline = headlineOfInterference},
};

void layOutGraphs(Showing& showing, const std::stop_token& stop) {
  if (showing.layouter.scatter != nullptr && !showing.layouts.has<RoundLayouts>())
    showing.layouts.set(layOutRounds(showing.unit.history, showing.layouter, stop));
}

void graphLegend(Legend& legend, std::string_view) {
  legend.node({.label = "a", .badge = "2"}, "in the graph, of low degree");
  legend.node({.label = "a", .badge = "5", .badgeInk = Ink::Warn}, "high: degree K or more");
  legend.node({.label = "a", .ink = Ink::Faint, .dashed = true}, "gone to the stack");
  legend.node({.square = true, .label = "r1", .reg = 0}, "a machine register");
  legend.node({.label = "a", .sublabel = "r2", .reg = 1}, "given a register");
  legend.node({.label = "a", .badge = "?", .badgeInk = Ink::Warn}, "a potential spill");
  legend.node({.label = "a", .hatched = true}, "spilled to memory");
  legend.node({.label = "a", .sublabel = "slot1", .hatched = true}, "given a slot");
  legend.node({.square = true, .label = "m", .hatched = true}, "a memory register or a slot");
  legend.node({.label = "p", .sublabel = "pair"}, "needs an even/odd pair");
  legend.line({}, "interference");
  legend.line({.ink = Ink::Warn, .width = 3.5}, "an obstacle to this merge");
  legend.line({.ink = Ink::Good, .dashed = true, .arrow = true}, "a move that may yet merge");
  legend.line({.dashed = true, .arrow = true}, "a move that will not");
  legend.line({.ink = Ink::Accent, .width = 3.5, .dashed = true, .arrow = true},
              "this step's move");
}

}  // namespace spillway::scenes
