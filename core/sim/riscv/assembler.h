// Assembles and links a file of RISC-V.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/sim/assembler.h"
#include "core/sim/riscv/isa.h"

namespace spillway::sim::riscv {

struct Code {
  std::vector<Instruction> instructions;
  std::vector<std::string> undefinedFunctions;
};

struct Assembled {
  Code code;
  Image image;
  Memory memory;  // With the data in it.
};

Assembled assemble(std::string_view text, Model model);

}  // namespace spillway::sim::riscv
