// What each part of the picture of structured SSA is, and why it is there.
#pragma once

#include "views/scenes/scene.h"
#include "views/scenes/structured/growth.h"

namespace spillway::scenes::growing {

/// Subjects are a Value for a variable, an Instruction for a row, and an Edge between two nodes.
Explanation explain(const Growth& growth, figure::Subject subject);

}  // namespace spillway::scenes::growing
