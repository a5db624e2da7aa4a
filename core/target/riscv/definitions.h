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

  /// The instruction that defines this temporary, if it need not be selected: each use can do its
  /// work as well. That holds, in optimised code, for a small constant added to an address, and for
  /// a comparison without a sign that a branch tests.
  const ir::Instruction* foldedInto(const ir::Operand& use) const;

 private:
  struct Facts {
    int definitions = 0;
    const ir::Instruction* definition = nullptr;  // The last. None for a parameter.
    bool folds = false;
  };

  void cancelUnsafeFolds(const ir::Function& function);

  IdVector<ir::VarId, Facts> facts_;
};

}  // namespace spillway::target::riscv
