#pragma once

#include "views/scenes/stages.h"

namespace spillway::scenes {

/// What the shapes and lines of a stage's pictures mean.
figure::Figure drawLegend(Stage stage);

}  // namespace spillway::scenes
