#include "core/target/riscv/definitions.h"

namespace spillway::target::riscv {

Definitions::Definitions(const ir::Function& function) : facts_(function.variables.size()) {
  for (const ir::VarId parameter : function.parameters) ++facts_[parameter].definitions;
  for (const ir::Block& block : function.blocks) {
    for (const ir::Instruction& in : block.code) {
      for (const ir::VarId dest : in.dests) {
        ++facts_[dest].definitions;
        facts_[dest].definition = &in;
      }
    }
  }
}

std::optional<Word> Definitions::constantOf(const ir::Operand& operand) const {
  if (!operand.isVar()) return operand.value;
  const auto& [definitions, definition] = facts_[operand.var];
  if (definitions != 1 || definition == nullptr || definition->op != ir::Op::Const)
    return std::nullopt;
  return definition->args[0].value;
}

}  // namespace spillway::target::riscv
