// Division is slow, so one by a constant is done in other ways.
#include <bit>

#include "core/target/common/runtime.h"
#include "core/target/x86/opcodes.h"
#include "core/target/x86/registers.h"
#include "core/target/x86/selector.h"

namespace spillway::target::x86 {

void X86Selector::update(const char* mnemonic, Operand reg, Operand by) {
  add(by.isReg() ? kBinary : kBinaryImmediate, {reg}, {reg, by}, {mnemonic});
}

/// After Granlund and Montgomery (1994). To divide by d is to multiply by 2^n / d, rounded up, and
/// to drop n bits. With n = 64 + ⌈log d⌉ that is exact, but the factor has 65 bits, so its top bit
/// is made up for by adding the dividend. With a sign, one bit less is enough.
void X86Selector::divideByMultiplying(const ir::Instruction& in) {
  const bool isSigned = in.op == Op::Div || in.op == Op::Rem;
  const auto divisor = static_cast<std::uint64_t>(in.args[1].value);
  const int bits = static_cast<int>(std::bit_width(divisor - 1));
  const auto factor =
      static_cast<Word>((__uint128_t{1} << (bits + (isSigned ? 63 : 64))) / divisor + 1);
  const Operand dividend = read(in.args[0]);
  const Operand rax = Operand::of(kRax);
  const Operand rdx = Operand::of(kRdx);
  const Operand quotient = code_.temporary("quotient");
  const Operand rest = code_.temporary("rest");
  constant(rax, factor);
  add(kWideProduct, {rax, rdx}, {dividend, rax}, {isSigned ? "imulq" : "mulq"});
  code_.copy({quotient}, {rdx});
  if (isSigned) {
    update("addq", quotient, dividend);
    update("sarq", quotient, Operand::number(bits - 1));
    code_.add(kCopyFirstOperand, {rest}, {dividend});
    update("sarq", rest, Operand::number(63));
    update("subq", quotient, rest);
  } else {
    code_.add(kCopyFirstOperand, {rest}, {dividend});
    update("subq", rest, quotient);
    update("shrq", rest, Operand::number(1));
    update("addq", quotient, rest);
    update("shrq", quotient, Operand::number(bits - 1));
  }
  if (in.op == Op::Div || in.op == Op::DivUnsigned)
    return code_.copy(variables(in.dests), {quotient});
  add(kImulImmediate, {quotient}, {quotient, Operand::number(in.args[1].value)});
  twoAddress(kBinary, "subq", variable(in.dests[0]), in.args[0], {quotient});
}

/// A shift rounds down, and a division towards zero. So a dividend that is negative first gets a
/// bias of the divisor less 1, which is made from its sign.
void X86Selector::divideByShifting(const ir::Instruction& in) {
  const Operand dest = variable(in.dests[0]);
  const ir::Operand& dividend = in.args[0];
  const ir::Operand mask = ir::Operand::literal(in.args[1].value - 1);
  const int bits = std::countr_zero(static_cast<std::uint64_t>(in.args[1].value));
  if (in.op == Op::RemUnsigned) return binary(Op::And, dest, dividend, mask);
  if (in.op == Op::DivUnsigned)
    return twoAddress(kBinaryImmediate, "shrq", dest, dividend, {Operand::number(bits)});

  const Operand bias = code_.temporary("bias");
  put(kCopyFirstOperand, bias, dividend);
  if (bits > 1) update("sarq", bias, Operand::number(63));
  update("shrq", bias, Operand::number(64 - bits));
  twoAddress(kBinary, "addq", dest, dividend, {bias});
  if (in.op == Op::Div) return update("sarq", dest, Operand::number(bits));
  update("andq", dest, isImmediate(mask) ? Operand::number(mask.value) : read(mask));
  update("subq", dest, bias);
}

void X86Selector::divide(const ir::Instruction& in) {
  if (takesLiteral())
    return select::isPowerOfTwo().holds(in.args[1].value) ? divideByShifting(in)
                                                          : divideByMultiplying(in);
  const auto mayBe = [&](Word value) {
    using enum ir::Instruction::Divisor;
    return in.divisor < (value == 0 ? NotZero : Positive) &&
           constantOf(in.args[1]).value_or(value) == value;
  };
  const Operand rax = Operand::of(kRax);
  const Operand rdx = Operand::of(kRdx);
  const Operand divisor = read(in.args[1]);
  if (mayBe(0)) check(formOf(kCheckNotZero, syntax_), divisor, runtime::kDivisionByZero);

  code_.add(kCopyDividend, {rax}, {copyable(in.args[0])});
  const bool isSigned = in.op == Op::Div || in.op == Op::Rem;
  isSigned ? add(kCqto, {rdx}, {rax}) : add(kClearRdx, {rdx}, {});
  add(!isSigned ? kDiv : mayBe(-1) ? kGuardedIdiv : kIdiv, {rax, rdx}, {divisor, rax, rdx});
  const bool isQuotient = in.op == Op::Div || in.op == Op::DivUnsigned;
  code_.add(isQuotient ? kCopyQuotient : kCopyRemainder, variables(in.dests),
            {isQuotient ? rax : rdx});
}

}  // namespace spillway::target::x86
