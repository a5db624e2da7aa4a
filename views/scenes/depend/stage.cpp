#include <algorithm>

#include "views/scenes/depend/depend.h"
#include "views/scenes/depend/region_scene.h"
#include "views/scenes/stages.h"

namespace spillway::scenes {

const StageInfo kDependStage{
    .name = "depend",
    .title = "Depend",
    .group = StageInfo::Group::Scheduling,
    .marks = {{"block", Ink::Text, 3}, {"edge", Ink::Accent, 2}, {"done", Ink::Good, 4}},
    .isTooLarge = isScheduleTooLarge,
    .whyIdle = whyNotScheduled,
    .makeScene = [](const Showing& showing) { return dependScene(showing.unit.schedules); },
    .legend = dependenceLegend,
    .exercise = &kDependenceExercise,
    .outline = {.purpose = "Finds which instructions must wait for which.",
                .beside = kCodeView,
                .routine = {"block", "edge", "scan"},
                .phaseOf = phaseOfRegion,
                .headline =
                    [](const pipeline::Unit&, std::span<const Step> steps) {
                      return tallied(
                          steps, {{{"done"}, "region", "drawn as graphs of what must wait"}}, {});
                    }},
};

std::string phaseOfRegion(const Step& step, const std::string&) {
  return step.numbers.contains("region") ? "Region " + std::to_string(step.numbers.at("region"))
                                         : "";
}

bool isScheduleTooLarge(const pipeline::Unit& unit) {
  return std::ranges::any_of(unit.schedules, &schedule::Record::overflowed);
}

Idle whyNotScheduled(const pipeline::Unit& unit) {
  if (unit.schedules.empty()) return "it needs --schedule";
  const auto isEmpty = [](const schedule::Record& pass) { return pass.regions.empty(); };
  return std::ranges::all_of(unit.schedules, isEmpty) ? "there is no instruction" : Idle();
}

void dependenceLegend(Legend& legend, std::string_view) {
  legend.node({.square = true, .label = "3", .badge = "9"}, "an instruction, and its height");
  legend.node({.square = true, .label = "3", .ink = Ink::Good, .lineWidth = 3}, "ready to issue");
  legend.node({.square = true, .label = "3", .ink = Ink::Faint}, "not yet scanned, or issued");
  legend.line({.ink = Ink::Text, .arrow = true}, "FLOW, LIVEIN and LIVEOUT");
  legend.line({.ink = Ink::Warn, .arrow = true}, "ANTI");
  legend.line({.ink = Ink::Good, .arrow = true}, "OUTPUT");
  legend.line({.ink = Ink::Text, .dashed = true, .arrow = true}, "the same, through memory");
  legend.line({.dashed = true, .arrow = true}, "CTRL");
  legend.line({.ink = Ink::Text, .width = 1.2, .arrow = true}, "thin: implied by others");
  legend.line({.ink = Ink::Accent, .width = 3.5, .arrow = true}, "this step's edge or path");
}

}  // namespace spillway::scenes
