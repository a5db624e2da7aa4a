// The reference for what a program means. Every other way to run it must agree with this one.
#pragma once

#include <span>

#include "core/ir/ir.h"

namespace spillway::ir {

/// Runs `main` with one word for each of its parameters. There is no model of time here, so the
/// counts of cycles and of spill code stay 0.
///
/// Requires: `whyNotRunnable(program)` finds nothing.
RunResult interpret(const Program& program, std::span<const Word> arguments,
                    const RunContext& context);

}  // namespace spillway::ir
