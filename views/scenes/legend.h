#pragma once

#include <string_view>

#include "views/scenes/stages.h"

namespace spillway::scenes {

/// What the shapes and lines mean in this view of a stage.
figure::Figure drawLegend(Stage stage, std::string_view view);

}  // namespace spillway::scenes
