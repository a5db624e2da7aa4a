// Several Figures as one.
#pragma once

#include "views/figure/figure.h"

namespace spillway::figure {

/// Adds the parts of `figure` to `whole`, scaled about the origin and then shifted. Parts that are
/// added under different numbers have different keys.
void place(Figure& whole, Figure figure, Point shift, double scale = 1, int number = 0);

}  // namespace spillway::figure
