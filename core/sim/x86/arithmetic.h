// What x86's operations compute, and the flags that they leave.
#pragma once

#include <cmath>

#include "core/libc/numbers.h"
#include "core/sim/x86/isa.h"

namespace spillway::sim::x86 {

// The bits of the flags register.
inline constexpr Bits kCarry = 1 << 0;
inline constexpr Bits kParity = 1 << 2;
inline constexpr Bits kZero = 1 << 6;
inline constexpr Bits kSign = 1 << 7;
inline constexpr Bits kOverflow = 1 << 11;

inline Bits truncated(Bits value, int bytes) { return value & (~Bits{0} >> (64 - 8 * bytes)); }

inline std::int64_t extended(Bits value, int bytes) {
  return static_cast<std::int64_t>(value << (64 - 8 * bytes)) >> (64 - 8 * bytes);
}

/// A result, which has no bits beyond its size, and its flags.
struct Outcome {
  Bits value;
  Bits flags;
};

inline Outcome outcomeOf(Bits value, int bytes, bool carry = false, bool overflow = false) {
  value = truncated(value, bytes);
  const bool even = (0x6996 >> ((value ^ (value >> 4)) & 15) & 1) == 0;  // Of the low byte.
  return {value, (carry ? kCarry : 0) | (even ? kParity : 0) | (value == 0 ? kZero : 0) |
                     (extended(value, bytes) < 0 ? kSign : 0) | (overflow ? kOverflow : 0)};
}

// The operands of these have no bits beyond their size either.

inline Outcome sum(Bits a, Bits b, int bytes) {
  const Bits value = truncated(a + b, bytes);
  return outcomeOf(value, bytes, value < a, extended(~(a ^ b) & (a ^ value), bytes) < 0);
}

inline Outcome difference(Bits a, Bits b, int bytes) {
  return outcomeOf(a - b, bytes, a < b, extended((a ^ b) & (a ^ (a - b)), bytes) < 0);
}

inline Outcome product(Bits a, Bits b, int bytes) {
  std::int64_t value = 0;
  const bool lost = __builtin_mul_overflow(extended(a, bytes), extended(b, bytes), &value) ||
                    value != extended(value, bytes);
  return outcomeOf(value, bytes, lost, lost);
}

/// The carry is the last bit shifted out. Requires: the count is from 1 to 63.
inline Outcome shifted(Op op, Bits a, int count, int bytes) {
  if (op == Op::Shl) {
    const bool carry = extended(a << (count - 1), bytes) < 0;
    return outcomeOf(a << count, bytes, carry, carry != (extended(a << count, bytes) < 0));
  }
  const Bits nearly = op == Op::Sar ? extended(a, bytes) >> (count - 1) : a >> (count - 1);
  const Bits value = op == Op::Sar ? extended(nearly, 8) >> 1 : nearly >> 1;
  return outcomeOf(value, bytes, (nearly & 1) != 0, op == Op::Shr && extended(a, bytes) < 0);
}

/// Conditions are numbered as in `Instruction`. Those from 12 on compare with a sign.
inline bool holds(int condition, Bits flags) {
  const bool less = ((flags & kSign) != 0) != ((flags & kOverflow) != 0);
  constexpr std::array<Bits, 8> kAnyOf = {kOverflow, kCarry,  kZero, kCarry | kZero,
                                          kSign,     kParity, 0,     kZero};
  const bool plain = (flags & kAnyOf[condition / 2]) != 0 || (condition >= 12 && less);
  return plain != (condition % 2 == 1);
}

/// A single or a double, by its size.
inline double floatIn(Bits bits, int bytes) {
  return bytes == 4 ? std::bit_cast<float>(static_cast<std::uint32_t>(bits)) : asDouble(bits);
}

template <class Number>
Bits bitsOfFloat(Number value, int bytes) {
  return bytes == 4 ? std::bit_cast<std::uint32_t>(static_cast<float>(value))
                    : bitsOf(static_cast<double>(value));
}

inline Bits compareDoubles(double a, double b) {
  if (std::isunordered(a, b)) return kZero | kParity | kCarry;
  return a == b ? kZero : a < b ? kCarry : 0;
}

/// A NaN among the operands passes through, the first before the second. A new one is negative.
inline Bits resultOf(double value, Bits a, Bits b) {
  constexpr Bits kQuiet = Bits{1} << 51;
  if (!std::isnan(value)) return bitsOf(value);
  return kQuiet | (std::isnan(asDouble(a)) ? a : std::isnan(asDouble(b)) ? b : Bits{0xFFF} << 52);
}

/// What does not fit gives MIN.
inline Bits toInteger(double value) {
  return value >= -0x1p63 && value < 0x1p63 ? static_cast<std::int64_t>(value) : INT64_MIN;
}

}  // namespace spillway::sim::x86
