// The calling conventions of the RISC-V ELF psABI: LP64D for rv64, and ILP32 for rv32.
//
// By the integer convention, a value of one or two words takes the next of a0 to a7, and then the
// stack, and may be split between them. Anything larger goes by address. What is aligned to two
// words is so on the stack too, and after `...` it starts at an even register.
//
// LP64D tries fa0 to fa7 first, for a named argument that is a float, or a struct of one float, of
// two, or of a float and an integer. A result goes where a first argument would.
#pragma once

#include "core/target/common/convention.h"
#include "core/target/riscv/variant.h"

namespace spillway::target::riscv {

const Abi& abiOf(const Variant& variant);

}  // namespace spillway::target::riscv
