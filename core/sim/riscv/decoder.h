// Turns one real instruction's text into the form that the simulator executes.
#pragma once

#include "core/sim/memory.h"
#include "core/sim/riscv/isa.h"
#include "core/sim/riscv/syntax.h"

namespace spillway::sim::riscv {

// Instruction number n has the address kCodeBase + 4n: nothing is compressed.
inline constexpr Address kCodeBase = 0x1'0000;
inline constexpr int kInstructionBytes = 4;

constexpr Address addressOf(std::int64_t index) { return kCodeBase + index * kInstructionBytes; }

/// Rejects what the real assembler would: a wrong operand, or an immediate that does not fit.
Instruction decode(const Statement& statement, Address address, const SymbolValues& valueOf);

}  // namespace spillway::sim::riscv
