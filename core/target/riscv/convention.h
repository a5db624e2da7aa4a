// The LP64D calling convention, from the RISC-V ELF psABI.
//
// Integers go in a0 to a7 and doubles in fa0 to fa7. A double that finds no floating-point
// register is passed as an integer would be, and what finds no register at all takes the next
// word of the stack.
#pragma once

#include "core/target/common/convention.h"

namespace spillway::target::riscv {

const Abi& lp64d();

}  // namespace spillway::target::riscv
