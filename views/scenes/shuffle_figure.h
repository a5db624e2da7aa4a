#pragma once

#include "views/scenes/scene.h"
#include "views/scenes/shuffle_state.h"

namespace spillway::scenes {

/// The places on a ring, each with the value that it holds, and an arrow for each pending move.
/// `copy` tells this copy's parts from those of the others.
figure::Figure drawShuffle(const ShuffleState& state, int copy, const DrawOptions& options);

}  // namespace spillway::scenes
