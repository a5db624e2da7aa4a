// Questions about a function's control-flow graph.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/ir/ir.h"

namespace spillway::ir {

inline bool isTerminator(Op op) { return op >= Op::Jump; }

/// The phis at the top of a block.
std::span<const Instruction> phisOf(const Block& block);

/// For each block, the blocks that lead to it: each once, in layout order.
IdVector<BlockId, std::vector<BlockId>> predecessorsOf(const Function& function);

/// The blocks that a block leads to, each once.
std::span<const BlockId> successorsOf(const Block& block);

/// Likewise, for a table of jumps whose blocks may have become one.
std::vector<BlockId> distinctTargetsOf(const Instruction& table);

/// Finds where one variable at a time is live, by walking backwards from its reads until it meets
/// a write or the entry. A phi reads on the incoming edge, and every return reads `liveOut`.
class LiveWalk {
 public:
  explicit LiveWalk(const Function& function);

  /// The block of each instruction that writes the variable, in layout order.
  const std::vector<BlockId>& writesOf(VarId var) const { return mentions_[var].writes; }
  /// The blocks at whose top the variable is live. No other block is visited.
  /// Throws InputError once the answers add up to more than `limits::kLiveEntries`.
  std::vector<BlockId> liveInto(VarId var);

 private:
  struct Mentions {
    std::vector<BlockId> writes;
    std::vector<BlockId> readsAtTop;  // Read before the block writes it.
    std::vector<BlockId> readsAtEnd;  // Read by a phi of a successor.
    bool liveOut = false;
  };

  void noteMentions(BlockId block);
  void countLiveEntry();

  const Function& function_;
  IdVector<VarId, Mentions> mentions_;
  IdVector<BlockId, std::vector<BlockId>> predecessors_;
  std::vector<BlockId> exits_;
  // These hold the latest walk of which the fact is true, so they never need clearing.
  IdVector<BlockId, int> writes_;
  IdVector<BlockId, int> liveIn_;
  int walk_ = 0;
  std::int64_t liveEntries_ = 0;
};

/// The variables that some path from the entry reads before it writes them, in order of id.
/// Throws InputError when the function is past `limits::kLiveEntries`.
std::vector<VarId> readBeforeWritten(const Function& function);

/// Lays the blocks out in the given order, and renumbers them. A block that the order leaves out
/// is dropped, and nothing that stays may name it.
void reorderBlocks(Function& function, std::span<const BlockId> order);

/// Gives the function an empty entry block that falls into the old one.
void addEntryBlock(Function& function);

}  // namespace spillway::ir
