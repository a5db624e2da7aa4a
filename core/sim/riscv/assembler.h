// Assembles and links a file, so that running it needs no more parsing.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/sim/memory.h"
#include "core/sim/riscv/isa.h"

namespace spillway::sim::riscv {

/// What the text says about an instruction beyond what it does.
struct Remarks {
  int line = 0;  // In the source; in the assembly, if the text names no source lines.
  bool isMove = false;
  bool isSpill = false;
  RegisterSet takes = kArgumentRegisters;
  RegisterSet gives = kResultRegisters;
};

struct Image {
  std::vector<Instruction> code;
  std::vector<Remarks> remarks;  // For each instruction.
  int main = 0;
  int exit = 0;  // Where `main` returns to.
  std::vector<std::string> undefinedFunctions;
};

/// Returns the code, and puts the data in `memory`.
Image assemble(std::string_view text, Memory& memory);

}  // namespace spillway::sim::riscv
