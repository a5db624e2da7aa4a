// Allocation on SSA form (Hack, Grund and Goos, 2006; Pereira and Palsberg, 2005).
//
// There the interference graph is chordal, and its largest clique is MAXLIVE, the most values that
// are live at one point. So spilling can be settled first, and colouring then cannot fail: in the
// order of a maximum cardinality search, each node's earlier neighbours form a clique.
//
// Machine registers and pairs void that guarantee. A node that then finds no colour is spilled.
#pragma once

#include "core/regalloc/allocators.h"

namespace spillway::regalloc::rivals {

std::vector<NodeId> colourChordally(State& state, const Code* code);

}  // namespace spillway::regalloc::rivals
