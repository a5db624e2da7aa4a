// The corners of RISC-V's arithmetic, where it defines what C++ does not.
#pragma once

#include <cmath>
#include <cstdint>
#include <limits>

#include "core/sim/numbers.h"
#include "core/sim/riscv/isa.h"

namespace spillway::sim::riscv {

using Bits = std::uint64_t;

inline constexpr Bits kSignBit = Bits{1} << 63;
inline constexpr Bits kCanonicalNan = 0x7FF8'0000'0000'0000;
inline constexpr Bits kLowHalf = 0xFFFF'FFFF;

inline std::int64_t asSigned(Bits bits) { return static_cast<std::int64_t>(bits); }

/// The low 32 bits, with their sign: how every 32-bit result is held, even an unsigned one.
inline Bits word(Bits bits) { return static_cast<std::int32_t>(bits); }

// Division never traps. By zero, the quotient is all ones and the remainder is the dividend.
template <class Integer>
Bits divide(Bits a, Bits b) {
  const auto divisor = static_cast<Integer>(b);
  return divisor == 0 ? ~Bits{0} : quotient(static_cast<Integer>(a), divisor);
}

template <class Integer>
Bits modulo(Bits a, Bits b) {
  const auto divisor = static_cast<Integer>(b);
  return divisor == 0 ? a : remainder(static_cast<Integer>(a), divisor);
}

/// The upper half of the product. A negative factor is 2^64 less than its bits say.
inline Bits multiplyHigh(Bits a, bool aIsSigned, Bits b, bool bIsSigned) {
  const auto high = static_cast<Bits>((static_cast<__uint128_t>(a) * b) >> 64);
  return high - (aIsSigned && asSigned(a) < 0 ? b : 0) - (bIsSigned && asSigned(b) < 0 ? a : 0);
}

/// An operation that gives NaN always gives the same one.
inline Bits floatResult(double value) { return std::isnan(value) ? kCanonicalNan : bitsOf(value); }

/// Of fmin and fmax: a number wins over NaN, and -0 is less than 0.
inline Bits extreme(double a, double b, bool least) {
  if (std::isnan(a) || std::isnan(b)) return floatResult(std::isnan(a) ? b : a);
  const bool aIsLess = a < b || (a == b && std::signbit(a));
  return bitsOf(aIsLess == least ? a : b);
}

/// One bit, from 0 for minus infinity to 7 for infinity; 8 and 9 are signalling and quiet NaN.
inline Bits classify(double value) {
  if (std::isnan(value)) return (bitsOf(value) & kCanonicalNan) == kCanonicalNan ? 1 << 9 : 1 << 8;
  const int fromZero = value == 0 ? 0 : std::isinf(value) ? 3 : std::isnormal(value) ? 2 : 1;
  return Bits{1} << (std::signbit(value) ? 3 - fromZero : 4 + fromZero);
}

inline double rounded(double value, Rounding mode) {
  switch (mode) {
    case Rounding::TowardZero: return std::trunc(value);
    case Rounding::Down: return std::floor(value);
    case Rounding::Up: return std::ceil(value);
    case Rounding::NearestAway: return std::round(value);
    default: return std::nearbyint(value);
  }
}

/// What is out of range goes to the nearest end of it, and NaN to the top.
template <class Integer>
Bits toInteger(double value, Rounding mode) {
  using Range = std::numeric_limits<Integer>;
  const double whole = rounded(value, mode);
  if (std::isnan(whole) || whole >= static_cast<double>(Range::max())) return Range::max();
  if (whole <= static_cast<double>(Range::min())) return Range::min();
  return static_cast<Integer>(whole);
}

// A single sits in the low half of its register, under 32 ones; anything else there is NaN.
inline Bits toSingle(double value) {
  return ~kLowHalf | std::bit_cast<std::uint32_t>(static_cast<float>(asDouble(floatResult(value))));
}

inline Bits fromSingle(Bits bits) {
  if ((bits | kLowHalf) != ~Bits{0}) return kCanonicalNan;
  return floatResult(std::bit_cast<float>(static_cast<std::uint32_t>(bits)));
}

}  // namespace spillway::sim::riscv
