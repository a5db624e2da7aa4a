// The corners of RISC-V's integer arithmetic, where it defines what C++ does not.
#pragma once

#include <cstdint>

#include "core/libc/numbers.h"

namespace spillway::sim::riscv {

using Bits = std::uint64_t;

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

}  // namespace spillway::sim::riscv
