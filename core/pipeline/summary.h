// Says where each of the user's variables came to live, and how many moves are left.
#pragma once

#include <map>
#include <string>

#include "core/pipeline/pipeline.h"

namespace spillway::pipeline {

/// For each variable that the optimiser removed: the one that took its value over, if any.
using Heirs = std::map<std::string, std::string>;

void summarize(Unit& unit, const regalloc::Placement& homes, const Heirs& heirs);

}  // namespace spillway::pipeline
