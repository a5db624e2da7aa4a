// What selection can know of a variable beyond the instruction at hand.
#pragma once

#include <optional>

#include "core/ir/ir.h"

namespace spillway::target::riscv {

class Definitions {
 public:
  explicit Definitions(const ir::Function& function);

  /// The value of a literal, or of a variable that is only ever given one constant.
  std::optional<Word> constantOf(const ir::Operand& operand) const;

 private:
  struct Facts {
    int definitions = 0;
    const ir::Instruction* definition = nullptr;  // The last. None for a parameter.
  };
  IdVector<ir::VarId, Facts> facts_;
};

}  // namespace spillway::target::riscv
