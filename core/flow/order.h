// A depth-first walk of the control-flow graph, and the loops that it reveals.
#pragma once

#include <cstdint>
#include <vector>

#include "core/machine/code.h"

namespace spillway::flow {

/// Every block, each after its successors except along back edges. The walk takes the farthest
/// successor first, so code that is laid out as people write it comes out exactly reversed.
std::vector<BlockId> postorder(const machine::Function& function);

/// The number of loops around each block, but no more than `most`.
IdVector<BlockId, int> loopDepths(const machine::Function& function, int most);

/// A guess at how often each block runs: 10 to the power of its loop depth.
IdVector<BlockId, std::int64_t> blockWeights(const machine::Function& function);

}  // namespace spillway::flow
