#include "views/scenes/reduce/reduce.h"
#include "views/scenes/ssa/ssa.h"
#include "views/scenes/stages.h"

#include <fmt/format.h>

namespace spillway::scenes {
namespace {

Idle whyNotReduced(const pipeline::Unit& unit) {
  if (unit.optimisation && !unit.optimisation->reduction) return "--no-reduce leaves it out";
  return whyNotOptimised(unit);
}

void prepareReduction(Showing& showing, const std::stop_token& stop) {
  if (showing.layouter.scatter != nullptr)
    showing.layouts.set(ssa::layOutValues(*showing.unit.optimisation->reduction, showing.layouter));
  if (!showing.runs.has<pipeline::Savings>())
    showing.runs.set(pipeline::measureSavings(*showing.compilation, showing.arguments, stop));
}

std::unique_ptr<Scene> reductionScene(const Showing& showing) {
  static const pipeline::Savings unmeasured{.whyNotRun = "no run was asked for"};
  const Prepared& runs = showing.runs;
  return ssa::reduceScene(
      *showing.unit.optimisation,
      runs.has<pipeline::Savings>() ? runs.get<pipeline::Savings>() : unmeasured,
      showing.layouts.get<ssa::ValueLayout>());
}

void reductionLegend(Legend& legend, std::string_view) {
  legend.node({.square = true, .label = "i", .badge = "3/2"}, "Tarjan's number / low-link");
  legend.node({.square = true, .label = "i", .badge = "3/2", .badgeInk = Ink::Accent},
              "on Tarjan's stack");
  legend.node(
      {.square = true, .label = "n", .badge = "rc", .ink = Ink::Good, .badgeInk = Ink::Good},
      "a region constant");
  legend.node({.square = true, .ink = Ink::Good, .dashed = true}, "an induction variable");
  legend.line({.arrow = true}, "from a value to an operand");
  legend.line({.dashed = true, .arrow = true}, "from a value to its clone");
}

}  // namespace

namespace {

std::string phaseOfReduction(const Step& step, const std::string& present) {
  if (step.kind == "induction") return fmt::format("Counter {}", step.nodes.at(0));
  if (step.kind == "follow" || step.kind.starts_with("test-")) return "Replace tests";
  if (step.kind == "clean-up" || step.kind == "result") return "Result";
  return present.empty() ? "Search" : present;
}

Headline headlineOfReduction(const pipeline::Unit&, std::span<const Step> steps) {
  const auto isProduct = [](const Step& step) {
    return step.kind == "replace" && step.text.find("×") != std::string::npos;
  };
  const auto products = std::ranges::count_if(steps, isProduct);
  if (products == 0) return {"It finds no multiply to take out of a loop."};
  const auto tests = std::ranges::count(steps, "test-replace", &Step::kind);
  return {
      fmt::format("{} {} removed{}.", products, products == 1 ? "multiply" : "multiplies",
                  tests > 0 ? fmt::format(", and {} replaced", counted(tests, "loop test")) : ""),
      static_cast<int>(std::ranges::find_if(steps, isProduct) - steps.begin())};
}

}  // namespace

const StageInfo kReduceStage{
    .name = "reduce",
    .title = "Reduce",
    .group = StageInfo::Group::Optimising,
    .marks = {{"scc", Ink::Text, 2},
              {"induction", Ink::Good, 3},
              {"replace", Ink::Accent, 3},
              {"reduce", Ink::Accent, 2},
              {"apply", Ink::Accent, 1},
              {"test-replace", Ink::Good, 3},
              {"test-keep", Ink::Warn, 3},
              {"result", Ink::Good, 4}},
    .isTooLarge =
        [](const pipeline::Unit& unit) {
          return unit.optimisation && unit.optimisation->reduction &&
                 unit.optimisation->reduction->recording.overflowed();
        },
    .whyIdle = whyNotReduced,
    .prepare = prepareReduction,
    .makeScene = reductionScene,
    .legend = reductionLegend,
    .exercise = &kInductionExercise,
    .outline = {.purpose = "Turns a loop's multiplies into additions.",
                .routine = {"visit", "low-link", "scc", "replace", "reduce", "apply"},
                .phaseOf = phaseOfReduction,
                .headline = headlineOfReduction},
};

}  // namespace spillway::scenes
