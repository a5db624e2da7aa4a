// Shrink-wrapping, after Chow, "Minimizing Register Usage Penalty at Procedure Calls" (1988): a
// path that needs no frame, such as the base case of a recursion, returns without making one.
//
// The whole frame is made at once, on the way into the part of the function that needs it, and
// stays until the return.
#pragma once

#include <functional>

#include "core/machine/code.h"

namespace spillway::target {

/// Whether the frame is there while a block runs.
enum class Framing {
  Without,
  Opens,  // The block starts with the prologue.
  Within,
  Either,  // A return that is reached both ways, and so is printed twice.
};
using FramePlan = IdVector<BlockId, Framing>;

/// Where no path can do without the frame, the entry opens it.
/// Requires: no jump leads to the entry.
FramePlan planFrame(const machine::Function& function,
                    const std::function<bool(const machine::Instruction&)>& needsFrame);

/// A parameter that outlives a call needs a callee-saved register, and so a frame, from the moment
/// that it arrives. This lets it arrive as `n.in`, and moves that to `n` only where the frame will
/// open. The moves are the target's own instructions, as the allocator would coalesce a copy.
/// They are pinned, and where there is none a `kFrameMark` is, so nothing is scheduled above them.
/// Requires: the function has been selected, and not allocated.
void prepareEarlyExits(machine::Function& function,
                       const machine::PerClass<const machine::Opcode*>& moves);

}  // namespace spillway::target
