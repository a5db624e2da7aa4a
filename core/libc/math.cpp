// The C library's mathematics, and the routines that a compiler calls for arithmetic that the
// processor lacks. The host does the work.
#include <bit>
#include <cmath>
#include <limits>
#include <tuple>
#include <type_traits>

#include "core/libc/call.h"
#include "core/libc/numbers.h"

namespace spillway::sim::libc {
namespace {

using Int = std::int32_t;
using Unsigned = std::uint32_t;
using Long = std::int64_t;

template <class Value>
constexpr CType kTypeOf = std::is_same_v<Value, double>  ? CType::Double
                          : std::is_same_v<Value, float> ? CType::Float
                          : sizeof(Value) == 8           ? CType::LongLong
                                                         : CType::Word;

template <class Value>
using BitsOf = std::conditional_t<sizeof(Value) == 8, Bits, Int>;

/// A function of the host, with the same types.
template <class Result, class... Parameters>
Function native(std::string_view names, Result (*function)(Parameters...)) {
  const auto run = [function](Call& c) -> Bits {
    // Braces fetch the arguments in their order.
    const std::tuple<Parameters...> arguments{
        std::bit_cast<Parameters>(static_cast<BitsOf<Parameters>>(c.next(kTypeOf<Parameters>)))...};
    return std::bit_cast<BitsOf<Result>>(std::apply(function, arguments));
  };
  return {names, 0, run, kTypeOf<Result>};
}

template <class Integer>
Integer divided(Integer a, Integer b) {
  return b == 0 ? Integer(-1) : static_cast<Integer>(quotient(a, b));
}

template <class Integer>
Integer modulo(Integer a, Integer b) {
  return b == 0 ? a : static_cast<Integer>(remainder(a, b));
}

/// -1, 0 or 1; and `kUnordered` if either is NaN.
template <class Float, Int kUnordered>
Int compared(Float a, Float b) {
  return a < b ? -1 : a > b ? 1 : a == b ? 0 : kUnordered;
}

template <class To, class From>
To converted(From value) {
  if constexpr (std::is_integral_v<To>) {
    using Range = std::numeric_limits<To>;
    if (!(value < static_cast<From>(Range::max()))) return Range::max();
    if (value <= static_cast<From>(Range::min())) return Range::min();
  }
  return static_cast<To>(value);
}

}  // namespace

std::vector<Function> mathFunctions() {
  const auto ofOne = native<double, double>;
  const auto ofTwo = native<double, double, double>;
  const auto ofOneSingle = native<float, float>;
  const auto ofTwoSingle = native<float, float, float>;
#define BOTH(count, name) of##count(#name, ::name), of##count##Single(#name "f", ::name##f)
  // clang-format off
  return {
      BOTH(One, sqrt), BOTH(One, cbrt), BOTH(One, fabs), BOTH(One, floor), BOTH(One, ceil),
      BOTH(One, round), BOTH(One, trunc), BOTH(One, exp), BOTH(One, exp2), BOTH(One, log),
      BOTH(One, log2), BOTH(One, log10), BOTH(One, sin), BOTH(One, cos), BOTH(One, tan),
      BOTH(One, asin), BOTH(One, acos), BOTH(One, atan), BOTH(One, sinh), BOTH(One, cosh),
      BOTH(One, tanh), BOTH(One, log1p), BOTH(One, expm1), BOTH(One, rint),
      BOTH(Two, pow), BOTH(Two, fmod), BOTH(Two, atan2), BOTH(Two, hypot), BOTH(Two, fmin),
      BOTH(Two, fmax), BOTH(Two, copysign),
      native<double, double, double, double>("fma", ::fma),
      {"lround", 0, [](Call& c) -> Bits { return converted<Long>(std::round(asDouble(c.next(CType::Double)))); }},
      {"modf", 0, [](Call& c) {
        double whole = 0;
        const double fraction = std::modf(asDouble(c.next(CType::Double)), &whole);
        c.memory.writeInteger(c.fetch(CType::Word), 8, bitsOf(whole));
        return bitsOf(fraction);
      }, CType::Double},
      {"frexp", 0, [](Call& c) {
        int exponent = 0;
        const double fraction = std::frexp(asDouble(c.next(CType::Double)), &exponent);
        c.memory.writeInteger(c.fetch(CType::Word), 4, exponent);
        return bitsOf(fraction);
      }, CType::Double},
      native<double, double, int>("ldexp", ::ldexp),
      {"sincos", 0, [](Call& c) -> Bits {
         const double angle = asDouble(c.next(CType::Double));
         c.memory.writeInteger(c.fetch(CType::Word), 8, bitsOf(std::sin(angle)));
         c.memory.writeInteger(c.fetch(CType::Word), 8, bitsOf(std::cos(angle)));
         return kScrambled;
       }},
      native("abs", +[](Int a) { return a < 0 ? -Unsigned(a) : Unsigned(a); }),
      native("llabs", +[](Long a) { return a < 0 ? -Bits(a) : Bits(a); }),
      {"labs", 0, [](Call& c) {
         const Bits a = c.fetch(CType::Word, true);
         return Long(a) < 0 ? -a : a;
       }},

      native("__mulsi3", +[](Unsigned a, Unsigned b) { return a * b; }),
      native("__muldi3", +[](Bits a, Bits b) { return a * b; }),
      native("__divsi3", divided<Int>),       native("__modsi3", modulo<Int>),
      native("__udivsi3", divided<Unsigned>), native("__umodsi3", modulo<Unsigned>),
      native("__divdi3", divided<Long>),      native("__moddi3", modulo<Long>),
      native("__udivdi3", divided<Bits>),     native("__umoddi3", modulo<Bits>),
      native("__ashldi3", +[](Bits a, Int n) { return a << (n & 63); }),
      native("__lshrdi3", +[](Bits a, Int n) { return a >> (n & 63); }),
      native("__ashrdi3", +[](Long a, Int n) { return a >> (n & 63); }),
      native("__popcountsi2", +[](Unsigned a) { return std::popcount(a); }),
      native("__popcountdi2", +[](Bits a) { return std::popcount(a); }),
      native("__clzsi2", +[](Unsigned a) { return std::countl_zero(a); }),
      native("__clzdi2", +[](Bits a) { return std::countl_zero(a); }),
      native("__ctzsi2", +[](Unsigned a) { return std::countr_zero(a); }),
      native("__ctzdi2", +[](Bits a) { return std::countr_zero(a); }),

      ofTwo("__adddf3", [](double a, double b) { return a + b; }),
      ofTwo("__subdf3", [](double a, double b) { return a - b; }),
      ofTwo("__muldf3", [](double a, double b) { return a * b; }),
      ofTwo("__divdf3", [](double a, double b) { return a / b; }),
      ofTwoSingle("__addsf3", [](float a, float b) { return a + b; }),
      ofTwoSingle("__subsf3", [](float a, float b) { return a - b; }),
      ofTwoSingle("__mulsf3", [](float a, float b) { return a * b; }),
      ofTwoSingle("__divsf3", [](float a, float b) { return a / b; }),
      native("__eqdf2 __nedf2 __ltdf2 __ledf2", compared<double, 1>),
      native("__eqsf2 __nesf2 __ltsf2 __lesf2", compared<float, 1>),
      native("__gtdf2 __gedf2", compared<double, -1>),
      native("__gtsf2 __gesf2", compared<float, -1>),
      native("__unorddf2", +[](double a, double b) { return Int{std::isunordered(a, b)}; }),
      native("__unordsf2", +[](float a, float b) { return Int{std::isunordered(a, b)}; }),
      native("__extendsfdf2", converted<double, float>), native("__truncdfsf2", converted<float, double>),
      native("__floatsidf", converted<double, Int>),     native("__floatsisf", converted<float, Int>),
      native("__floatunsidf", converted<double, Unsigned>),
      native("__floatunsisf", converted<float, Unsigned>),
      native("__floatdidf", converted<double, Long>),    native("__floatdisf", converted<float, Long>),
      native("__floatundidf", converted<double, Bits>),  native("__fixunsdfdi", converted<Bits, double>),
      native("__fixdfsi", converted<Int, double>),       native("__fixsfsi", converted<Int, float>),
      native("__fixunsdfsi", converted<Unsigned, double>),
      native("__fixunssfsi", converted<Unsigned, float>),
      native("__fixdfdi", converted<Long, double>),      native("__fixsfdi", converted<Long, float>),
  };
  // clang-format on
#undef BOTH
}

}  // namespace spillway::sim::libc
