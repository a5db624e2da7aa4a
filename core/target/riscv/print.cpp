#include "core/target/riscv/parts.h"

#include <fmt/format.h>

#include "core/machine/spelling.h"
#include "core/target/common/printer.h"
#include "core/target/common/runtime.h"
#include "core/target/common/transfer.h"
#include "core/target/riscv/frame.h"
#include "core/target/riscv/lines.h"
#include "core/target/riscv/opcodes.h"
#include "core/target/riscv/registers.h"

namespace spillway::target::riscv {
namespace {

class Printer final : public FunctionPrinter {
 public:
  Printer(const PrintJob& job, const Variant& variant)
      : FunctionPrinter(job, isCalleeSaved), variant_(variant), frame_(job.function, variant) {
    job.layout.frame = frame_.layout().parts();
    job.layout.frameBytes = frame_.layout().bytes();
  }

 private:
  std::string prologue() const override { return frame_.prologue(); }
  std::string epilogue() const override { return frame_.epilogue(); }

  std::string stub(int line, const std::string& routine) const override {
    return fmt::format("li a0, {}\ncall {}", line, routine);
  }

  std::string failure(int line, const std::string& cause) const override {
    return fmt::format("li a0, {}\nlla a1, {}\ncall {}", line, cause, runtime::kFault);
  }

  /// For RARS the entries are jumps, and not addresses: see `putTablesInCode`.
  std::string jumpByTable(Reg index, const std::string& label) const override {
    return fmt::format("lla t5, {}\nslli t6, {}, {}\nadd t5, t5, t6\n{}\njr t5", label,
                       nameOf(index), variant_.word == ir::kWord32 ? 2 : 3,
                       variant_.forRars ? "" : fmt::format("{} t5, 0(t5)", variant_.load()));
  }

  std::string textOf(const Instruction& in) override {
    if (in.isCopy()) return move(in.defs[0], in.uses[0]);
    if (in.opcode == &kLoadParameter)
      return loadFromStack(variant_, in.defs[0].reg(),
                           frame_.layout().offsetOfIncoming(in.uses[0].value));
    if (in.opcode == &kStoreArgument)
      return storeToStack(variant_, in.uses[0].reg(), in.uses[1].value);
    if (in.opcode == &kFrameAddress)
      return locateOnStack(in.defs[0].reg(), frame_.layout().offsetOfStorage(in.uses[1].value));
    if (in.opcode == &kLocateParameter)
      return locateOnStack(in.defs[0].reg(), frame_.layout().offsetOfIncoming(in.uses[0].value));
    return machine::spell(in, [&](Operand operand) { return spellConstant(in, operand); });
  }

  std::string move(Operand to, Operand from) const {
    const RegClass cls = function_.classOf(to);
    if (to.isReg() && from.isReg()) {
      return fmt::format("{} {}, {}", cls == RegClass::Float ? "fmv.d" : "mv", nameOf(to.reg()),
                         nameOf(from.reg()));
    }
    if (to.isReg()) return loadFromStack(variant_, to.reg(), frame_.layout().offsetOf(from.slot()));
    if (from.isReg())
      return storeToStack(variant_, from.reg(), frame_.layout().offsetOf(to.slot()));
    const Reg scratch = cls == RegClass::Float ? kFloatScratch : kScratch;
    return loadFromStack(variant_, scratch, frame_.layout().offsetOf(from.slot())) +
           storeToStack(variant_, scratch, frame_.layout().offsetOf(to.slot()));
  }

  Variant variant_;
  Frame frame_;
};

/// In Ripes, data cannot name an address.
void putTablesInCode(Lines& lines) {
  for (const Line& line : std::exchange(lines, {})) {
    lines.push_back({line.text, line.comment, line.instruction});
    for (const std::string& label : line.table)
      append(lines, &label == line.table.data() ? label + ':' : "j " + label, line.comment,
             line.instruction);
  }
}

}  // namespace

machine::Assembly print(const ir::Program& program, std::span<const machine::Function> allocated,
                        const Variant& variant, const std::string& heading,
                        const std::function<std::string(std::string_view text)>& libraryFor) {
  const auto printFunction = [&](const PrintJob& job) {
    Lines lines = Printer(job, variant).run();
    if (job.source.optimised) removeJumps(lines, job.index, kTransfers);
    lengthenBranches(lines, variant, job.index);
    if (variant.forRars) putTablesInCode(lines);
    return lines;
  };
  return printFile(program, allocated,
                   {heading, dataWordOf(variant), symbolsFor(program.convention, variant),
                    printFunction, libraryFor});
}

}  // namespace spillway::target::riscv
