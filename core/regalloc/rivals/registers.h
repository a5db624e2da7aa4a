// Which registers a node could take, for the allocators that have no select phase.
#pragma once

#include <span>
#include <vector>

#include "core/regalloc/interference.h"
#include "core/regalloc/rivals/score.h"

namespace spillway::regalloc::rivals {

/// Its possible colours, whatever the other pseudo registers take.
std::vector<NodeId> openRegisters(const Problem& problem, const InterferenceGraph& graph,
                                  NodeId node);
/// Its possible colours, given what they have taken.
std::vector<NodeId> freeRegisters(const Problem& problem, const InterferenceGraph& graph,
                                  NodeId node, const Colouring& colouring);

IdVector<NodeId, std::vector<MoveId>> movesOfNodes(const Problem& problem);
/// The nodes that want a register: neither machine registers nor in memory already.
std::vector<NodeId> pseudoNodes(const Problem& problem);

/// The one or two halves of a node. A single is all `Half::None`.
std::span<const Half> halvesOf(const Problem& problem, NodeId node);
/// The register that holds this half of a node that has this colour.
NodeId registerOf(const Problem& problem, NodeId colour, Half half);

}  // namespace spillway::regalloc::rivals
