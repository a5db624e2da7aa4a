// Signed overflow is undefined in C++, so arithmetic that wraps is done without a sign.
#include "core/ir/evaluate.h"

#include <cmath>
#include <limits>

#include "core/ir/values.h"

namespace spillway::ir {
namespace {

Word truncated(double value) {
  if (std::isnan(value) || value >= 0x1p63) return std::numeric_limits<Word>::max();
  return value < -0x1p63 ? std::numeric_limits<Word>::min() : static_cast<Word>(value);
}

}  // namespace

std::optional<Word> evaluate(Op op, Word a, Word b) {
  const auto x = static_cast<std::uint64_t>(a);
  const auto y = static_cast<std::uint64_t>(b);
  Word exact = 0;
  switch (op) {
    case Op::Add: return x + y;
    case Op::Sub: return x - y;
    case Op::Mul: return x * y;
    case Op::Div:
      if (b == 0) return std::nullopt;
      return b == -1 ? static_cast<Word>(-x) : a / b;
    case Op::Rem:
      if (b == 0) return std::nullopt;
      return b == -1 ? 0 : a % b;
    case Op::And: return a & b;
    case Op::Or: return a | b;
    case Op::Xor: return a ^ b;
    case Op::Shl: return x << (b & 63);
    case Op::Shr: return a >> (b & 63);
    case Op::Neg: return -x;
    case Op::Not: return a == 0;

    case Op::AddTrap:
      return __builtin_add_overflow(a, b, &exact) ? std::nullopt : std::optional(exact);
    case Op::SubTrap:
      return __builtin_sub_overflow(a, b, &exact) ? std::nullopt : std::optional(exact);
    case Op::MulTrap:
      return __builtin_mul_overflow(a, b, &exact) ? std::nullopt : std::optional(exact);

    case Op::DivUnsigned: return y == 0 ? std::nullopt : std::optional<Word>(x / y);
    case Op::RemUnsigned: return y == 0 ? std::nullopt : std::optional<Word>(x % y);
    case Op::ShrUnsigned: return x >> (b & 63);
    case Op::LtUnsigned: return x < y;

    case Op::Eq: return a == b;
    case Op::Ne: return a != b;
    case Op::Lt: return a < b;
    case Op::Le: return a <= b;
    case Op::Gt: return a > b;
    case Op::Ge: return a >= b;

    case Op::FAdd: return bitsOf(floatOf(a) + floatOf(b));
    case Op::FSub: return bitsOf(floatOf(a) - floatOf(b));
    case Op::FMul: return bitsOf(floatOf(a) * floatOf(b));
    case Op::FDiv: return bitsOf(floatOf(a) / floatOf(b));
    case Op::FEq: return floatOf(a) == floatOf(b);
    case Op::FLt: return floatOf(a) < floatOf(b);
    case Op::FLe: return floatOf(a) <= floatOf(b);
    case Op::FGt: return floatOf(a) > floatOf(b);
    case Op::FGe: return floatOf(a) >= floatOf(b);
    case Op::FNeg: return bitsOf(-floatOf(a));
    case Op::FSqrt: return bitsOf(std::sqrt(floatOf(a)));

    case Op::IntToFloat: return bitsOf(static_cast<double>(a));
    case Op::FloatToInt: return truncated(floatOf(a));
    case Op::FloatToBits:
    case Op::BitsToFloat:
    case Op::CharToInt: return a;
    case Op::IntToChar:
      if (!isScalarValue(a)) return std::nullopt;
      return a;

    default: throw InternalError("an operation with effects cannot be evaluated");
  }
}

}  // namespace spillway::ir
