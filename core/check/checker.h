// Proves an allocation right, or says where it is wrong. After regalloc2's checker.
//
// The checker runs the allocated code on symbols. For each register and slot it keeps the set of
// variables whose present value is sure to be there, on every path:
//
//   - a move, load or store of the allocated code copies a whole set;
//   - a copy `a := b` of the original adds a to each set that holds b, whether or not any move is
//     left of it;
//   - any other instruction must find each variable that it reads in the place that it reads, and
//     then its destination holds only the variable that it defines, which is nowhere else;
//   - a constant that the allocator makes elsewhere is taken for a copy, from a place that always
//     holds it;
//   - where paths meet, sets are intersected.
//
// It also holds each instruction to its form: slots only where they may stand, a two-address def
// where its use is, and the halves of a pair in a pair of the machine.
//
// It shares nothing with the allocator: no liveness, no graph, no record of what was merged.
#pragma once

#include <optional>

#include "core/machine/code.h"

namespace spillway::check {

/// `original` must list as inputs all that is live at its entry. `allocated` has the same blocks
/// and, copies and rematerialised constants aside, the same instructions.
std::optional<Diagnostic> checkAllocation(const machine::Function& original,
                                          const machine::Function& allocated);

}  // namespace spillway::check
