// Linear scan's picture: the code from top to bottom, and beside it a bar for each live interval.
#pragma once

#include "views/scenes/code_figure.h"
#include "views/scenes/rivals/progress.h"

namespace spillway::scenes::rivals {

figure::Figure drawIntervals(const GraphState& state, const Scan& scan, const DrawOptions& options);

}  // namespace spillway::scenes::rivals
