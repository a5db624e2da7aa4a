// What one line of RISC-V assembly defines, uses and does, read from the simulator's tables.
#pragma once

#include <string>

#include "core/machine/code.h"
#include "core/sim/riscv/syntax.h"

namespace spillway::assembly {

/// Registers have the numbers that the simulator gives them.
struct Meaning {
  enum class Flow { Next, Branch, Jump, IndirectJump, Return, Call, TailCall };
  Flow flow = Flow::Next;
  std::string target;  // A label, if it names one.
  std::vector<machine::Operand> defs;
  std::vector<machine::Operand> uses;
  machine::Effects effects;
};

/// Puts the mnemonic and the registers into lower case. Throws `InputError`.
Meaning meaningOf(sim::riscv::Statement& statement);

}  // namespace spillway::assembly
