// Assembles x86-64, in AT&T's syntax or after `.intel_syntax noprefix` in Intel's. It refuses what
// the hardware cannot encode, such as two operands in memory or an immediate of over 32 bits.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/sim/assembler.h"
#include "core/sim/x86/isa.h"

namespace spillway::sim::x86 {

struct Code {
  std::vector<Instruction> instructions;
  std::vector<std::string> undefinedFunctions;
};

struct Assembled {
  Image image;
  Memory memory;
  Code code;
};

/// Throws `InputError`.
Assembled assemble(std::string_view text);

}  // namespace spillway::sim::x86
