// The stages that can be stepped through, and the scene for each.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string_view>

#include "views/scenes/graph_layout.h"
#include "views/scenes/scene.h"

namespace spillway::scenes {

enum class Stage { Liveness, Interference, Allocate, Shuffle };
inline constexpr std::array kStages = {Stage::Liveness, Stage::Interference, Stage::Allocate,
                                       Stage::Shuffle};

std::string_view nameOf(Stage stage);
std::optional<Stage> stageNamed(std::string_view name);

/// Whether the stage outgrew the limit on what is recorded.
bool isTooLarge(const regalloc::History& history, Stage stage);
/// Why the stage has no step to show, if it has none.
std::optional<std::string> whyIdle(const regalloc::History& history, Stage stage);

/// The stage must not be idle. The scene refers to `history` and `layouts`; if it will only be
/// asked for its steps, `layouts` may be empty.
std::unique_ptr<Scene> makeScene(Stage stage, const regalloc::History& history,
                                 const Layouts& layouts);

/// What the shapes and lines of the pictures mean.
figure::Figure drawLegend();

}  // namespace spillway::scenes
