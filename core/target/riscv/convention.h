// The LP64D calling convention, from the RISC-V ELF psABI.
//
// Integers go in a0 to a7 and doubles in fa0 to fa7. A double that finds no floating-point
// register is passed as an integer would be, and what finds no register at all takes the next
// word of the stack.
//
// A fixed register lives only from one parallel copy to the call beside it. So the allocator is
// free to coalesce a variable with its argument register, and nothing else can get in the way.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/target/riscv/builder.h"

namespace spillway::target::riscv {

struct ArgumentPlace {
  machine::Reg reg;  // Not valid if the argument is on the stack,
  int offset = 0;    // this many bytes above the caller's stack pointer.
};

std::vector<ArgumentPlace> placeArguments(std::span<const machine::RegClass> classes);

/// Moves the function's parameters from where its caller put them.
void receiveParameters(Builder& code, const Operands& parameters);

void call(Builder& code, const machine::Opcode& opcode, std::string_view callee,
          const Operands& arguments, std::optional<machine::Operand> result = std::nullopt);

void returnFromFunction(Builder& code, std::optional<machine::Operand> result);

}  // namespace spillway::target::riscv
