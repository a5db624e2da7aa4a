// The stages that can be stepped through, and the scene for each.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string_view>

#include "core/pipeline/pipeline.h"
#include "views/scenes/graph_layout.h"
#include "views/scenes/scene.h"
#include "views/scenes/ssa/flow_figure.h"
#include "views/scenes/ssa/value_figure.h"

namespace spillway::scenes {

enum class Stage {
  Ssa,
  Optimise,
  Reduce,
  Depend,
  Schedule,
  Liveness,
  Interference,
  Allocate,
  Shuffle,
  Machine
};
inline constexpr std::array kStages = {
    Stage::Ssa,      Stage::Optimise,     Stage::Reduce,   Stage::Depend,  Stage::Schedule,
    Stage::Liveness, Stage::Interference, Stage::Allocate, Stage::Shuffle, Stage::Machine};

std::string_view nameOf(Stage stage);
std::optional<Stage> stageNamed(std::string_view name);
/// Whether only -O1 has the stage.
inline bool isOptimising(Stage stage) { return stage <= Stage::Reduce; }
inline bool isScheduling(Stage stage) { return stage == Stage::Depend || stage == Stage::Schedule; }
/// Switches on the pass that the stage shows, unless the options say otherwise.
void askFor(Stage stage, pipeline::Options& options);

/// Whether the stage outgrew the limit on what is recorded.
bool isTooLarge(const pipeline::Unit& unit, Stage stage);
/// Why the stage has no step to show, if it has none.
std::optional<std::string> whyIdle(const pipeline::Unit& unit, Stage stage);

/// The places of the nodes of every graph that a unit's stages show.
struct Layouts {
  RoundLayouts rounds;
  ssa::FlowLayout flow;
  ssa::ValueLayout values;
};

/// This is slow, and is done once for a unit, off the GUI thread.
Layouts layOutStages(const pipeline::Unit& unit, const figure::Layouter& layouter,
                     const std::stop_token& stop = {});

/// The stage must not be idle, nor `Machine`, which is about the whole program (`machineScene`).
/// The scene refers to `unit` and `layouts`; if it will only be asked
/// for its steps, `layouts` may be empty.
std::unique_ptr<Scene> makeScene(Stage stage, const pipeline::Unit& unit, const Layouts& layouts);

}  // namespace spillway::scenes
