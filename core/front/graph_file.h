// An interference graph as a file states it, before K is known.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/base/diagnostic.h"
#include "core/base/register_pairs.h"

namespace spillway::front {

struct GraphFile {
  struct Node {
    std::string name;  // Unique.
    std::int64_t cost = 1;
    std::string precolour;  // The register that it is fixed to, if any.
    // What a graph made from code knows about spilling the node: see core/regalloc/problem.h.
    bool noSpill = false;
    bool unused = false;
    bool brief = false;
    SourceSpan span;
    bool copyTemp = false;
    bool dead = false;
    std::int64_t length = 0;                // The span of its live range.
    std::optional<std::int64_t> recompute;  // The cost of making it again, if it is a constant.

    bool pair = false;
    std::string oddPrecolour;  // Of a pair that is fixed; `precolour` is then its even half.
    enum class Memory { None, Register, Slot };
    Memory memory = Memory::None;  // A memory register, or a slot from an earlier round.
  };
  /// Which half of a pair one end of a move is.
  enum class Half { None, Even, Odd };
  /// Between two different nodes, by their places in `nodes`. May be repeated.
  struct Edge {
    int a;
    int b;
  };
  struct Move {
    int dst;
    int src;
    std::int64_t cost = 1;
    Half dstHalf = Half::None;
    Half srcHalf = Half::None;
  };

  std::string name;
  std::optional<int> k;
  std::vector<std::string> registers;           // In order of preference, if the file lists them.
  std::optional<std::vector<NamedPair>> pairs;  // Of registers, if the file lists them.
  std::vector<Node> nodes;
  std::vector<Edge> edges;
  std::vector<Move> moves;
};

}  // namespace spillway::front
