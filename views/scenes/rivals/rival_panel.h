// The State pane of each allocator other than MLRISC's.
#pragma once

#include <span>

#include "views/scenes/graph_state.h"

namespace spillway::scenes::rivals {

/// `events` are the round's, up to the present one.
figure::Figure drawState(const GraphState& state, std::span<const regalloc::Event> events,
                         const DrawOptions& options);

}  // namespace spillway::scenes::rivals
