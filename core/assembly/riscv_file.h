// RISC-V assembly as input, as gcc and clang print it. It has its registers already, so it can be
// scheduled and run, and no other pass applies.
#pragma once

#include <deque>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/machine/code.h"

namespace spillway::assembly {

struct RiscvFile {
  struct Line {
    std::string text;  // Its labels or its directive.
    // If it had an instruction: that one's function and block.
    int function = -1;
    BlockId block;
  };
  std::vector<Line> lines;
  std::vector<machine::Function> functions;

  // Each instruction has an opcode of its own, which spells it as the file did.
  std::deque<std::string> patterns;
  std::deque<machine::Opcode> opcodes;
};

/// A function begins at the first label of the code, and at each that is declared global, declared
/// a function, or called. Throws `InputError`.
std::shared_ptr<const RiscvFile> readRiscv(std::string_view text);

/// The file, with the instructions of `functions` in place of its own.
std::string printRiscv(const RiscvFile& file, const std::vector<machine::Function>& functions);

/// Assembly for a `main` that calls the function with integers, and reports what it returns.
/// Throws `UsageError`.
std::string callerOf(const std::string& function, std::span<const std::string> arguments);

}  // namespace spillway::assembly
