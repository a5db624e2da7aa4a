// The allocator's state: where it is in its loop, its worklists, and the moves by state.
#pragma once

#include "views/scenes/graph_state.h"

namespace spillway::scenes {

/// `kind` is that of the step just taken.
figure::Figure drawAllocatorState(const GraphState& state, std::string_view kind,
                                  const DrawOptions& options);

}  // namespace spillway::scenes
