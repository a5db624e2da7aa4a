#include "views/scenes/stages.h"

#include <algorithm>

#include "views/scenes/graph_scene.h"
#include "views/scenes/liveness_scene.h"
#include "views/scenes/schedule/region_scene.h"
#include "views/scenes/shuffle_scene.h"
#include "views/scenes/ssa/scenes.h"
#include "views/scenes/structured/structured_scene.h"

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

const pipeline::Savings& savingsOf(const pipeline::Unit& unit) {
  static const pipeline::Savings unmeasured{.whyNotRun = "no run was asked for"};
  return unit.savings ? *unit.savings : unmeasured;
}

}  // namespace

std::string_view nameOf(Stage stage) {
  constexpr std::array kNames = {"ssa",      "optimise",     "reduce",   "depend",  "schedule",
                                 "liveness", "interference", "allocate", "shuffle", "machine"};
  return kNames[static_cast<int>(stage)];
}

std::optional<Stage> stageNamed(std::string_view name) {
  for (const Stage stage : kStages)
    if (nameOf(stage) == name) return stage;
  return std::nullopt;
}

void askFor(Stage stage, pipeline::Options& options) {
  if (isOptimising(stage) && !options.level) options.level = 1;
  if (isScheduling(stage)) options.wantsSchedule = true;
}

bool isTooLarge(const pipeline::Unit& unit, Stage stage) {
  if (stage == Stage::Ssa && unit.construction) return unit.construction->isTooLarge();
  if (isScheduling(stage))
    return std::ranges::any_of(unit.schedules, &schedule::Record::overflowed);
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
  if (history.rounds.empty() && !isScheduling(stage) && stage != Stage::Machine)
    return "assembly has its registers already";
  if (!history.rounds.empty() && !history.original && stage != Stage::Allocate)
    return "a bare graph has no code";
  if (isScheduling(stage) && unit.schedules.empty()) return "it needs --schedule";
  if (isScheduling(stage) &&
      std::ranges::all_of(unit.schedules, [](const auto& pass) { return pass.regions.empty(); }))
    return "there is no instruction";
  if (stage == Stage::Ssa && unit.construction) return std::nullopt;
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
  if (!unit.construction && !whyIdle(unit, Stage::Ssa))
    layouts.flow = ssa::layOutFlow(unit.optimisation->construction, layouter);
  throwIfStopped(stop);
  if (!whyIdle(unit, Stage::Reduce))
    layouts.values = ssa::layOutValues(*unit.optimisation->reduction, layouter);
  return layouts;
}

std::unique_ptr<Scene> makeScene(Stage stage, const pipeline::Unit& unit, const Layouts& layouts) {
  switch (stage) {
    case Stage::Ssa:
      return unit.construction ? structuredScene(*unit.construction)
                               : ssa::buildScene(*unit.optimisation, layouts.flow);
    case Stage::Optimise: return ssa::passesScene(*unit.optimisation);
    case Stage::Reduce:
      return ssa::reduceScene(*unit.optimisation, savingsOf(unit), layouts.values);
    case Stage::Depend: return dependScene(unit.schedules);
    case Stage::Schedule: return scheduleScene(unit.schedules);
    case Stage::Liveness: return livenessScene(unit.history);
    case Stage::Interference: return interferenceScene(unit.history, layouts.rounds);
    case Stage::Allocate: return allocateScene(unit.history, layouts.rounds);
    case Stage::Shuffle: return shuffleScene(unit.history);
    case Stage::Machine: break;
  }
  return nullptr;
}

}  // namespace spillway::scenes
