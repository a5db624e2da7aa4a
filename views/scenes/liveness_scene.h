// Liveness as exams ask for it: a table of in and out sets, with a pair of columns an iteration.
#pragma once

#include <memory>

#include "core/regalloc/allocate.h"
#include "views/scenes/scene.h"

namespace spillway::scenes {

std::unique_ptr<Scene> livenessScene(const regalloc::History& history);

}  // namespace spillway::scenes
