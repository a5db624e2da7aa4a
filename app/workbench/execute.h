// Runs a compiled program, wherever the user asks.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/base/execution.h"
#include "core/pipeline/pipeline.h"

namespace spillway::workbench {

enum class Venue {
  Interpreter,
  Simulator,
  Machine,  // Assembled, linked and run by the stock RISC-V toolchain. It gives no statistics.
};

/// Throws `InputError`, `UsageError` or `Cancelled`. Without `arguments`, a program gets those that
/// its source suggests.
RunResult execute(const pipeline::Compilation& compilation, Venue venue,
                  const std::optional<std::vector<std::string>>& arguments,
                  const RunContext& context, Notes& notes);

}  // namespace spillway::workbench
