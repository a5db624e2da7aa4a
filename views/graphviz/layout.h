// First places for a graph's nodes, from Graphviz's force-directed engines.
#pragma once

#include <vector>

#include "views/figure/sketch.h"

namespace spillway::graphviz {

/// A `figure::Layouter`. The same sketch always gets the same places. Graphviz cannot be
/// interrupted, so each engine gets only graphs that it finishes in about a second; a graph too
/// large for both is put on a grid.
std::vector<figure::Point> layOut(const figure::Sketch& sketch);

}  // namespace spillway::graphviz
