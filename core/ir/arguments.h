// What must be settled before a program runs, whichever engine runs it.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/ir/ir.h"

namespace spillway::ir {

/// Why a program that can be allocated cannot be run: it has no `main`, or it calls a function
/// that it does not define.
std::optional<Diagnostic> whyNotRunnable(const Program& program);

/// One word for each parameter of `main`, by the program's convention. Throws UsageError.
std::vector<Word> bindArguments(const Program& program, std::span<const std::string> arguments,
                                Notes& notes);

}  // namespace spillway::ir
