// Arithmetic and formatting that C++ leaves undefined or ties to the locale.
#pragma once

#include <array>
#include <bit>
#include <charconv>
#include <cstdint>
#include <string>
#include <type_traits>

namespace spillway::sim {

/// Rounds towards zero, and gives MIN for MIN / -1. Requires: b is not 0.
template <class Integer>
Integer quotient(Integer a, Integer b) {
  if (std::is_signed_v<Integer> && b == static_cast<Integer>(-1))
    return static_cast<Integer>(0 - static_cast<std::make_unsigned_t<Integer>>(a));
  return a / b;
}

/// Requires: b is not 0.
template <class Integer>
Integer remainder(Integer a, Integer b) {
  return std::is_signed_v<Integer> && b == static_cast<Integer>(-1) ? 0 : a % b;
}

inline double asDouble(std::uint64_t bits) { return std::bit_cast<double>(bits); }
inline std::uint64_t bitsOf(double value) { return std::bit_cast<std::uint64_t>(value); }

inline constexpr int kMostPrecision = 100;

/// As printf's %f, %e or %g in the C locale. Requires: precision <= kMostPrecision.
inline std::string formatDouble(double value, std::chars_format format, int precision) {
  std::array<char, 320 + kMostPrecision> text{};
  char* end = std::to_chars(text.data(), text.data() + text.size(), value, format, precision).ptr;
  return {text.data(), end};
}

}  // namespace spillway::sim
