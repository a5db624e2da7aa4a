// Making a picture readable from the back of a room.
#pragma once

#include "views/figure/figure.h"

namespace spillway::figure {

/// In pixels, in a window of 1280 by 720.
inline constexpr double kLeastText = 13;

/// The size of a shape's sublabel and badge.
inline double smallerThan(double label) {
  return std::max(std::min(label, kLeastText), std::round(label * 0.77));
}

/// The size of the smallest text that is painted, or 0 if there is none.
double smallestText(const Figure& figure);

/// Raises the figure's least scale until no text is smaller than `leastText`, and widens any line
/// that would then be thinner than `leastLine`. As it may no longer fit, it is given a focus.
void makeLegible(Figure& figure, double leastText, double leastLine);

}  // namespace spillway::figure
