#include "views/scenes/stages.h"

#include <algorithm>

#include "views/scenes/graph_scene.h"
#include "views/scenes/liveness_scene.h"
#include "views/scenes/shuffle_scene.h"
#include "views/scenes/ssa/scenes.h"

namespace spillway::scenes {
namespace {

using regalloc::Round;

bool overflowed(const opt::History& history, Stage stage) {
  if (stage == Stage::Ssa) return history.construction.recording.overflowed();
  if (stage == Stage::Reduce) return history.reduction && history.reduction->recording.overflowed();
  return history.lowering.recording.overflowed() ||
         std::ranges::any_of(history.passes, [](const opt::PassRecord& pass) {
           return pass.recording.overflowed();
         });
}

std::optional<std::string> whyNotOptimised(const pipeline::Unit& unit, Stage stage) {
  if (!unit.optimisation) return unit.whyNotOptimised;
  if (stage == Stage::Reduce && !unit.optimisation->reduction) return "--no-reduce leaves it out";
  return std::nullopt;
}

}  // namespace

std::string_view nameOf(Stage stage) {
  constexpr std::array kNames = {"ssa",          "optimise", "reduce", "liveness",
                                 "interference", "allocate", "shuffle"};
  return kNames[static_cast<int>(stage)];
}

std::optional<Stage> stageNamed(std::string_view name) {
  for (const Stage stage : kStages)
    if (nameOf(stage) == name) return stage;
  return std::nullopt;
}

bool isTooLarge(const pipeline::Unit& unit, Stage stage) {
  const regalloc::History& history = unit.history;
  if (isOptimising(stage)) return unit.optimisation && overflowed(*unit.optimisation, stage);
  if (stage == Stage::Liveness) return history.liveness.overflowed();
  return std::ranges::any_of(history.rounds, [&](const Round& round) {
    return (stage == Stage::Interference && round.building.overflowed()) ||
           (stage == Stage::Allocate && round.colouring.overflowed());
  });
}

std::optional<std::string> whyIdle(const pipeline::Unit& unit, Stage stage) {
  const regalloc::History& history = unit.history;
  if (isTooLarge(unit, stage)) return "it has too many steps to record";
  if (stage != Stage::Allocate && !history.original) return "a bare graph has no code";
  if (isOptimising(stage)) return whyNotOptimised(unit, stage);
  if (stage == Stage::Shuffle && history.shuffles.empty()) return "there is no parallel copy";
  if (stage == Stage::Interference && std::ranges::all_of(history.rounds, [](const Round& round) {
        return round.building.events.empty();
      }))
    return "no value is ever defined";
  return std::nullopt;
}

Layouts layOutStages(const pipeline::Unit& unit, const figure::Layouter& layouter,
                     const std::stop_token& stop) {
  Layouts layouts{layOutRounds(unit.history, layouter, stop)};
  if (!whyIdle(unit, Stage::Ssa))
    layouts.flow = ssa::layOutFlow(unit.optimisation->construction, layouter);
  throwIfStopped(stop);
  if (!whyIdle(unit, Stage::Reduce))
    layouts.values = ssa::layOutValues(*unit.optimisation->reduction, layouter);
  return layouts;
}

std::unique_ptr<Scene> makeScene(Stage stage, const pipeline::Unit& unit, const Layouts& layouts) {
  switch (stage) {
    case Stage::Ssa: return ssa::buildScene(*unit.optimisation, layouts.flow);
    case Stage::Optimise: return ssa::passesScene(*unit.optimisation);
    case Stage::Reduce: return ssa::reduceScene(*unit.optimisation, *unit.savings, layouts.values);
    case Stage::Liveness: return livenessScene(unit.history);
    case Stage::Interference: return interferenceScene(unit.history, layouts.rounds);
    case Stage::Allocate: return allocateScene(unit.history, layouts.rounds);
    case Stage::Shuffle: return shuffleScene(unit.history);
  }
  return nullptr;
}

}  // namespace spillway::scenes
