// The loops of a function, and how they nest (Tarjan, 1974; Havlak, 1997).
//
// An edge to a block that encloses its source is a back edge, and that block is a header. Its loop
// is the blocks that it encloses and that can reach one of its back edges. A loop is known by its
// header. There are two things that "encloses" can mean:
//
//   - "dominates" gives the natural loops, which have one way in;
//   - "is an ancestor in a depth-first walk" gives those, and the cycles with several entries too.
#pragma once

#include <functional>
#include <map>

#include "core/flow/dominators.h"

namespace spillway::flow {

struct LoopFound {
  BlockId header;
  Blocks latches;  // The sources of its back edges.
  Blocks members;  // Besides the header. An inner loop is listed by its own.
};

/// Each level's values are live in all the levels inside it, which makes passes quadratic.
inline constexpr int kDeepestNest = 2 * limits::kNesting;
InputError nestsTooDeeply(const Graph& graph);

class Loops {
 public:
  /// Throws `InputError` for a nest that is too deep.
  explicit Loops(const Dominators& dominators, Trace<LoopFound> trace = {});
  Loops(const Graph& graph, const DepthFirstWalk& walk, Trace<LoopFound> trace = {});

  /// Then the outer loops have not been looked for.
  bool isTooDeep() const { return isTooDeep_; }
  /// The innermost loop that a block is in, if any.
  BlockId around(BlockId block) const { return nodes_[block].loop; }
  bool isHeader(BlockId block) const { return around(block) == block; }
  /// The next loop out from a header, if there is one.
  BlockId outer(BlockId header) const { return nodes_[header].outer; }
  int depth(BlockId block) const { return around(block).valid() ? nodes_[around(block)].depth : 0; }
  bool contains(BlockId header, BlockId block) const;
  const Blocks& latches(BlockId header) const { return nodes_[header].latches; }
  /// The blocks outside the loop that lead into it.
  const Blocks& entries(BlockId header) const { return nodes_[header].entries; }

 private:
  using Encloses = std::function<bool(BlockId header, BlockId block)>;
  struct Node {
    BlockId loop;
    // The rest is for headers.
    BlockId outer;
    Blocks latches;
    Blocks entries;
    int depth = 0;
    int height = 0;  // How many levels of loops it is made of.
  };

  Loops(const Graph& graph, const Blocks& postorder, const Encloses& encloses,
        Trace<LoopFound>& trace);

  IdVector<BlockId, Node> nodes_;
  bool isTooDeep_ = false;
};

/// Those with no loop inside them, by their headers. Each has its blocks in reverse postorder.
std::map<BlockId, Blocks> innermostLoops(const Dominators& dominators, const Loops& loops);

/// A guess at how often each block runs: 10 to the power of its loop depth.
IdVector<BlockId, std::int64_t> blockWeights(const Graph& graph);

}  // namespace spillway::flow
