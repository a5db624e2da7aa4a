#pragma once

#include <string>

#include "core/pipeline/pipeline.h"

namespace spillway::workbench {

/// An allocation for people to read: who has each register, what was spilled, and the final code.
std::string summaryOf(const pipeline::Unit& unit);

}  // namespace spillway::workbench
