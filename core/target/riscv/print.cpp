// Prints the program's functions and data, then `main`, then the run-time library.
//
// Each instruction has a comment, which is for the simulator as much as for the reader:
//
//   ld a0, 8(sp)     # line 7, spill
//   call user.gcd    # line 7, takes a0 a1, gives a0
//
// A check that fails branches to a stub after its function, which tells the library the line.
#include "core/target/riscv/print.h"

#include <fmt/core.h>

#include <map>
#include <set>

#include "core/machine/spelling.h"
#include "core/target/common/data.h"
#include "core/target/common/symbols.h"
#include "core/target/riscv/frame.h"
#include "core/target/riscv/lines.h"
#include "core/target/riscv/opcodes.h"
#include "core/target/riscv/registers.h"
#include "core/target/riscv/runtime.h"
#include "core/target/riscv/startup.h"

namespace spillway::target::riscv {
namespace {

using machine::Instruction;
using machine::Operand;
using machine::RegClass;

std::string registersAmong(const std::vector<Operand>& operands) {
  std::string names;
  for (const Operand operand : operands)
    if (operand.isReg()) names += fmt::format(" {}", nameOf(operand.reg()));
  return names.empty() ? " nothing" : names;
}

class FunctionPrinter {
 public:
  FunctionPrinter(const machine::Function& function, const ir::Function& source, int index,
                  const std::set<std::string>& defined, Texts& texts)
      : function_(function),
        index_(index),
        defined_(defined),
        texts_(texts),
        frame_(function, source.storage) {}

  Lines run() {
    append(lines_, functionSymbol(function_.name) + ':');
    append(lines_, frame_.prologue(), fmt::format("line {}", function_.span.line));
    for (const machine::Block& block : function_.blocks) {
      if (!block.label.empty()) append(lines_, labelSymbol(index_, block.label) + ':');
      for (const Instruction& instruction : block.code)
        append(lines_, textOf(instruction), commentOn(instruction));
    }
    for (const auto& [fault, label] : stubs_) {
      const auto& [line, routine] = fault;
      append(lines_, fmt::format("{}:\nli a0, {}\ncall {}", label, line, routine),
             fmt::format("line {}", line));
    }
    lengthenBranches(lines_);
    return std::move(lines_);
  }

 private:
  std::string textOf(const Instruction& in) {
    if (in.isCopy()) return move(in.defs[0], in.uses[0]);
    if (in.opcode == &kReturn) return frame_.epilogue() + "ret";
    if (in.opcode == &kLoadParameter) {
      const machine::Reg reg = in.defs[0].reg();
      return loadFromStack(classOf(reg), nameOf(reg), frame_.offsetOfIncoming(in.uses[0].value));
    }
    if (in.opcode == &kStoreArgument) {
      const machine::Reg reg = in.uses[0].reg();
      return storeToStack(classOf(reg), nameOf(reg), in.uses[1].value);
    }
    if (in.opcode == &kFrameAddress)
      return frame_.locateStorage(nameOf(in.defs[0].reg()), in.uses[1].value);
    if (in.opcode == &kFail) {
      return fmt::format("li a0, {}\nlla a1, {}\ncall {}", lineOf(in),
                         texts_.labelFor(machine::spell(function_, in.uses[0])), runtime::kFault);
    }
    return machine::spell(in, [&](Operand operand) { return spell(in, operand); });
  }

  std::string move(Operand to, Operand from) const {
    const RegClass cls = function_.classOf(to);
    if (to.isReg() && from.isReg()) {
      return fmt::format("{} {}, {}", cls == RegClass::Float ? "fmv.d" : "mv", nameOf(to.reg()),
                         nameOf(from.reg()));
    }
    if (to.isReg()) return loadFromStack(cls, nameOf(to.reg()), frame_.offsetOf(from.slot()));
    if (from.isReg()) return storeToStack(cls, nameOf(from.reg()), frame_.offsetOf(to.slot()));
    const std::string_view scratch = cls == RegClass::Float ? "ft11" : "t5";
    return loadFromStack(cls, scratch, frame_.offsetOf(from.slot())) +
           storeToStack(cls, scratch, frame_.offsetOf(to.slot()));
  }

  std::string spell(const Instruction& in, Operand operand) {
    std::string text = machine::spell(function_, operand);
    if (operand.kind == Operand::Kind::Block) return labelSymbol(index_, text);
    if (operand.kind != Operand::Kind::Symbol || in.opcode == &kCallRuntime) return text;
    if (in.opcode == &kGlobalAddress) return text;
    if (in.opcode == &kTextAddress) return texts_.labelFor(text);
    if (in.opcode != &kCall) return stubFor(lineOf(in), text);
    return defined_.contains(text) ? functionSymbol(text) : externalSymbol(text);
  }

  std::string stubFor(int line, const std::string& fault) {
    const std::string label = fmt::format(".Lfault{}.{}", index_, stubs_.size() + 1);
    return stubs_.try_emplace({line, fault}, label).first->second;
  }

  std::string commentOn(const Instruction& in) const {
    std::string comment = fmt::format("line {}", lineOf(in));
    if (in.isCopy() && (in.defs[0].isSlot() || in.uses[0].isSlot())) comment += ", spill";
    if (in.isCall())
      comment +=
          fmt::format(", takes{}, gives{}", registersAmong(in.uses), registersAmong(in.defs));
    return comment;
  }

  int lineOf(const Instruction& in) const {
    return in.span.line > 0 ? in.span.line : function_.span.line;
  }

  const machine::Function& function_;
  int index_;
  const std::set<std::string>& defined_;  // The names of the program's functions.
  Texts& texts_;
  Frame frame_;
  std::map<std::pair<int, std::string>, std::string> stubs_;  // Labels, by line and fault.
  Lines lines_;
};

}  // namespace

machine::Assembly print(const ir::Program& program, std::span<const machine::Function> allocated) {
  // Textbook code defines nothing that it could call: it is named `main` only for convenience.
  std::set<std::string> defined;
  if (program.convention != ir::Convention::Textbook)
    for (const machine::Function& function : allocated) defined.insert(function.name);

  Texts texts;
  machine::Assembly assembly;
  assembly.text =
      "# RV64, by Spillway. Link with: riscv64-linux-gnu-gcc -static FILE.s\n    .text\n";
  for (int i = 0; i < std::ssize(allocated); ++i) {
    const Lines lines =
        FunctionPrinter(allocated[i], program.functions[i], i, defined, texts).run();
    assembly.text += fmt::format("\n    .globl {}\n", functionSymbol(allocated[i].name));
    assembly.text += layOut(lines);
    std::vector<std::string>& listing = assembly.listings.emplace_back();
    for (const Line& line : lines) listing.push_back(line.indented());
  }

  assembly.text += printGlobals(program.globals) + texts.print();

  assembly.text += "\n# The rest of the file is the run-time library.\n";
  assembly.text += runtime::kSection;
  assembly.text += startup(program);
  assembly.text += runtime::routinesFor(assembly.text);
  assembly.text += "\n    .section .note.GNU-stack, \"\", @progbits\n";
  return assembly;
}

}  // namespace spillway::target::riscv
