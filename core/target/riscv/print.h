// Prints allocated code as one file that the GNU assembler accepts and the C library completes.
#pragma once

#include <span>

#include "core/machine/target.h"

namespace spillway::target::riscv {

machine::Assembly print(const ir::Program& program, std::span<const machine::Function> allocated);

}  // namespace spillway::target::riscv
