#include "core/target/riscv/print.h"

#include <fmt/core.h>

#include "core/machine/spelling.h"
#include "core/target/common/printer.h"
#include "core/target/common/runtime.h"
#include "core/target/riscv/frame.h"
#include "core/target/riscv/lines.h"
#include "core/target/riscv/opcodes.h"
#include "core/target/riscv/registers.h"
#include "core/target/riscv/routines.h"
#include "core/target/riscv/startup.h"

namespace spillway::target::riscv {
namespace {

using machine::Instruction;
using machine::Operand;
using machine::RegClass;

class Printer final : public FunctionPrinter {
 public:
  explicit Printer(const PrintJob& job)
      : FunctionPrinter(job), frame_(job.function, job.source.storage) {}

 private:
  std::string prologue() const override { return frame_.prologue(); }

  std::string stub(int line, const std::string& routine) const override {
    return fmt::format("li a0, {}\ncall {}", line, routine);
  }

  std::string textOf(const Instruction& in) override {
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
                         spellConstant(in, in.uses[0]), runtime::kFault);
    }
    return machine::spell(in, [&](Operand operand) { return spellConstant(in, operand); });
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

  Frame frame_;
};

}  // namespace

machine::Assembly print(const ir::Program& program, std::span<const machine::Function> allocated) {
  const auto printFunction = [](const PrintJob& job) {
    Lines lines = Printer(job).run();
    lengthenBranches(lines);
    return lines;
  };
  const auto libraryFor = [&](std::string_view text) {
    const std::string main = startup(program);
    return main + runtime::routinesFor(std::string(text) + main, library());
  };
  return printFile(program, allocated,
                   {"# RV64, by Spillway. Link with: riscv64-linux-gnu-gcc -static FILE.s\n",
                    {},
                    printFunction,
                    libraryFor});
}

}  // namespace spillway::target::riscv
