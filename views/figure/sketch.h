// A graph as a layout engine sees it: boxes, and lines between them.
#pragma once

#include <functional>
#include <vector>

#include "views/figure/geometry.h"

namespace spillway::figure {

struct Sketch {
  struct Edge {
    int a;
    int b;
    bool labelled = false;  // It needs room for a label.
  };
  std::vector<Size> sizes;
  std::vector<Edge> edges;
};

/// Gives each node a place, near its neighbours. The scale is arbitrary, and nodes may overlap.
using Layouter = std::function<std::vector<Point>(const Sketch&)>;

/// Up to this many nodes, a graph is drawn whole by default, and `untangle` works on it.
inline constexpr int kSmallGraph = 40;

/// Scales a layout to a frame that suits a screen, and parts the nodes that then overlap.
std::vector<Point> fitToFrame(const Sketch& sketch, std::vector<Point> places);

/// Moves each node from `firstNew` on to the nearest spot that is clear of the nodes before it.
void makeRoom(const Sketch& sketch, std::vector<Point>& places, int firstNew);

/// Nudges the nodes from `firstFree` on, so that straight edges keep clear of other nodes and
/// seldom cross. An edge that runs through a node would look like two edges of that node.
void untangle(const Sketch& sketch, std::vector<Point>& places, int firstFree);

Box boundsOf(const Sketch& sketch, const std::vector<Point>& places);

}  // namespace spillway::figure
