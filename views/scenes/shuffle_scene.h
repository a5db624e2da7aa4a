// Parallel copies being put in order: values travel along the arrows, leaves peel off, and each
// cycle opens through the temporary.
#pragma once

#include <memory>

#include "core/regalloc/allocate.h"
#include "views/scenes/scene.h"

namespace spillway::scenes {

/// The history may have shuffles and nothing else, for a copy that is not part of a function.
std::unique_ptr<Scene> shuffleScene(const regalloc::History& history);

}  // namespace spillway::scenes
