// The host's IEEE 754 arithmetic gives the results and their flags. What RISC-V adds is here: the
// one NaN that arithmetic makes, singles in wide registers, and conversions that saturate.
#include "core/sim/riscv/floats.h"

#include <cfenv>
#include <cmath>
#include <limits>

#include "core/base/diagnostic.h"
#include "core/libc/fault.h"

namespace spillway::sim::riscv {
namespace {

using enum FloatStatus::Flag;

/// A value of one precision, as a register holds it. A single sits in the low half, under 32 ones;
/// anything else there is NaN.
template <class Float>
struct Number {
  static constexpr bool kIsSingle = std::is_same_v<Float, float>;
  using Raw = std::conditional_t<kIsSingle, std::uint32_t, Bits>;
  static constexpr Bits kBox = kIsSingle ? ~kLowHalf : 0;
  static constexpr Bits kSign = Bits{1} << (8 * sizeof(Float) - 1);
  static constexpr Bits kQuiet = Bits{1} << (std::numeric_limits<Float>::digits - 2);
  static constexpr Bits kNan = kBox | (kSign - kQuiet);

  explicit Number(Bits held) : bits((held & kBox) == kBox ? held : kNan) {}
  /// An operation that gives NaN always gives the same one.
  static Bits result(Float value) {
    return std::isnan(value) ? kNan : kBox | std::bit_cast<Raw>(value);
  }

  Float value() const { return std::bit_cast<Float>(static_cast<Raw>(bits)); }
  Bits sign() const { return bits & kSign; }
  Bits magnitude() const { return bits & (kSign - 1); }
  bool isNan() const { return magnitude() > kSign - 2 * kQuiet; }
  bool signals() const { return isNan() && (bits & kQuiet) == 0; }

