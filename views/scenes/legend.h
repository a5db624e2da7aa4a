#pragma once

#include "views/figure/figure.h"

namespace spillway::scenes {

/// What the shapes and lines of the pictures mean.
figure::Figure drawLegend();

}  // namespace spillway::scenes
