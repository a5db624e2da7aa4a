// How wide integers are. They are as wide as the target's word, and wrap.
#pragma once

#include <cstdint>

#include "core/base/execution.h"

namespace spillway::ir {

/// A narrow integer is held in a `Word` with its sign extended, so signed comparisons need no size.
struct WordSize {
  int bits = 64;

  constexpr int bytes() const { return bits / 8; }
  constexpr Word max() const { return INT64_MAX >> (64 - bits); }
  constexpr Word min() const { return -max() - 1; }
  constexpr bool fits(Word value) const { return wrap(value) == value; }

  /// The integer that has these low bits.
  constexpr Word wrap(std::uint64_t value) const {
    return static_cast<Word>(value << (64 - bits)) >> (64 - bits);
  }
  constexpr std::uint64_t withoutSign(Word value) const {
    return value & (UINT64_MAX >> (64 - bits));
  }

  bool operator==(const WordSize&) const = default;
};

inline constexpr WordSize kWord32{32};
inline constexpr WordSize kWord64{64};

/// A double has this size whatever the word's.
inline constexpr int kDoubleBytes = 8;

}  // namespace spillway::ir
