// Runs a compiled program, wherever the user asks.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/workbench/toolchain.h"
#include "core/base/execution.h"
#include "core/pipeline/pipeline.h"

namespace spillway::workbench {

enum class Venue {
  Interpreter,
  Simulator,
  Machine,  // Assembled, linked and run by the stock toolchain. It gives no statistics.
};

/// Throws `InputError`, `UsageError` or `Cancelled`. Without `arguments`, a program gets those that
/// its source suggests. The time limit is for the machine alone.
RunResult execute(const pipeline::Compilation& compilation, Venue venue,
                  const std::optional<std::vector<std::string>>& arguments,
                  const RunContext& context, Notes& notes, Seconds timeLimit = kDefaultTimeLimit);

}  // namespace spillway::workbench
