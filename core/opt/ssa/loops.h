// Natural loops. An edge to a block that dominates its source is a back edge, and that block is a
// header. Its loop is the blocks that can reach one of its back edges without going through it. A
// cycle with several entries has no header, and is no loop here. A loop is known by its header.
#pragma once

#include <vector>

#include "core/opt/ssa/dominators.h"

namespace spillway::opt {

class Loops {
 public:
  Loops(const ir::Function& function, const Dominators& dominators);

  /// The innermost loop that a block is in, if any.
  BlockId around(BlockId block) const { return nodes_[block].loop; }
  bool isHeader(BlockId block) const { return around(block) == block; }
  int depth(BlockId block) const;
  bool contains(BlockId header, BlockId block) const;

  /// The only way into the loop, if there is just one and it leads nowhere else.
  BlockId preheader(BlockId header) const { return nodes_[header].preheader; }
  /// Whether no trip round the loop can avoid this block of it.
  bool runsEveryTrip(BlockId header, BlockId block) const {
    return dominators_.dominates(block, nodes_[header].lastCertain);
  }

 private:
  struct Node {
    BlockId loop;
    // The rest is for headers.
    BlockId outer;
    BlockId preheader;
    BlockId lastCertain;  // The nearest block that dominates all its back edges.
    int depth = 0;
  };

  const Dominators& dominators_;
  IdVector<BlockId, Node> nodes_;
};

/// Gives a preheader to each loop that has none, and returns the new blocks' labels.
std::vector<std::string> addPreheaders(Ssa& ssa);

}  // namespace spillway::opt
