// A graph as a layout engine sees it: boxes, and lines between them.
#pragma once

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

/// A directed graph, to be drawn from the top down.
struct LayeredSketch {
  struct Edge {
    int from;
    int to;
    bool climbs = false;  // It should point upwards.
    bool tight = false;   // It should be short and upright, even at the cost of others.
  };
  std::vector<Size> sizes;
  std::vector<Edge> edges;
  double gap = 28;  // Between layers.
};

struct Layers {
  std::vector<Box> boxes;
  // For each edge, curves that join up. The last has room for an arrowhead.
  std::vector<std::vector<Curve>> routes;
  Box bounds;
  bool isColumn = false;  // The graph was too large, so its nodes just stand one below another.
};

/// The layout engines.
struct Layouter {
  std::vector<Point> (*scatter)(const Sketch&) = nullptr;
  Layers (*inLayers)(const LayeredSketch&) = nullptr;

  /// Gives each node a place, near its neighbours. The scale is arbitrary, and nodes may overlap.
  std::vector<Point> operator()(const Sketch& sketch) const { return scatter(sketch); }
};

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
