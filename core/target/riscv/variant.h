// Which RISC-V machine the code is for. One selector, frame and printer serve them all.
#pragma once

#include <optional>
#include <string_view>

#include "core/ir/ir.h"

namespace spillway::target::riscv {

struct Variant {
  ir::WordSize word;
  bool forRars = false;  // Keeps to what the simulators RARS and Ripes both have.

  /// RV32 has no floating-point registers here: a double takes an even and an odd integer register.
  constexpr bool hasPairs() const { return word == ir::kWord32; }
  constexpr std::string_view name() const { return hasPairs() ? "rv32" : "rv64"; }
  /// The mnemonics that load and store a word.
  constexpr std::string_view load() const { return word == ir::kWord32 ? "lw" : "ld"; }
  constexpr std::string_view store() const { return word == ir::kWord32 ? "sw" : "sd"; }
};

inline constexpr Variant kRv64{ir::kWord64};
inline constexpr Variant kRv32{ir::kWord32};
inline constexpr Variant kRv32ForRars{ir::kWord32, true};

/// Where the function first has a value of one of these types, if it has any.
std::optional<SourceSpan> firstIn(const ir::Function& function,
                                  std::initializer_list<ir::Type> types);

}  // namespace spillway::target::riscv
