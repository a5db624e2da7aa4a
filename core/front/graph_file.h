// An interference graph as a file states it, before K is known.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/base/diagnostic.h"

namespace spillway::front {

struct GraphFile {
  struct Node {
    std::string name;  // Unique.
    std::int64_t cost = 1;
    std::string precolour;  // The register that it is fixed to, if any.
    // What a graph made from code knows about spilling the node.
    bool noSpill = false;
    bool unused = false;
    bool brief = false;
    SourceSpan span;
  };
  /// Between two different nodes, by their places in `nodes`. May be repeated.
  struct Edge {
    int a;
    int b;
  };
  struct Move {
    int dst;
    int src;
    std::int64_t cost = 1;
  };

  std::string name;
  std::optional<int> k;
  std::vector<std::string> registers;  // In order of preference, if the file lists them.
  std::vector<Node> nodes;
  std::vector<Edge> edges;
  std::vector<Move> moves;
};

}  // namespace spillway::front
