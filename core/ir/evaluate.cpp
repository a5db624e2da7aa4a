// Signed overflow is undefined in C++, so arithmetic that wraps is done without a sign.
#include "core/ir/evaluate.h"

#include <cmath>

#include "core/ir/values.h"

namespace spillway::ir {
namespace {

Word truncated(double value, WordSize word) {
  const auto least = static_cast<double>(word.min());
  if (std::isnan(value) || value >= -least) return word.max();
  return value < least ? word.min() : static_cast<Word>(value);
}

}  // namespace

std::optional<Word> evaluate(Op op, Word a, Word b, WordSize word) {
  const auto x = word.withoutSign(a);
  const auto y = word.withoutSign(b);
  const Word shift = b & (word.bits - 1);
  Word exact = 0;
  const auto unless = [&](bool overflows) {
    return overflows || !word.fits(exact) ? std::nullopt : std::optional(exact);
  };
  switch (op) {
    case Op::Add: return word.wrap(x + y);
    case Op::Sub: return word.wrap(x - y);
    case Op::Mul: return word.wrap(x * y);
    case Op::Div:
      if (b == 0) return std::nullopt;
      return b == -1 ? word.wrap(-x) : a / b;
    case Op::Rem:
      if (b == 0) return std::nullopt;
      return b == -1 ? 0 : a % b;
    case Op::And: return a & b;
    case Op::Or: return a | b;
    case Op::Xor: return a ^ b;
    case Op::Shl: return word.wrap(x << shift);
    case Op::Shr: return a >> shift;
    case Op::Neg: return word.wrap(-x);
    case Op::Not: return a == 0;

    case Op::AddTrap: return unless(__builtin_add_overflow(a, b, &exact));
    case Op::SubTrap: return unless(__builtin_sub_overflow(a, b, &exact));
    case Op::MulTrap: return unless(__builtin_mul_overflow(a, b, &exact));

    case Op::DivUnsigned: return y == 0 ? std::nullopt : std::optional(word.wrap(x / y));
    case Op::RemUnsigned: return y == 0 ? std::nullopt : std::optional(word.wrap(x % y));
    case Op::ShrUnsigned: return word.wrap(x >> shift);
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
    case Op::FloatToInt: return truncated(floatOf(a), word);
    case Op::FloatToBits: return word.wrap(a);
    case Op::BitsToFloat:
    case Op::CharToInt: return a;
    case Op::IntToChar:
      if (!isScalarValue(a)) return std::nullopt;
      return a;

    default: throw InternalError("an operation with effects cannot be evaluated");
  }
}

}  // namespace spillway::ir
