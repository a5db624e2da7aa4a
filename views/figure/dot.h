// Graphs for Graphviz's own tools, in the DOT language.
#pragma once

#include <string>
#include <utility>
#include <vector>

namespace spillway::figure {

struct Diagram {
  /// The value of `label` and `xlabel` is plain text, which may have several lines.
  using Attributes = std::vector<std::pair<std::string, std::string>>;
  struct Node {
    std::string name;
    Attributes attributes;
    std::string cluster;  // The label of the box that it shares with others, if any.
  };
  struct Edge {
    int tail;
    int head;
    Attributes attributes;
  };

  std::string name;
  bool directed = false;
  Attributes attributes;
  std::vector<Node> nodes;
  std::vector<Edge> edges;
};

std::string toDot(const Diagram& diagram);

}  // namespace spillway::figure
