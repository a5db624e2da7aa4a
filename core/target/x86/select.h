// Instruction selection for x86-64.
#pragma once

#include <optional>

#include "core/ir/ir.h"
#include "core/machine/code.h"
#include "core/target/x86/syntax.h"

namespace spillway::target::x86 {

/// Requires: the function has no phis.
machine::Function select(const ir::Function& function, ir::Convention convention,
                         std::optional<int> k, Syntax syntax);

}  // namespace spillway::target::x86
