// Prints allocated code as one file that the GNU assembler accepts and the C library completes.
#pragma once

#include <span>

#include "core/machine/target.h"
#include "core/target/x86/syntax.h"

namespace spillway::target::x86 {

machine::Assembly print(const ir::Program& program, std::span<const machine::Function> allocated,
                        Syntax syntax);

}  // namespace spillway::target::x86
