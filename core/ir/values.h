// Run-time values as text: how they are printed, and how they are read from literals and arguments.
#pragma once

#include <bit>
#include <optional>
#include <string>
#include <string_view>

#include "core/ir/ir.h"

namespace spillway::ir {

inline double floatOf(Word word) { return std::bit_cast<double>(word); }
inline Word bitsOf(double value) { return std::bit_cast<Word>(value); }

/// The bits that a machine holds for a literal of the type.
inline Word machineBitsOf(Word literal, Type type) {
  return type == Type::Single ? std::bit_cast<std::int32_t>(static_cast<float>(floatOf(literal)))
                              : literal;
}
inline Word singleOf(Word bits) {
  return bitsOf(std::bit_cast<float>(static_cast<std::int32_t>(bits)));
}

/// Whether a character has this code point: it is in Unicode's range and is no surrogate.
bool isScalarValue(Word word);

/// "int", "bool", "char", "float", "ptr" and so on.
std::string_view nameOf(Type type);

/// The value as `print` writes it.
std::string formatValue(Word word, Type type);

/// The whole text as a decimal integer, `true` or `false`, one character, or a float that is not
/// NaN. A pointer cannot be written as text.
std::optional<Word> parseValue(std::string_view text, Type type);

}  // namespace spillway::ir
