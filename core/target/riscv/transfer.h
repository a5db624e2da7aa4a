// A printed branch or jump, taken apart.
#pragma once

#include <optional>
#include <string>

#include "core/target/common/lines.h"

namespace spillway::target::riscv {

struct Transfer {
  std::string mnemonic;
  std::string registers;  // "a0, a1, ". Empty for a jump.
  std::string label;

  bool isJump() const { return mnemonic == "j"; }
  std::string text() const { return mnemonic + ' ' + registers + label; }
  /// The branch that is taken just when this one is not.
  Transfer opposite(const std::string& to) const;
};

std::optional<Transfer> transferIn(const Line& line);

}  // namespace spillway::target::riscv
