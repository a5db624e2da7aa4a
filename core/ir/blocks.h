// Cuts a function's blocks, and joins them.
#pragma once

#include <functional>

#include "core/ir/ir.h"

namespace spillway::ir {

/// Begins a block wherever `cuts` says so of the statements so far and the next one. It is not
/// asked about a phi, nor about what the source leaves unsaid.
using Cuts = std::function<bool(const std::vector<Instruction>&, const Instruction&)>;
void cutBlocks(Function& function, const Cuts& cuts);

/// A block that is only ever fallen into continues the one above it, if `joins` agrees.
void joinBlocks(Function& function, const std::function<bool(const Block&)>& joins);

/// Puts an empty block on every edge into a block that has several predecessors.
/// Requires: there is no phi.
void splitEdgesIntoJoins(Function& function);

/// Puts code on edges: at the end of the source or the top of the target, or else, on a critical
/// edge, in a new block. Requires: there is no phi.
void insertOnEdges(Function& function,
                   const std::map<std::pair<BlockId, BlockId>, std::vector<Instruction>>& code);

/// A block that only one jump leads to takes that jump's place. Requires: there is no phi.
void mergeBlocks(Function& function);

/// Labels each block that is jumped to, and says each jump and return that the layout does not.
void mendLayout(Function& function);

}  // namespace spillway::ir
