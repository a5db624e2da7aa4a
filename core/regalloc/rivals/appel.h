// Iterated coalescing as in Appel's "Modern Compiler Implementation", chapter 11:
//
//   repeat
//     if simplifyWorklist is not empty: Simplify()
//     else if worklistMoves is not empty: Coalesce()
//     else if freezeWorklist is not empty: Freeze()
//     else if spillWorklist is not empty: SelectSpill()
//   AssignColors()
//
// It differs from MLRISC's in four ways. A move whose test fails joins activeMoves, with no count
// of its obstacles, and is enabled again whenever a node at or beside one of its ends turns low.
// Briggs's test reads the degrees from before the merge. AssignColors has no bias. And an actual
// spill discards every merge of the round.
//
// The book leaves the order within each worklist open; here it is MLRISC's. Its Freeze and
// SelectSpill hand their node to Simplify, and here that is all one step.
#pragma once

#include <vector>

#include "core/regalloc/state.h"

namespace spillway::regalloc::rivals {

std::vector<NodeId> colourAsAppel(State& state);

}  // namespace spillway::regalloc::rivals
