// Places for a graph's nodes, from Graphviz. The same sketch always gets the same places.
//
// Graphviz cannot be interrupted, so each engine gets only graphs that it finishes in about a
// second.
#pragma once

#include <vector>

#include "views/figure/sketch.h"

namespace spillway::graphviz {

/// By the force-directed engines. A graph too large for both is put on a grid.
std::vector<figure::Point> scatter(const figure::Sketch& sketch);

/// By dot. A graph too large for it is put in a column, with its edges as arcs at the sides.
figure::Layers inLayers(const figure::LayeredSketch& sketch);

inline constexpr figure::Layouter layOut{scatter, inLayers};

}  // namespace spillway::graphviz
