// Prints a function around its frame. The saved registers are pushed; common/frame.h has the rest.
#include "core/target/x86/parts.h"

#include <fmt/format.h>

#include <array>
#include <ranges>

#include "core/machine/spelling.h"
#include "core/target/common/frame.h"
#include "core/target/common/printer.h"
#include "core/target/common/symbols.h"
#include "core/target/common/transfer.h"
#include "core/target/x86/forms.h"
#include "core/target/x86/opcodes.h"
#include "core/target/x86/registers.h"

namespace spillway::target::x86 {
namespace {

constexpr auto kOppositeBranches = std::to_array<TransferSyntax::Opposites>({
    {"je", "jne"},
    {"jl", "jge"},
    {"jg", "jle"},
    {"jb", "jae"},
    {"ja", "jbe"},
    {"jp", "jnp"},
    {"jo", "jno"},
});

std::string onStack(Word offset) {
  return offset == 0 ? "(%rsp)" : fmt::format("{}(%rsp)", offset);
}

class Printer final : public FunctionPrinter {
 public:
  explicit Printer(const PrintJob& job)
      : FunctionPrinter(job, isCalleeSaved),
        ownStorage_(static_cast<int>(job.source.storage.size())),
        saved_(registersToSave(job.function, isCalleeSaved)),
        frame_(FrameNeeds::of(job.function, saved_), {kWordBytes, true, kQuad.arrayAlignment}),
        localBytes_(frame_.bytes() - static_cast<int>(saved_.size()) * kWordBytes) {
    job.layout.frame = frame_.parts();
    job.layout.frameBytes = frame_.bytes();
  }

 private:
  std::string prologue() const override {
    std::string text;
    for (const Reg reg : saved_) text += fmt::format("pushq %{}\n", nameOf(reg));
    if (localBytes_ > 0) text += fmt::format("subq ${}, %rsp\n", localBytes_);
    for (const Reg reg : function_.unnamedArguments) {
      const std::vector<Reg>& all = argumentRegisters(classOf(reg));
      const int at =
          savedAt(classOf(reg), static_cast<int>(std::ranges::find(all, reg) - all.begin()));
      text += oneMove(Operand::of(reg), place(Operand::of(reg)),
                      onStack(frame_.offsetOfStorage(ownStorage_) + at)) +
              '\n';
    }
    return text;
  }

  std::string epilogue() const override {
    std::string text = localBytes_ > 0 ? fmt::format("addq ${}, %rsp\n", localBytes_) : "";
    for (const Reg reg : std::views::reverse(saved_))
      text += fmt::format("popq %{}\n", nameOf(reg));
    return text;
  }

  std::string stub(int line, const std::string& routine) const override {
    return fmt::format("movl ${}, %edi\ncall {}", line, routine);
  }

  std::string failure(int line, const std::string& cause) const override {
    return fmt::format("leaq {}(%rip), %rsi\n{}", cause, stub(line, std::string(runtime::kFault)));
  }

  std::string jumpByTable(Reg index, const std::string& label) const override {
    return fmt::format("leaq {}(%rip), %r11\nmovq (%r11,%{},8), %r11\njmp *%r11", label,
                       nameOf(index));
  }

  std::string textOf(const Instruction& in) override {
    if (in.isCopy()) return move(in.defs[0], in.uses[0]);
    if (in.isCall() && !in.uses[0].isReg()) return "call " + spellConstant(in, in.uses[0]);
    if (in.opcode == &kLoadParameter)
      return oneMove(in.defs[0], incoming(in.uses[0]), place(in.defs[0]));
    if (in.opcode == &kLocateParameter)
      return fmt::format("leaq {}, {}", incoming(in.uses[0]), place(in.defs[0]));
    if (in.opcode == &kStoreArgument)
      return oneMove(in.uses[0], place(in.uses[0]), onStack(in.uses[1].value));
    if (in.opcode == &kCopyArgument)
      return copyArgument(place(in.uses[0]), in.uses[1].value, in.uses[2].value);
    return spellForm(in, static_cast<const Form&>(*in.opcode));
  }

