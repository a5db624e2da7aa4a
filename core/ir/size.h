// The sizes of integers that are narrower than the word, and of floats that are no doubles.
//
// A variable always fills a word. A narrow value is kept there with its sign extended, or with
// zeros if it has no sign, so that widening it costs nothing and one comparison serves every size.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <string_view>

#include "core/ir/word_size.h"

namespace spillway::ir {

enum class Size : std::uint8_t { Word, I8, U8, I16, U16, I32, U32, F32 };

inline constexpr auto kSizeNames =
    std::to_array<std::string_view>({"word", "i8", "u8", "i16", "u16", "i32", "u32", "f32"});

/// One of something for each size.
template <class Value>
struct BySize {
  std::array<Value, kSizeNames.size()> values;
  constexpr const Value& operator[](Size size) const { return values[static_cast<int>(size)]; }
};

constexpr std::string_view nameOf(Size size) { return BySize<std::string_view>{kSizeNames}[size]; }
constexpr bool hasSign(Size size) { return !nameOf(size).starts_with('u'); }
constexpr int bytesOf(Size size, WordSize word = {}) {
  return BySize<int>{{word.bytes(), 1, 1, 2, 2, 4, 4, 4}}[size];
}

/// The value of this size that has the same low bits; or the nearest single, as a double's bits.
constexpr Word wrap(Word value, Size size, WordSize word = {}) {
  if (size == Size::F32)
    return std::bit_cast<Word>(double{static_cast<float>(std::bit_cast<double>(value))});
  const WordSize bits{8 * bytesOf(size, word)};
  return hasSign(size) ? bits.wrap(value) : static_cast<Word>(bits.withoutSign(value));
}

constexpr Word largestOf(Size size, WordSize word = {}) {
  return hasSign(size) ? WordSize{8 * bytesOf(size, word)}.max() : wrap(-1, size);
}
constexpr Word leastOf(Size size, WordSize word = {}) {
  return hasSign(size) ? -largestOf(size, word) - 1 : 0;
}

}  // namespace spillway::ir
