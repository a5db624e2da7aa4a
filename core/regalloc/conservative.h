// The tests that allow a merge only if it cannot turn a colourable graph into one that is not.
#pragma once

#include "core/regalloc/state.h"

namespace spillway::regalloc {

/// George's test if one end of the move is a machine register, else Briggs's.
Verdict testMove(const State& state, MoveId move);

}  // namespace spillway::regalloc
