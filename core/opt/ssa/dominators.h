// Dominators and dominance frontiers, after Cooper, Harvey and Kennedy, "A Simple, Fast Dominance
// Algorithm" (2001).
//
// A block dominates another if every path from the entry to the other goes through it. A block's
// immediate dominator is the nearest common ancestor, in the dominator tree, of its predecessors.
// The tree is grown by sweeps in reverse postorder until one changes nothing. Only irreducible flow
// can make a second sweep change anything.
#pragma once

#include <vector>

#include "core/base/trace.h"
#include "core/opt/ssa/events.h"

namespace spillway::opt {

class Dominators {
 public:
  /// Requires: every block can be reached.
  explicit Dominators(const ir::Function& function, Trace<SsaEvent> trace = {});

  const std::vector<BlockId>& reversePostorder() const { return order_; }
  /// Its place in reverse postorder.
  int rank(BlockId block) const { return nodes_[block].rank; }
  /// In layout order.
  const std::vector<BlockId>& predecessors(BlockId block) const { return predecessors_[block]; }

  /// The immediate dominator. The entry has none.
  BlockId parent(BlockId block) const { return nodes_[block].parent; }
  /// Every block, each followed at once by all those that it dominates.
  const std::vector<BlockId>& preorder() const { return preorder_; }

  bool dominates(BlockId a, BlockId b) const;
  bool strictlyDominates(BlockId a, BlockId b) const { return a != b && dominates(a, b); }
  /// The nearest block that dominates all of these, of which there is at least one.
  BlockId commonDominator(std::vector<BlockId> blocks) const;

 private:
  struct Node {
    int rank = 0;
    BlockId parent;
    int first = 0;  // Its place in `preorder_`.
    int size = 1;   // How many blocks it dominates.
  };

  bool sweep(Trace<SsaEvent>& trace);
  void numberTree();

  std::vector<BlockId> order_;
  std::vector<BlockId> preorder_;
  IdVector<BlockId, std::vector<BlockId>> predecessors_;
  IdVector<BlockId, Node> nodes_;
};

/// A block's frontier is where its dominance ends: the blocks that it does not strictly dominate,
/// although it dominates one of their predecessors.
using Frontiers = IdVector<BlockId, std::vector<BlockId>>;

/// Throws InputError if they add up to more than `kMostSsaEntries`.
Frontiers frontiersOf(const ir::Function& function, const Dominators& dominators,
                      Trace<SsaEvent> trace = {});

/// Frontiers, and the arguments of phis, can grow with the square of a function's size.
inline constexpr std::int64_t kMostSsaEntries = 5'000'000;

}  // namespace spillway::opt