  std::string incoming(Operand offset) const {
    return onStack(frame_.offsetOfIncoming(static_cast<int>(offset.value)));
  }

  static std::string copyArgument(const std::string& from, Word offset, Word bytes) {
    constexpr Word kMostUnrolled = 32;
    if (bytes > kMostUnrolled)
      return fmt::format(
          "movq ${}, %r11\n1:\nmovsd -8({},%r11), %xmm15\nmovsd %xmm15, {}(%rsp,%r11)\nsubq $8, "
          "%r11\njne 1b",
          bytes, from, offset - kWordBytes);
    std::string text;
    for (Word at = 0; at < bytes; at += kWordBytes)
      text += fmt::format("movq {}({}), %r11\nmovq %r11, {}\n", at, from, onStack(offset + at));
    return text;
  }

  std::string spellForm(const Instruction& in, const Form& form) {
    const Opcode printed{form.printed};
    return machine::spell({&printed, in.defs, in.uses}, [&](Operand operand) {
      if (operand.isReg() || operand.isSlot()) return place(operand);
      if (form.storage < 0 || operand != in.uses[form.storage]) return spellConstant(in, operand);
      const int storage = static_cast<int>(in.uses[form.storage + 1].value);
      const Word offset = frame_.offsetOfStorage(storage) + in.uses[form.storage + 2].value;
      return offset == 0 ? "" : std::to_string(offset);
    });
  }

  /// No instruction has two operands in memory, so a move between slots goes through r11.
  std::string move(Operand to, Operand from) const {
    if (to.isSlot() && from.isSlot())
      return fmt::format("movq {}, %r11\nmovq %r11, {}", place(from), place(to));
    if (to.isReg() && from.isReg() && function_.classOf(to) == RegClass::Float)
      return fmt::format("movapd {}, {}", place(from), place(to));
    return oneMove(to, place(from), place(to));
  }

  /// `value` gives only the class, which decides the mnemonic.
  std::string oneMove(Operand value, const std::string& from, const std::string& to) const {
    return fmt::format("{} {}, {}", function_.classOf(value) == RegClass::Float ? "movsd" : "movq",
                       from, to);
  }

  std::string place(Operand operand) const {
    return operand.isSlot() ? onStack(frame_.offsetOf(operand.slot()))
                            : fmt::format("%{}", nameOf(operand.reg()));
  }

  int ownStorage_;  // The first that is the convention's.
  std::vector<Reg> saved_;
  FrameLayout frame_;
  int localBytes_;
};

}  // namespace

Symbols symbolsFor(ir::Convention convention, Syntax syntax) {
  return {convention == ir::Convention::C,
          syntax == Syntax::Intel
              ? +[](std::string_view name) { return isAmbiguous(name, Syntax::Intel); }
              : +[](std::string_view name) { return isAmbiguous(name, Syntax::Att); }};
}

machine::Assembly print(const ir::Program& program, std::span<const machine::Function> allocated,
                        Syntax syntax) {
  const Symbols symbols = symbolsFor(program.convention, syntax);
  const auto printFunction = [&](const PrintJob& job) {
    Lines lines = Printer(job).run();
    if (job.source.optimised) removeJumps(lines, job.index, {"jmp", kOppositeBranches});
    for (Line& line : lines) line.text = render(line.text, syntax);
    return lines;
  };
  const auto libraryFor = [&](std::string_view text) {
    const std::string main = startup(program);
    const std::string aliases = symbols.aliasesIn(program);
    return render(main + runtime::routinesFor(std::string(text) + main, library()), syntax) +
           (aliases.empty() ? "" : "\n    .att_syntax\n" + aliases);
  };
  std::string heading = "# x86-64, by Spillway. Link with: gcc FILE.s\n";
  if (syntax == Syntax::Intel) heading += "    .intel_syntax noprefix\n";
  return printFile(program, allocated, {heading, kQuad, symbols, printFunction, libraryFor});
}

}  // namespace spillway::target::x86
