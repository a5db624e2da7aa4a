// Instruction selection for RISC-V.
#pragma once

#include <optional>

#include "core/ir/ir.h"
#include "core/machine/code.h"
#include "core/target/riscv/variant.h"

namespace spillway::target::riscv {

/// Requires: the function has no phis. Throws `InputError` for a double that the variant or K has
/// no room for.
machine::Function select(const ir::Function& function, ir::Convention convention,
                         const Variant& variant, std::optional<int> k);

}  // namespace spillway::target::riscv
