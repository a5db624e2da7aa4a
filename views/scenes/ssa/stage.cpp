// C is in SSA form as it is read. Any other code enters it by way of dominance frontiers.
#include <fmt/format.h>

#include "views/scenes/ssa/ssa.h"
#include "views/scenes/ssa/structured/structured_scene.h"
#include "views/scenes/stages.h"

namespace spillway::scenes {
namespace {

bool isSsaTooLarge(const pipeline::Unit& unit) {
  if (unit.construction) return unit.construction->isTooLarge();
  return unit.optimisation && unit.optimisation->construction.recording.overflowed();
}

void layOutSsa(Showing& showing, const std::stop_token&) {
  if (showing.layouter.scatter != nullptr && !showing.unit.construction)
    showing.layouts.set(ssa::layOutFlow(showing.unit.optimisation->construction, showing.layouter));
}

std::unique_ptr<Scene> ssaScene(const Showing& showing) {
  if (showing.unit.construction) return structuredScene(*showing.unit.construction);
  return ssa::buildScene(*showing.unit.optimisation, showing.layouts.get<ssa::FlowLayout>());
}

}  // namespace

namespace {

std::string phaseOfSsa(const Step& step, const std::string& present) {
  if (step.kind == "loop") return fmt::format("Loop on line {}", step.line);
  if (step.kind == "after-loop") return fmt::format("After the loop on line {}", step.line);
  const std::map<std::string, std::string> names = {
      {"entry", "Entry"},        {"remove-phi", "Remove phis"}, {"blocks", "Dominators"},
      {"frontier", "Frontiers"}, {"variable", "Place phis"},    {"rename", "Rename"}};
  return names.contains(step.kind) ? names.at(step.kind) : present;
}

}  // namespace

const StageInfo kSsaStage{
    .name = "ssa",
    .title = "SSA",
    .group = StageInfo::Group::Optimising,
    .marks = {{"entry", Ink::Text, 4},
              {"dominator", Ink::Text, 1},
              {"frontier", Ink::Text, 2},
              {"phi", Ink::Accent, 3},
              {"remove-phi", Ink::Warn, 3},
              {"rename", Ink::Muted, 1},
              {"cond", Ink::Text, 2},
              {"join", Ink::Text, 2},
              {"loop", Ink::Text, 3},
              {"back-edge", Ink::Text, 2},
              {"done", Ink::Good, 4}},
    .isTooLarge = isSsaTooLarge,
    .whyIdle =
        [](const pipeline::Unit& unit) {
          return unit.construction ? Idle() : whyNotOptimised(unit);
        },
    .prepare = layOutSsa,
    .makeScene = ssaScene,
    .exercise = &kSsaExercise,
    .outline = {.purpose = "Gives every value a name of its own, with a phi where paths meet.",
                .beside = kStateView,
                .routine = {"assign", "cond", "else", "join", "sweep", "variable", "rename", "fill",
                            "pop"},
                .phaseOf = phaseOfSsa,
                .headline =
                    [](const pipeline::Unit&, std::span<const Step> steps) {
                      return tallied(
                          steps,
                          {{{"phi"}, "phi", "placed"}, {{"remove-phi"}, "needless phi", "removed"}},
                          "No paths meet with different values, so no phi is needed.");
                    }},
};

}  // namespace spillway::scenes
