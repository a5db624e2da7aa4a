// Writes `main` for one program. It parses the command line into the array `spillway.arguments`,
// passes that array's words to the program's own `main` as any caller would, and afterwards
// reports the results of textbook code.
#include "core/target/riscv/startup.h"

#include <fmt/core.h>

#include "core/target/common/runtime.h"
#include "core/target/common/startup.h"
#include "core/target/common/symbols.h"
#include "core/target/riscv/convention.h"
#include "core/target/riscv/frame.h"
#include "core/target/riscv/lines.h"
#include "core/target/riscv/registers.h"

namespace spillway::target::riscv {
namespace {

using machine::RegClass;

std::string argumentWord(int index) {
  return fmt::format("spillway.arguments+{}", index * kWordBytes);
}

/// Requires: argc is in a0 and argv in a1.
void parseByPosition(Lines& code, const ir::Function& main) {
  const int count = static_cast<int>(main.parameters.size());
  append(code, "mv s0, a1", "argv");
  append(code, fmt::format("li a1, {}\ncall spillway.check_count", count));
  for (int i = 0; i < count; ++i) {
    const ir::Type type = main.variables[main.parameters[i]].type;
    append(code, fmt::format("addi s0, s0, 8\nld a0, 0(s0)\ncall {}\nsd a0, {}, t5",
                             runtime::parserOf(type), argumentWord(i)));
  }
}

void callMain(Lines& code, const ir::Function& main) {
  const std::vector<ArgumentPlace> places = placeParameters(lp64d(), main);

  int stackBytes = 0;
  for (const auto [reg, offset] : places)
    if (!reg.valid()) stackBytes = alignedForStack(offset + kWordBytes);

  append(code, moveStackPointer(-stackBytes));
  for (int i = 0; i < std::ssize(places); ++i) {
    const auto [reg, offset] = places[i];
    if (!reg.valid()) {
      append(code, fmt::format("ld t5, {}", argumentWord(i)));
      append(code, storeToStack(RegClass::Int, "t5", offset));
    } else if (classOf(reg) == RegClass::Float) {
      append(code, fmt::format("fld {}, {}, t5", nameOf(reg), argumentWord(i)));
    } else {
      append(code, fmt::format("ld {}, {}", nameOf(reg), argumentWord(i)));
    }
  }
  append(code, "call " + functionSymbol(main.name));
  append(code, moveStackPointer(stackBytes));
}

}  // namespace

std::string startup(const ir::Program& program) {
  const ir::Function* main = program.find("main");
  if (!main) return {};
  const bool isTextbook = program.convention == ir::Convention::Textbook;

  Lines code;
  append(code, ".globl main\nmain:\naddi sp, sp, -16\nsd ra, 8(sp)\nsd s0, 0(sp)");
  if (isTextbook)
    append(code, "mv a0, a1\ncall spillway.parse_inputs");
  else
    parseByPosition(code, *main);
  callMain(code, *main);
  if (isTextbook)
    append(code, fmt::format("li a1, {}\ncall spillway.report", main->liveOut.size()));
  if (program.convention != ir::Convention::C) append(code, "li a0, 0");
  append(code, "ld s0, 0(sp)\nld ra, 8(sp)\naddi sp, sp, 16\nret");

  return "\n# Reads the command line and calls the program.\n" + layOut(code) +
         startupData(program, *main, {});
}

}  // namespace spillway::target::riscv
