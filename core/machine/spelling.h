// Turns an instruction's pattern into text.
#pragma once

#include <functional>
#include <string>

#include "core/machine/code.h"

namespace spillway::machine {

/// An operand as a listing shows it: `sum`, `M[slot1]`, `8`, or a block's label.
std::string spell(const Function& function, Operand operand);

/// The instruction's pattern, with each operand as `spellOperand` gives it.
std::string spell(const Instruction& instruction,
                  const std::function<std::string(Operand)>& spellOperand);

/// The instruction as a listing shows it, on one line.
std::string spell(const Function& function, const Instruction& instruction);

}  // namespace spillway::machine
