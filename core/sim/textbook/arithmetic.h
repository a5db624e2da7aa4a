// The textbook machine's arithmetic.
#pragma once

#include <cmath>
#include <limits>

#include "core/libc/fault.h"
#include "core/libc/numbers.h"
#include "core/sim/textbook/program.h"

namespace spillway::sim::book {

inline constexpr Word kCellBytes = sizeof(Word);

__extension__ using DoubleWord = __int128;

inline Word fitted(DoubleWord exact) {
  if (exact != static_cast<Word>(exact)) throw Fault("integer overflow");
  return static_cast<Word>(exact);
}

inline Word saturated(double value) {
  if (std::abs(value) < 0x1p63) return static_cast<Word>(value);
  return value < 0 ? std::numeric_limits<Word>::min() : std::numeric_limits<Word>::max();
}

/// The operations that depend on nothing but their operands.
inline Word compute(Op op, Word a, Word b) {
  const auto x = static_cast<std::uint64_t>(a);  // These wrap.
  const auto y = static_cast<std::uint64_t>(b);
  if ((op == Op::Div || op == Op::Mod || op == Op::Divu || op == Op::Modu) && b == 0)
    throw Fault("division by zero");
  switch (op) {
    case Op::Add: return x + y;
    case Op::Sub: return x - y;
    case Op::Mul: return x * y;
    case Op::Div: return quotient(a, b);
    case Op::Mod: return remainder(a, b);
    case Op::And: return a & b;
    case Op::Or: return a | b;
    case Op::Xor: return a ^ b;
    case Op::Shl: return x << (y & 63);
    case Op::Shr: return a >> (y & 63);
    case Op::Neg: return -x;
    case Op::Not: return a == 0;
    case Op::Eq: return a == b;
    case Op::Ne: return a != b;
    case Op::Lt: return a < b;
    case Op::Le: return a <= b;
    case Op::Gt: return a > b;
    case Op::Ge: return a >= b;
    case Op::AddTrap: return fitted(DoubleWord{a} + b);
    case Op::SubTrap: return fitted(DoubleWord{a} - b);
    case Op::MulTrap: return fitted(DoubleWord{a} * b);
    case Op::Divu: return x / y;
    case Op::Modu: return x % y;
    case Op::Shru: return x >> (y & 63);
    case Op::Ltu: return x < y;
    case Op::FAdd: return bitsOf(asDouble(x) + asDouble(y));
    case Op::FSub: return bitsOf(asDouble(x) - asDouble(y));
    case Op::FMul: return bitsOf(asDouble(x) * asDouble(y));
    case Op::FDiv: return bitsOf(asDouble(x) / asDouble(y));
    case Op::FEq: return asDouble(x) == asDouble(y);
    case Op::FLt: return asDouble(x) < asDouble(y);
    case Op::FLe: return asDouble(x) <= asDouble(y);
    case Op::FGt: return asDouble(x) > asDouble(y);
    case Op::FGe: return asDouble(x) >= asDouble(y);
    case Op::FNeg: return bitsOf(-asDouble(x));
    case Op::Sqrt: return bitsOf(std::sqrt(asDouble(x)));
    case Op::IntToFloat: return bitsOf(static_cast<double>(a));
    case Op::IntToSingle: return bitsOf(static_cast<float>(a));
    case Op::FloatToInt: return saturated(asDouble(x));
    case Op::PtrAdd: return x + y * kCellBytes;
    case Op::IntToChar:
      if (x > 0x10FFFF || (x >= 0xD800 && x <= 0xDFFF))
        throw Fault("the number is not a Unicode character");
      return a;
    default: return a;  // A move, or the same bits as another type.
  }
}

}  // namespace spillway::sim::book
