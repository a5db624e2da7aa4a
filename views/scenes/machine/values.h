// How the machine's words are written.
#pragma once

#include <string>

#include "core/ir/shape.h"
#include "core/sim/machine.h"

namespace spillway::scenes::running {

/// What stands for a value that the machine has scrambled, or never had.
inline constexpr std::string_view kNoValue = "?";

/// In decimal; but in hexadecimal if it is the address of something.
std::string spellInteger(std::uint64_t bits, const sim::Machine& machine);
std::string spellDouble(std::uint64_t bits);
std::string spellSingle(std::uint64_t bits);
/// x86's flags that are set: "ZF PF", or "clear".
std::string spellFlags(std::uint64_t bits);
/// Memory has no types, so a word of it is written as whatever it looks most like.
std::string guessWord(std::uint64_t bits, int bytes, const sim::Machine& machine);
/// As its type says, if it has one.
std::string spellScalar(std::uint64_t bits, const ir::Scalar& scalar, const sim::Machine& machine);

/// With commas between its thousands.
std::string grouped(std::int64_t number);
/// "1 cycle", "1,000 cycles".
std::string groupedCount(std::int64_t count, std::string_view noun);

}  // namespace spillway::scenes::running
