// Instruction selection for RV64.
#pragma once

#include <optional>

#include "core/ir/ir.h"
#include "core/machine/code.h"

namespace spillway::target::riscv {

/// Requires: the function has no phis.
machine::Function select(const ir::Function& function, ir::Convention convention,
                         std::optional<int> k);

}  // namespace spillway::target::riscv
