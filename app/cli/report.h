// What the commands print, as text for people and as JSON for scripts.
#pragma once

#include <span>
#include <string>

#include "core/base/execution.h"
#include "core/pipeline/pipeline.h"
#include "views/scenes/stages.h"

namespace spillway::cli {

std::string allocationText(std::span<const pipeline::Unit* const> units);
std::string allocationJson(std::span<const pipeline::Unit* const> units);

/// One line. `number` counts from 1.
std::string stepJson(const scenes::Step& step, int number, scenes::Stage stage,
                     const std::string& function);

std::string movesJson(const regalloc::ParallelCopy& copy,
                      const std::vector<regalloc::Transfer>& moves);
std::string statsJson(const RunResult& result);

}  // namespace spillway::cli
