// Questions about a function's control-flow graph.
#pragma once

#include <span>
#include <vector>

#include "core/ir/ir.h"

namespace spillway::ir {

inline bool isTerminator(Op op) { return op == Op::Jump || op == Op::Branch || op == Op::Return; }

/// The phis at the top of a block.
std::span<const Instruction> phisOf(const Block& block);

/// For each block, the blocks that lead to it: each once, in layout order.
IdVector<BlockId, std::vector<BlockId>> predecessorsOf(const Function& function);

/// The variables that some path from the entry reads before it writes them, in order of id.
/// A phi reads on the incoming edge, and every return reads `liveOut`.
/// Throws InputError when the function is past `limits::kLiveEntries`.
std::vector<VarId> readBeforeWritten(const Function& function);

/// Lays the blocks out in the given order, which names each block once, and renumbers them.
void reorderBlocks(Function& function, std::span<const BlockId> order);

}  // namespace spillway::ir
