// Signed overflow is undefined in C++, so arithmetic that wraps is done without a sign.
#include "core/ir/evaluate.h"

#include "core/ir/values.h"

namespace spillway::ir {

std::optional<Word> evaluate(Op op, Word a, Word b) {
  const auto x = static_cast<std::uint64_t>(a);
  const auto y = static_cast<std::uint64_t>(b);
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
