#include "core/sim/riscv/floats.h"

#include "core/base/diagnostic.h"

namespace spillway::sim::riscv {

Bits computeFloat(const Instruction& in, Bits a, Bits b, Bits c) {
  const double p = asDouble(a);
  const double q = asDouble(b);
  const double r = asDouble(c);
  switch (in.op) {
    case Op::Fadd: return floatResult(p + q);
    case Op::Fsub: return floatResult(p - q);
    case Op::Fmul: return floatResult(p * q);
    case Op::Fdiv: return floatResult(p / q);
    case Op::Fsqrt: return floatResult(std::sqrt(p));
    case Op::Fmin: return extreme(p, q, /*least=*/true);
    case Op::Fmax: return extreme(p, q, /*least=*/false);
    case Op::Fmadd: return floatResult(std::fma(p, q, r));
    case Op::Fmsub: return floatResult(std::fma(p, q, -r));
    case Op::Fnmsub: return floatResult(std::fma(-p, q, r));
    case Op::Fnmadd: return floatResult(std::fma(-p, q, -r));
    case Op::Fsgnj: return (a & ~kSignBit) | (b & kSignBit);
    case Op::Fsgnjn: return (a & ~kSignBit) | (~b & kSignBit);
    case Op::Fsgnjx: return a ^ (b & kSignBit);
    case Op::Feq: return p == q;
    case Op::Flt: return p < q;
    case Op::Fle: return p <= q;
    case Op::Fclass: return classify(p);
    case Op::FcvtW: return word(toInteger<std::int32_t>(p, in.rounding));
    case Op::FcvtWu: return word(toInteger<std::uint32_t>(p, in.rounding));
    case Op::FcvtL: return toInteger<std::int64_t>(p, in.rounding);
    case Op::FcvtLu: return toInteger<std::uint64_t>(p, in.rounding);
    case Op::FcvtFromW: return bitsOf(static_cast<double>(asSigned(word(a))));
    case Op::FcvtFromWu: return bitsOf(static_cast<double>(a & kLowHalf));
    case Op::FcvtFromL: return bitsOf(static_cast<double>(asSigned(a)));
    case Op::FcvtFromLu: return bitsOf(static_cast<double>(a));
    case Op::FcvtToSingle: return toSingle(p);
    case Op::FcvtFromSingle: return fromSingle(a);
    case Op::FmvToSingle: return ~kLowHalf | a;
    default: throw InternalError("the simulator decoded an instruction that it cannot execute");
  }
}

// A double has more than twice a single's digits, so working in double and rounding once more gives
// the right result, except for fused operations and for 64-bit integers.
Bits computeSingle(const Instruction& in, Bits a, Bits b, Bits c) {
  const auto single = [](Bits bits) { return static_cast<float>(asDouble(fromSingle(bits))); };
  switch (in.op) {
    case Op::Fmadd: return toSingle(std::fma(single(a), single(b), single(c)));
    case Op::Fmsub: return toSingle(std::fma(single(a), single(b), -single(c)));
    case Op::Fnmsub: return toSingle(std::fma(-single(a), single(b), single(c)));
    case Op::Fnmadd: return toSingle(std::fma(-single(a), single(b), -single(c)));
    case Op::FcvtFromL: return toSingle(static_cast<float>(asSigned(a)));
    case Op::FcvtFromLu: return toSingle(static_cast<float>(a));
    case Op::FcvtFromW:
    case Op::FcvtFromWu: return toSingle(asDouble(computeFloat(in, a, b, c)));
    default: break;
  }
  const Bits result = computeFloat(in, fromSingle(a), fromSingle(b), c);
  return in.rd < kFirstFloat ? result : toSingle(asDouble(result));
}

}  // namespace spillway::sim::riscv
