#include <algorithm>

#include <fmt/format.h>

#include "views/scenes/allocate/allocate.h"
#include "views/scenes/interference/graph_scene.h"
#include "views/scenes/interference/interference.h"
#include "views/scenes/stages.h"

namespace spillway::scenes {
namespace {

void allocationLegend(Legend& legend, std::string_view view) {
  if (view != "intervals") return graphLegend(legend, view);
  legend.node({.square = true, .label = "a", .ink = Ink::Muted, .dashed = true}, "not yet reached");
  legend.node({.square = true, .label = "a", .sublabel = "r2", .reg = 1, .lineWidth = 2.5},
              "active: it holds a register");
  legend.node({.square = true, .label = "a", .sublabel = "r2", .reg = 1, .lineWidth = 1.2},
              "expired: its register is free");
  legend.node({.square = true, .label = "a", .ink = Ink::Warn, .hatched = true},
              "spilled to memory");
  legend.line({.ink = Ink::Accent, .width = 2.5}, "how far the scan has come");
}

}  // namespace

namespace {

std::string phaseOfAllocation(const Step& step, const std::string& present) {
  const auto named = [&](std::string_view part) {
    return fmt::format("{}{}{}", part, step.round > 1 ? fmt::format(", round {}", step.round) : "",
                       step.registerClass.starts_with('f') ? " (floats)" : "");
  };
  if (step.kind == "build")
    return named(step.words.contains("allocator") ? "Build" : "Simplify and coalesce");
  if (step.kind == "intervals") return named("Scan");
  if (step.kind == "pick") return named("Order");
  if (step.kind == "seed") return named("Search");
  if (step.kind == "uncolour" || step.kind == "slot" || step.kind == "rewrite")
    return named("Spill");
  const bool selects = step.kind == "select" || step.kind == "spill";
  return selects && !present.starts_with("Scan") ? named("Select") : present;
}

Headline headlineOfAllocation(const pipeline::Unit& unit, std::span<const Step> steps) {
  const auto spill = std::ranges::find(steps, "spill", &Step::kind);
  return {fmt::format("{} spilled at K = {}, and {} of {} left.",
                      unit.spills == 0 ? "No value" : counted(unit.spills, "value"), unit.k,
                      unit.movesRemaining, counted(unit.moves, "move")),
          static_cast<int>(spill != steps.end() ? spill - steps.begin() : std::ssize(steps) - 1)};
}

}  // namespace

const StageInfo kAllocateStage{
    .name = "allocate",
    .title = "Allocate",
    .group = StageInfo::Group::Allocating,
    .takesGraphs = true,
    .marks = {{"build", Ink::Text, 4},      {"simplify", Ink::Muted, 1},
              {"coalesce", Ink::Good, 2},   {"park", Ink::Accent, 2},
              {"wake", Ink::Accent, 1},     {"constrain", Ink::Muted, 2},
              {"freeze", Ink::Accent, 3},   {"potential-spill", Ink::Warn, 3},
              {"select", Ink::Text, 1},     {"spill", Ink::Warn, 4},
              {"uncolour", Ink::Warn, 2},   {"undo", Ink::Warn, 2},
              {"dead-copy", Ink::Muted, 2}, {"spill-coalesce", Ink::Good, 3},
              {"propagate", Ink::Warn, 3},  {"slot", Ink::Text, 2},
              {"rewrite", Ink::Warn, 3},    {"done", Ink::Good, 4},
              {"give-up", Ink::Accent, 3},  {"intervals", Ink::Text, 3},
              {"expire", Ink::Muted, 1},    {"seed", Ink::Text, 3},
              {"bound", Ink::Accent, 2},    {"improve", Ink::Good, 3},
              {"solve", Ink::Good, 4},      {"pick", Ink::Accent, 2},
              {"order", Ink::Text, 3}},
    .isTooLarge =
        [](const pipeline::Unit& unit) {
          return std::ranges::any_of(unit.history.rounds, &Recording<regalloc::Event>::overflowed,
                                     &regalloc::Round::colouring);
        },
    .prepare = layOutGraphs,
    .makeScene = [](const Showing& showing) -> std::unique_ptr<Scene> {
      return allocateScene(showing.unit.history, showing.layouts.get<RoundLayouts>());
    },
    .legend = allocationLegend,
    .exercise = &kAllocationExercise,
    .outline = {.purpose = "Gives each value a register, or else a place in memory.",
                .beside = kStateView,
                .routine = {"simplify", "select", "wake", "uncolour", "slot", "expire"},
                .phaseOf = phaseOfAllocation,
                .headline = headlineOfAllocation},
};

}  // namespace spillway::scenes