  Bits bits;
};

/// The operations whose result is rounded. They are a call of their own, so that the compiler
/// keeps them between the changes to the host's mode and the look at its flags.
template <class Float>
[[gnu::noinline]] Bits rounded(Op op, Bits a, Bits b, Bits c) {
  const auto result = Number<Float>::result;
  const Float p = Number<Float>(a).value();
  const Float q = Number<Float>(b).value();
  const Float r = Number<Float>(c).value();
  switch (op) {
    case Op::Fadd: return result(p + q);
    case Op::Fsub: return result(p - q);
    case Op::Fmul: return result(p * q);
    case Op::Fdiv: return result(p / q);
    case Op::Fsqrt: return result(std::sqrt(p));
    case Op::Fmadd: return result(std::fma(p, q, r));
    case Op::Fmsub: return result(std::fma(p, q, -r));
    case Op::Fnmsub: return result(std::fma(-p, q, r));
    case Op::Fnmadd: return result(std::fma(-p, q, -r));
    case Op::FcvtFromW: return result(static_cast<Float>(asSigned(word(a))));
    case Op::FcvtFromWu: return result(static_cast<Float>(asSigned(a & kLowHalf)));
    case Op::FcvtFromL: return result(static_cast<Float>(asSigned(a)));
    case Op::FcvtFromLu: return result(a == 0 ? 0 : static_cast<Float>(a));
    case Op::FcvtToSingle: return Number<float>::result(static_cast<float>(asDouble(a)));
    case Op::FcvtFromSingle: return Number<double>::result(Number<float>(a).value());
    default: throw InternalError("the simulator decoded an instruction that it cannot execute");
  }
}

template <class Float>
Bits roundedBy(Rounding mode, Op op, Bits a, Bits b, Bits c, FloatStatus& status) {
  if (mode == Rounding::NearestEven && !status.isRead) return rounded<Float>(op, a, b, c);
#ifndef FE_INEXACT
  throw Fault(
      "a browser can only round to the nearest, and keeps no flags: use the desktop program");
#else
  constexpr std::array kHostModes = {FE_TONEAREST, FE_TOWARDZERO, FE_DOWNWARD, FE_UPWARD};
  const bool hostHasIt = mode < Rounding::NearestAway;
  std::feclearexcept(FE_ALL_EXCEPT);
  std::fesetround(kHostModes[hostHasIt ? static_cast<int>(mode) : 0]);
  const volatile Bits operand = a;
  const volatile Bits result = rounded<Float>(op, operand, b, c);
  std::fesetround(FE_TONEAREST);
  for (const auto& [host, flag] : {std::pair{FE_INEXACT, kInexact},
                                   {FE_UNDERFLOW, kUnderflow},
                                   {FE_OVERFLOW, kOverflow},
                                   {FE_DIVBYZERO, kByZero},
                                   {FE_INVALID, kInvalid}})
    if (std::fetestexcept(host) != 0) status.flags |= flag;
  if (!hostHasIt && std::fetestexcept(FE_INEXACT) != 0)
    throw Fault("the simulator has the rounding mode rmm only for conversions to integers");
  return result;
#endif
}

/// What is out of range goes to the nearest end of it, and NaN to the top.
template <class Integer>
Bits toInteger(double value, Rounding mode, FloatStatus& status) {
  using Range = std::numeric_limits<Integer>;
  const double whole = mode == Rounding::TowardZero    ? std::trunc(value)
                       : mode == Rounding::Down        ? std::floor(value)
                       : mode == Rounding::Up          ? std::ceil(value)
                       : mode == Rounding::NearestAway ? std::round(value)
                                                       : std::nearbyint(value);
  const bool isLow = whole < static_cast<double>(Range::min());
  if (isLow || !(whole < std::ldexp(1.0, Range::digits))) {
    status.flags |= kInvalid;
    return isLow ? Range::min() : Range::max();
  }
  if (whole != value) status.flags |= kInexact;
  return static_cast<Integer>(whole);
}

/// Of fmin and fmax: a number wins over NaN, and -0 is less than 0.
template <class Float>
Bits extreme(Number<Float> a, Number<Float> b, bool least) {
  if (a.isNan() || b.isNan()) return !a.isNan() ? a.bits : !b.isNan() ? b.bits : a.kNan;
  const bool aIsLess = a.value() < b.value() || (a.value() == b.value() && a.sign() != 0);
  return aIsLess == least ? a.bits : b.bits;
}

/// One bit, from 0 for minus infinity to 7 for infinity; 8 and 9 are signalling and quiet NaN.
template <class Float>
Bits classify(Number<Float> a) {
  if (a.isNan()) return a.signals() ? 1 << 8 : 1 << 9;
  const Float value = a.value();
  const int fromZero = value == 0 ? 0 : std::isinf(value) ? 3 : std::isnormal(value) ? 2 : 1;
  return Bits{1} << (a.sign() != 0 ? 3 - fromZero : 4 + fromZero);
}

template <class Float>
Bits compute(const Instruction& in, Bits a, Bits b, Bits c, FloatStatus& status) {
  const Number<Float> p(a);
  const Number<Float> q(b);
  const Rounding mode = in.rounding == Rounding::Dynamic ? status.rounding : in.rounding;
  const auto invalidIf = [&](bool invalid, Bits result) {
    if (invalid) status.flags |= kInvalid;
    return result;
  };
  const bool signals = p.signals() || q.signals();
  switch (in.op) {
    // These three copy bits, even those of a NaN.
    case Op::Fsgnj: return p.bits ^ p.sign() ^ q.sign();
    case Op::Fsgnjn: return p.bits ^ p.sign() ^ q.sign() ^ p.kSign;
    case Op::Fsgnjx: return p.bits ^ q.sign();
    case Op::Fmin: return invalidIf(signals, extreme(p, q, /*least=*/true));
    case Op::Fmax: return invalidIf(signals, extreme(p, q, /*least=*/false));
    case Op::Feq: return invalidIf(signals, p.value() == q.value());
    case Op::Flt: return invalidIf(p.isNan() || q.isNan(), p.value() < q.value());
    case Op::Fle: return invalidIf(p.isNan() || q.isNan(), p.value() <= q.value());
    case Op::Fclass: return classify(p);
    case Op::FcvtW: return word(toInteger<std::int32_t>(p.value(), mode, status));
    case Op::FcvtWu: return word(toInteger<std::uint32_t>(p.value(), mode, status));
    case Op::FcvtL: return toInteger<std::int64_t>(p.value(), mode, status);
    case Op::FcvtLu: return toInteger<std::uint64_t>(p.value(), mode, status);
    case Op::FmvToSingle: return ~kLowHalf | a;
    default: return roundedBy<Float>(mode, in.op, a, b, c, status);
  }
}

}  // namespace

Bits computeFloat(const Instruction& in, Bits a, Bits b, Bits c, FloatStatus& status) {
  return in.single ? compute<float>(in, a, b, c, status) : compute<double>(in, a, b, c, status);
}

}  // namespace spillway::sim::riscv
