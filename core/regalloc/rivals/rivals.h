// The allocators that MLRISC's is measured against. Each colours one round's graph in its own way.
// What comes before and after, from building the graph to rewriting the code, is the same for all.
#pragma once

#include <vector>

#include "core/flow/liveness.h"
#include "core/regalloc/state.h"

namespace spillway::regalloc::rivals {

/// What a problem was built from.
struct Code {
  const machine::Function& function;
  const flow::Liveness& liveness;
};

/// Runs the allocator that the state's settings name, and returns the actual spills. A bare graph
/// has no `code`.
std::vector<NodeId> colour(State& state, const Code* code, const Controls& controls);

}  // namespace spillway::regalloc::rivals
