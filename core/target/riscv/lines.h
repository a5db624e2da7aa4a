// Lengthens the branches of a function that has been printed.
#pragma once

#include <array>

#include "core/target/common/transfer.h"
#include "core/target/riscv/variant.h"

namespace spillway::target::riscv {

inline constexpr auto kOppositeBranches = std::to_array<TransferSyntax::Opposites>({
    {"beq", "bne"},
    {"blt", "bge"},
    {"bgt", "ble"},
    {"bltu", "bgeu"},
    {"bgtu", "bleu"},
    {"beqz", "bnez"},
    {"blez", "bgtz"},
});
inline constexpr TransferSyntax kTransfers{"j", kOppositeBranches};

/// Makes each branch and jump of one function reach its label, however long the function is.
///
/// A conditional branch reaches 4 KiB. The GNU assembler itself turns a longer one into the
/// opposite branch around a jump, and for RARS that is done here. But a jump reaches only 1 MiB. In
/// a function that may be longer than that, every jump is made through t6, which reaches 2 GiB.
void lengthenBranches(Lines& lines, const Variant& variant, int function);

}  // namespace spillway::target::riscv
