// What `spillway schedule` prints.
#pragma once

#include <span>
#include <string>

#include "core/pipeline/pipeline.h"

namespace spillway::cli {

std::string scheduleText(std::span<const pipeline::Unit* const> units);
std::string scheduleJson(std::span<const pipeline::Unit* const> units);

}  // namespace spillway::cli
