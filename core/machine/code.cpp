#include "core/machine/code.h"

#include <utility>

namespace spillway::machine {

Operand Function::addSymbol(std::string text) {
  symbols.push_back(std::move(text));
  return {Operand::Kind::Symbol, static_cast<std::int64_t>(symbols.size()) - 1};
}

RegClass Function::classOf(Operand place) const {
  return place.isSlot() ? slotClasses[place.slot()] : regs[place.reg()].cls;
}

void numberInstructions(Function& function) {
  int count = 0;
  for (Block& block : function.blocks)
    for (Instruction& instruction : block.code) instruction.id = InstrId(count++);
}

}  // namespace spillway::machine
