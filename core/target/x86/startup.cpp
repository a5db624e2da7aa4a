// Writes `main` for one program. It parses the command line into the array `spillway.arguments`,
// passes that array's words to the program's own `main` as any caller would, and afterwards
// reports the results of textbook code.
#include "core/target/x86/parts.h"

#include <fmt/format.h>

#include "core/target/common/lines.h"
#include "core/target/common/runtime.h"
#include "core/target/common/startup.h"
#include "core/target/common/symbols.h"
#include "core/target/x86/opcodes.h"
#include "core/target/x86/registers.h"

namespace spillway::target::x86 {
namespace {

std::string argumentWord(int index) {
  return fmt::format("spillway.arguments+{}(%rip)", index * kWordBytes);
}

/// Requires: argc is in edi and argv in rsi.
void parseByPosition(Lines& code, const ir::Function& main) {
  const int count = static_cast<int>(main.parameters.size());
  append(code, "movq %rsi, %rbx", "argv");
  append(code, fmt::format("movl ${}, %esi\ncall spillway.check_count", count));
  for (int i = 0; i < count; ++i)
    append(code, fmt::format("movq {}(%rbx), %rdi\ncall {}\nmovq %rax, {}", (i + 1) * kWordBytes,
                             runtime::parserOf(main.variables[main.parameters[i]].type),
                             argumentWord(i)));
}

void callMain(Lines& code, const ir::Function& main) {
  const std::vector<Piece> places = placeParameters(systemV(), main);
  int stackBytes = 0;
  for (const Piece& place : places)
    if (!place.reg.valid()) stackBytes = place.offset / 16 * 16 + 16;

  if (stackBytes > 0) append(code, fmt::format("subq ${}, %rsp", stackBytes));
  for (int i = 0; i < std::ssize(places); ++i) {
    const Reg reg = places[i].reg;
    if (reg.valid())
      append(code, fmt::format("{} {}, %{}", classOf(reg) == RegClass::Int ? "movq" : "movsd",
                               argumentWord(i), nameOf(reg)));
    else
      append(code,
             fmt::format("movq {}, %r11\nmovq %r11, {}(%rsp)", argumentWord(i), places[i].offset));
  }
  append(code, "call " + Symbols().function(main.name));
  if (stackBytes > 0) append(code, fmt::format("addq ${}, %rsp", stackBytes));
}

}  // namespace

std::string startup(const ir::Program& program) {
  const ir::Function* main = program.find("main");
  if (!main || program.convention == ir::Convention::C) return {};
  const bool isTextbook = program.convention == ir::Convention::Textbook;

  Lines code;
  append(code, ".globl main\nmain:\npushq %rbx");
  if (isTextbook)
    append(code, "movq %rsi, %rdi\ncall spillway.parse_inputs");
  else
    parseByPosition(code, *main);
  for (const auto& [address, value] : program.initialMemory)
    append(code, fmt::format("movq ${}, spillway.memory+{}(%rip)", value,
                             (kFirstWordOfM + address) * kWordBytes));
  callMain(code, *main);
  if (isTextbook)
    append(code, fmt::format("movq %rax, %rdi\nmovl ${}, %esi\ncall spillway.report",
                             main->liveOut.size()));
  append(code, "xorl %eax, %eax\npopq %rbx\nret");

  return "\n# Reads the command line and calls the program.\n" + layOut(code) +
         startupData(program, *main, kQuad);
}

}  // namespace spillway::target::x86
