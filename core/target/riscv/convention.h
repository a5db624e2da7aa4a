// The calling conventions of the RISC-V ELF psABI.
//
// LP64D, for rv64: integers go in a0 to a7 and doubles in fa0 to fa7. A double that finds no
// floating-point register is passed as an integer would be, and what finds no register at all takes
// the next word of the stack.
//
// ILP32, for rv32: a double is two words, the low one first, in the next two of a0 to a7. Those
// need not be an even/odd pair, and the last register may take only the low word. A double that is
// wholly on the stack starts at a multiple of 8.
#pragma once

#include "core/target/common/convention.h"
#include "core/target/riscv/variant.h"

namespace spillway::target::riscv {

const Abi& abiOf(const Variant& variant);

/// For printf. On rv32 a double starts at an even register. On rv64 it must be given as an integer.
const Abi& variadicAbiOf(const Variant& variant);

}  // namespace spillway::target::riscv
