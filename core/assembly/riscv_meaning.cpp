// A pseudo-instruction is expanded into real ones, and each of those is decoded. The line defines
// what any of them defines, and uses what they read from outside it.
#include "core/assembly/riscv_meaning.h"

#include <algorithm>

#include "core/base/text.h"
#include "core/sim/riscv/decoder.h"

namespace spillway::assembly {
namespace {

using namespace sim::riscv;
using machine::Operand;
using Flow = Meaning::Flow;
using Memory = machine::Effects::Memory;

Operand operandOf(Register reg) { return Operand::of(machine::Reg(reg)); }

void foldCase(Statement& statement) {
  statement.mnemonic = lowerCase(statement.mnemonic);
  for (std::string& operand : statement.operands) {
    const std::size_t start = operand.ends_with(')') ? operand.rfind('(') + 1 : 0;
    const std::string name =
        lowerCase(operand.substr(start, operand.size() - start - (start > 0 ? 1 : 0)));
    if (registerNamed(name)) operand.replace(start, name.size(), name);
  }
}

/// The real instructions that the statement stands for.
std::vector<Statement> expand(const Statement& statement) {
  const std::vector<std::string>& operands = statement.operands;
  const std::string text =
      statement.mnemonic == "li" && operands.size() == 2
          ? expandLoadImmediate(operands[0], evaluate(operands[1], statement.line,
                                                      [](std::string_view) { return 0; }))
          : expandPseudo(statement.mnemonic, operands);
  std::vector<Statement> real;
  for (const std::string_view line : splitWords(text, "\n"))
    real.push_back(parseStatement(line, statement.line));
  return real.empty() ? std::vector{statement} : real;
}

int widthOf(Op op) {
  switch (op) {
    case Op::Lb:
    case Op::Lbu:
    case Op::Sb: return 1;
    case Op::Lh:
    case Op::Lhu:
    case Op::Sh: return 2;
    case Op::Ld:
    case Op::Sd: return 8;
    default: return 4;
  }
}

Flow flowOf(const Statement& statement, const Instruction& in) {
  if (isBranch(in.op)) return Flow::Branch;
  if (in.op != Op::Jal && in.op != Op::Jalr) return Flow::Next;
  if (in.rd != kNowhere) return Flow::Call;
  if (in.op == Op::Jal) return statement.mnemonic == "tail" ? Flow::TailCall : Flow::Jump;
  return in.rs1 == kRa ? Flow::Return : Flow::IndirectJump;
}

}  // namespace

Meaning meaningOf(Statement& statement) {
  foldCase(statement);
  const std::vector<Statement> parts = expand(statement);
  Meaning meaning;
  machine::Effects& effects = meaning.effects;
  effects.expansion = static_cast<int>(parts.size()) - 1;
  for (const Statement& part : parts) {
    // No symbol has its value yet. Any will do that the operand can hold.
    const Form* form = formOf(part.mnemonic);
    const bool hasTarget =
        form != nullptr && form->operands.find_first_of("jf") != std::string_view::npos;
    bool symbolic = false;
    const Instruction in = decode(part, kCodeBase, [&](std::string_view) {
      symbolic = true;
      return hasTarget ? kCodeBase : 0;
    });

    for (const Register reg : {in.rs1, in.rs2, in.rs3})
      if (reg != kZero && std::ranges::count(meaning.defs, operandOf(reg)) == 0)
        meaning.uses.push_back(operandOf(reg));
    if (in.rd != kNowhere) meaning.defs.push_back(operandOf(in.rd));
    meaning.flow = flowOf(statement, in);
    if (hasTarget) meaning.target = part.operands.back();
    effects.work = workOf(in.op);
    if (isLoad(in.op) || isStore(in.op)) {
      effects.memory = isLoad(in.op) ? Memory::Load : Memory::Store;
      effects.width = widthOf(in.op);
      if (symbolic) continue;
      effects.base = static_cast<int>(meaning.uses.size());
      effects.offset = effects.base + 1;
      meaning.uses.insert(meaning.uses.end(), {operandOf(in.rs1), Operand::number(in.immediate)});
    }
    // What `auipc` gives depends on where it stands, and a system call may read or write anything.
    effects.pinned =
        effects.pinned || in.op == Op::Auipc || in.op == Op::Trap || part.mnemonic == "fence";
    if (in.op == Op::Trap || part.mnemonic == "fence" || meaning.flow == Flow::Call)
      effects.memory = Memory::Anything;
  }
  return meaning;
}

}  // namespace spillway::assembly
