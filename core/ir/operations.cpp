// Signed overflow is undefined in C++, so arithmetic that wraps is done without a sign.
#include "core/ir/operations.h"

#include <cmath>
#include <functional>

#include "core/ir/values.h"

namespace spillway::ir {
namespace {

using enum OpInfo::Trait;
using In = const Arguments&;
using Result = std::optional<Word>;
using Exact = __int128;

template <template <class> class Function>
Result onBits(In in) {
  return in.word.wrap(Function<std::uint64_t>()(in.x(), in.y()));
}
template <template <class> class Function>
Result trapping(In in) {
  const Exact exact = Function<Exact>()(in.a, in.b);
  return exact < in.word.min() || exact > in.word.max() ? Result() : static_cast<Word>(exact);
}
template <template <class> class Function>
Result dividingBits(In in) {
  return in.b == 0 ? Result() : onBits<Function>(in);
}
template <template <class> class Function>
Result comparing(In in) {
  return Function<Word>()(in.a, in.b);
}
template <template <class> class Function>
Result onFloats(In in) {
  return bitsOf(Function<double>()(floatOf(in.a), floatOf(in.b)));
}
template <template <class> class Function>
Result comparingFloats(In in) {
  return Function<double>()(floatOf(in.a), floatOf(in.b));
}

Result quotient(In in) {
  return in.b == 0 ? Result() : in.b == -1 ? in.word.wrap(-in.x()) : in.a / in.b;
}
Result remainderOf(In in) { return in.b == 0 ? Result() : in.b == -1 ? 0 : in.a % in.b; }
Result same(In in) { return in.a; }

/// To round twice, by way of a double, could give another single.
Result converted(In in) {
  return bitsOf(in.size == Size::F32 ? static_cast<float>(in.a) : static_cast<double>(in.a));
}

Result truncated(In in) {
  const double value = floatOf(in.a);
  const auto least = static_cast<double>(in.word.min());
  if (std::isnan(value) || value >= -least) return in.word.max();
  return value < least ? in.word.min() : static_cast<Word>(value);
}

constexpr unsigned kAnything = Faults | Reads | Writes;

// clang-format off
constexpr auto kOperations = std::to_array<OpInfo>({
    {Op::Nop, "nop", ":"},
    {Op::Const, "{0}", "*:i"},
    {Op::Undef, "undef", "*:"},
    {Op::Copy, "{3}", ""},
    {Op::Phi, "phi({3})", ""},

    {Op::Add, "{0} + {1}", "i:ii", Sized | Commutes, onBits<std::plus>, 0},
    {Op::Sub, "{0} - {1}", "i:ii", Sized, onBits<std::minus>, 0},
    {Op::Mul, "{0} * {1}", "i:ii", Sized | Commutes, onBits<std::multiplies>, 1},
    {Op::Div, "{0} / {1}", "i:ii", Sized | Faults, quotient, 1},
    {Op::Rem, "{0} % {1}", "i:ii", Faults, remainderOf},
    {Op::And, "{0} & {1}", "i:ii", Commutes, onBits<std::bit_and>, -1},
    {Op::Or, "{0} | {1}", "i:ii", Commutes, onBits<std::bit_or>, 0},
    {Op::Xor, "{0} ^ {1}", "i:ii", Commutes, onBits<std::bit_xor>, 0},
    {Op::Shl, "{0} << {1}", "i:ii", Sized,
     [](In in) -> Result { return in.word.wrap(in.x() << in.count()); }, 0},
    {Op::Shr, "{0} >> {1}", "i:ii", 0, [](In in) -> Result { return in.a >> in.count(); }, 0},
    {Op::Neg, "-{0}", "i:i", Sized, [](In in) -> Result { return in.word.wrap(-in.x()); }},
    {Op::Not, "!{0}", "i:i", Compares, [](In in) -> Result { return in.a == 0; }},
    {Op::Wrap, "{0}", "i:i", Sized, same},

    {Op::AddTrap, "{0} +? {1}", "i:ii", Sized | Commutes | Faults, trapping<std::plus>, 0},
    {Op::SubTrap, "{0} -? {1}", "i:ii", Sized | Faults, trapping<std::minus>, 0},
    {Op::MulTrap, "{0} *? {1}", "i:ii", Sized | Commutes | Faults, trapping<std::multiplies>, 1},

    {Op::DivUnsigned, "divu {3}", "i:ii", Faults, dividingBits<std::divides>, 1},
    {Op::RemUnsigned, "remu {3}", "i:ii", Faults, dividingBits<std::modulus>},
    {Op::ShrUnsigned, "shru {3}", "i:ii", 0,
     [](In in) -> Result { return in.word.wrap(in.x() >> in.count()); }, 0},
    {Op::LtUnsigned, "ltu {3}", "i:ii", Compares, onBits<std::less>},

    {Op::Eq, "{0} == {1}", "i:ii", Compares | Commutes, comparing<std::equal_to>},
    {Op::Ne, "{0} != {1}", "i:ii", Compares | Commutes, comparing<std::not_equal_to>},
    {Op::Lt, "{0} < {1}", "i:ii", Compares, comparing<std::less>},
    {Op::Le, "{0} <= {1}", "i:ii", Compares, comparing<std::less_equal>},
    {Op::Gt, "{0} > {1}", "i:ii", Compares, comparing<std::greater>},
    {Op::Ge, "{0} >= {1}", "i:ii", Compares, comparing<std::greater_equal>},

    {Op::Choose, "{3}", "*:ii**"},

    {Op::FAdd, "fadd {3}", "f:ff", Sized, onFloats<std::plus>},
    {Op::FSub, "fsub {3}", "f:ff", Sized, onFloats<std::minus>},
    {Op::FMul, "fmul {3}", "f:ff", Sized, onFloats<std::multiplies>},
    {Op::FDiv, "fdiv {3}", "f:ff", Sized, onFloats<std::divides>},
    {Op::FEq, "feq {3}", "i:ff", Compares, comparingFloats<std::equal_to>},
    {Op::FLt, "flt {3}", "i:ff", Compares, comparingFloats<std::less>},
    {Op::FLe, "fle {3}", "i:ff", Compares, comparingFloats<std::less_equal>},
    {Op::FGt, "fgt {3}", "i:ff", Compares, comparingFloats<std::greater>},
    {Op::FGe, "fge {3}", "i:ff", Compares, comparingFloats<std::greater_equal>},
    {Op::FNeg, "fneg {3}", "f:f", Sized, [](In in) -> Result { return bitsOf(-floatOf(in.a)); }},
    {Op::FSqrt, "fsqrt {3}", "f:f", Sized,
     [](In in) -> Result { return bitsOf(std::sqrt(floatOf(in.a))); }},

    {Op::FRound, "{0}", "f:f", Sized, same},
    {Op::FExtend, "f64({0})", "f:f", 0, same},
    {Op::IntToFloat, "int2float {3}", "f:i", Sized, converted},
    {Op::FloatToInt, "float2int {3}", "i:f", 0, truncated},
    {Op::FloatToBits, "float2bits {3}", "i:f", 0,
     [](In in) -> Result { return in.word.wrap(in.a); }},
    {Op::BitsToFloat, "bits2float {3}", "f:i", 0, same},
    {Op::Pair, "pair({3})", "w:ii", 0, [](In in) -> Result { return in.x() | in.y() << 32; }},
    {Op::Low, "low({0})", "i:w", 0, [](In in) -> Result { return in.word.wrap(in.a); }},
    {Op::High, "high({0})", "i:w", 0, [](In in) -> Result { return in.a >> 32; }},
    {Op::CharToInt, "char2int {3}", "i:i", 0, same},
    {Op::IntToChar, "int2char {3}", "i:i", Faults,
     [](In in) { return isScalarValue(in.a) ? in.a : Result(); }},

    {Op::Alloc, "alloc {3}", "p:i", Faults | Writes},
    {Op::Free, "free {3}", ":p", Faults | Writes},
    {Op::PtrAdd, "ptradd {3}", "p:pi", 0, nullptr, 0},
    {Op::Load, "load {3}", "*:p", Accesses | Faults | Reads},
    {Op::Store, "store {3}", ":p*", Accesses | Faults | Writes},

    {Op::ReadMemory, "M[{0} + {1}]", "i:ii", Faults | Reads},
    {Op::WriteMemory, "M[{0} + {1}] := {2}", ":iii", Faults | Writes},

    {Op::GlobalAddress, "&{0}", "i:i"},
    {Op::FunctionAddress, "&{0}", "i:i"},
    {Op::ExternalAddress, "&{0}", "i:i"},
    {Op::FrameAddress, "&{0}", "i:i"},
    {Op::Malloc, "malloc {3}", "i:i", Faults | Writes},
    {Op::Release, "release {3}", ":i", Faults | Writes},
    {Op::LoadBytes, "{4}[{0}]", "*:i", Sized | Accesses | Faults | Reads},
    {Op::StoreBytes, "{4}[{0}] := {1}", ":i*", Sized | Accesses | Faults | Writes},

    {Op::Call, "{3}", "", Sized | kAnything},
    {Op::VaStart, "va_start {3}", ":i", kAnything},
    {Op::VaArg, "va_arg {3}", "*:i", kAnything},
    {Op::Print, "print {3}", "", Writes},
    {Op::Printf, "printf {3}", "", Sized | kAnything},
    {Op::Exit, "exit {3}", ":i", Faults | Writes},
    {Op::Fail, "fail {3}", ":", Faults | Writes},

    // A terminator has no effects: it is kept for the flow of control.
    {Op::Jump, "", ":"},
    {Op::Branch, "", ""},
    {Op::Table, "", ""},
    {Op::Return, "return {3}", ""},
});
// clang-format on

static_assert(kOperations.back().op == Op::Return &&
              std::ranges::all_of(kOperations, [](const OpInfo& row) {
                return &row == &kOperations.at(static_cast<int>(row.op));
              }));

}  // namespace

const OpInfo& infoOf(Op op) { return kOperations[static_cast<int>(op)]; }

Op wrapping(Op op) {
  return op == Op::AddTrap   ? Op::Add
         : op == Op::SubTrap ? Op::Sub
         : op == Op::MulTrap ? Op::Mul
                             : op;
}

std::optional<Word> evaluate(Op op, Word a, Word b, WordSize word, Size size) {
  if (!isEvaluable(op)) throw InternalError("an operation with effects cannot be evaluated");
  const Result result = infoOf(op).fold({a, b, word, size});
  if (!result || size == Size::Word || wrap(*result, size) == *result) return result;
  return wrapping(op) == op ? wrap(*result, size) : Result();
}

}  // namespace spillway::ir
