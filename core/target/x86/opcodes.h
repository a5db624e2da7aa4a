// The instructions that selection may choose, in AT&T's syntax. forms.h completes a row: it fills
// in the `{}` with a condition or an addressing mode, and puts it in the user's syntax.
//
// A row of several lines is one instruction to the allocator. It may use r11 and xmm15 freely. An
// operand that names a fault (see common/runtime.h) is where it branches when its check fails.
//
// What makes x86 irregular is all said here, and no pass knows more of it than this:
//
//   tied           the result replaces the first operand, so selection copies that operand first
//   folds          an operand that is spilled may be read or written in its slot
//   clobbersFlags  the instruction must not come between a comparison and what reads its flags
//   why            the reason for a fixed register, which the interference graph shows
#pragma once

#include <array>
#include <cstdint>

#include "core/target/common/opcodes.h"

namespace spillway::target::x86 {

/// Whether the value fits the 32 signed bits of an immediate.
constexpr bool fitsImmediate(std::int64_t value) {
  return value >= INT32_MIN && value <= INT32_MAX;
}

// The operands that a row folds.
inline constexpr unsigned kUse0 = 1;
inline constexpr unsigned kUse1 = 2;
inline constexpr unsigned kResult = Opcode::kFoldsDef;

inline constexpr Effects kArithmetic{.clobbersFlags = true};
inline constexpr Effects kMultiplies{.work = Work::Mul, .clobbersFlags = true};
inline constexpr Effects kChecks{.mayTrap = true, .clobbersFlags = true};

/// `op u1, d0`, where d0 is also u0.
constexpr Opcode twoAddress(std::string_view pattern, unsigned folds,
                            Effects effects = kArithmetic) {
  Opcode opcode = Opcode{pattern, effects}.folding(folds);
  opcode.tied = true;
  return opcode;
}

/// A move that the machine's constraints call for, and that coalescing may remove.
constexpr Opcode copyBecause(std::string_view why) { return machine::kCopy.because(why); }

inline constexpr Opcode kCopyFirstOperand =
    copyBecause("a two-address instruction overwrites its first operand, so it works on a copy");
inline constexpr Opcode kCopyForShift =
    copyBecause("a shift takes its count in cl, the low byte of rcx");
inline constexpr Opcode kCopyDividend = copyBecause("a division takes its dividend in rax");
inline constexpr Opcode kCopyQuotient = copyBecause("a division leaves its quotient in rax");
inline constexpr Opcode kCopyRemainder = copyBecause("a division leaves its remainder in rdx");

// Constants. Zero too is moved: `xor` would be shorter, but would overwrite the flags.
inline constexpr Opcode kMovImmediate = Opcode{"movq $%u0, %d0"}.folding(kResult);
inline constexpr Opcode kMovabs{"movabsq $%u0, %d0"};
inline constexpr Opcode kFloatZero{"xorpd %d0, %d0"};
inline constexpr Opcode kFloatConstant{"movabsq $%u0, %r11\nmovq.x %r11, %d0"};

// Moves that stay, and stay where they are. See common/early_exit.h.
inline constexpr Opcode kMove = Opcode{"movq %u0, %d0", {.pinned = true}}.folding(kResult);
inline constexpr Opcode kFloatMove{"movapd %u0, %d0", {.pinned = true}};

// Integer arithmetic: `{}` is the mnemonic. The checked kind faults on overflow.
inline constexpr Opcode kBinary = twoAddress("{} %u1, %d0", kUse0 | kResult | kUse1);
inline constexpr Opcode kBinaryImmediate = twoAddress("{} $%u1, %d0", kUse0 | kResult);
inline constexpr Opcode kChecked =
    twoAddress("{} %u1, %d0\njo %u2", kUse0 | kResult | kUse1, kChecks);
inline constexpr Opcode kCheckedImmediate =
    twoAddress("{} $%u1, %d0\njo %u2", kUse0 | kResult, kChecks);
inline constexpr Opcode kShiftByCl = twoAddress("{} %cl, %d0", kUse0 | kResult);
inline constexpr Opcode kNeg = twoAddress("negq %d0", kUse0 | kResult);

// These fill a register from the low bytes of another. Writing 32 bits clears the other 32.
inline constexpr ir::BySize<Opcode> kExtend{{{{"movq %u0, %d0"},
                                              {"movsbq %u0, %d0"},
                                              {"movzbl %u0, %d0"},
                                              {"movswq %u0, %d0"},
                                              {"movzwl %u0, %d0"},
                                              {"movslq %u0, %d0"},
                                              {"movl %u0, %d0"},
                                              {"cvtsd2ss %u0, %d0", {Work::FAdd}}}}};

// A product must be made in a register.
inline constexpr Opcode kImul = twoAddress("imulq %u1, %d0", kUse1, kMultiplies);
inline constexpr Opcode kImulImmediate = Opcode{"imulq $%u1, %u0, %d0", kMultiplies}.folding(kUse0);
inline constexpr Opcode kCheckedImul = twoAddress(
    "imulq %u1, %d0\njo %u2", kUse1, {.work = Work::Mul, .mayTrap = true, .clobbersFlags = true});

inline constexpr Opcode kWideProduct = Opcode{"{} %u0", kMultiplies}.folding(kUse0).because(
    "a product of 128 bits is made from rax, into rdx and rax");

// Division. Besides the divisor it uses rax and rdx, and it defines both.
constexpr Opcode division(std::string_view pattern, int expansion = 0) {
  return Opcode{pattern,
                {.work = Work::Div, .mayTrap = true, .expansion = expansion, .clobbersFlags = true}}
      .folding(kUse0)
      .because("a division overwrites rax with its quotient and rdx with its remainder");
}
inline constexpr std::string_view kWideDividend =
    "a dividend has 128 bits, of which the upper 64 are in rdx";
inline constexpr Opcode kCqto = Opcode{"cqto"}.because(kWideDividend);
inline constexpr Opcode kClearRdx = Opcode{"xorl %d0, %d0", kArithmetic}.because(kWideDividend);
inline constexpr Opcode kDiv = division("divq %u0");
inline constexpr Opcode kIdiv = division("idivq %u0");
inline constexpr Opcode kGuardedIdiv = division("idivq %u0", 2);

// Comparisons define the flags. The rows after them use the flags, and `{}` is the condition.
inline constexpr Opcode kCmp = Opcode{"cmpq %u1, %u0"}.folding(kUse0 | kUse1);
inline constexpr Opcode kCmpImmediate = Opcode{"cmpq $%u1, %u0"}.folding(kUse0);
inline constexpr Opcode kUcomisd = Opcode{"ucomis{} %u1, %u0", {Work::FAdd}}.folding(kUse1);
inline constexpr Opcode kSet{"set{} %d0\nmovzbl %d0, %d0"};
inline constexpr Opcode kMoveIf = twoAddress("cmov{}q %u1, %d0", kUse1, {});
inline constexpr Opcode kJumpIf{"j{} %u1", Opcode::Kind::Control};
inline constexpr Opcode kJumpIfElse{"j{} %u1\njmp %u2", Opcode::Kind::Control};

// A NaN sets the zero flag too, so equal doubles are those that leave the parity flag clear.
inline constexpr Opcode kSetIfEqualDoubles{"sete %d0\nsetnp %r11\nandb %r11, %d0\nmovzbl %d0, %d0",
                                           kArithmetic};
inline constexpr Opcode kJumpIfEqualDoubles{"jp %u2\nje %u1", Opcode::Kind::Control};
inline constexpr Opcode kJumpUnlessEqualDoubles{"jp %u1\njne %u1", Opcode::Kind::Control};
inline constexpr Opcode kJumpIfEqualDoublesElse{"jp %u2\nje %u1\njmp %u2", Opcode::Kind::Control};

// Floats: `{}` is s for a single, and d for a double.
inline constexpr Opcode kAddsd = twoAddress("adds{} %u1, %d0", kUse1, {Work::FAdd});
inline constexpr Opcode kSubsd = twoAddress("subs{} %u1, %d0", kUse1, {Work::FAdd});
inline constexpr Opcode kMulsd = twoAddress("muls{} %u1, %d0", kUse1, {Work::FMul});
inline constexpr Opcode kDivsd = twoAddress("divs{} %u1, %d0", kUse1, {Work::FDiv});
inline constexpr Opcode kSqrtsd = Opcode{"sqrts{} %u0, %d0", {Work::FDiv}}.folding(kUse0);
inline constexpr Opcode kFloatNeg{"movq.x %u0, %r11\nbtcq $%u1, %r11\nmovq.x %r11, %d0",
                                  kArithmetic};
inline constexpr Opcode kExtendSingle = Opcode{"cvtss2sd %u0, %d0", {Work::FAdd}}.folding(kUse0);
inline constexpr Opcode kMoveBits{"movq.x %u0, %d0"};
inline constexpr Opcode kIntToFloat = Opcode{"cvtsi2s{}q %u0, %d0", {Work::FAdd}}.folding(kUse0);
inline constexpr Opcode kFloatToInt =
    Opcode{"cvtts{}2siq %u0, %d0", {.work = Work::FAdd, .expansion = 2, .clobbersFlags = true}}
        .folding(kUse0);

// printf would show the sign of a NaN, which this machine sets and others do not.
inline constexpr Opcode kMovePrintable{"movapd %u0, %d0", {.expansion = 2, .clobbersFlags = true}};

/// What is printed for a row whose instruction differs from the IR's operation in a rare case.
struct Guard {
  const Opcode* row;
  std::string_view text;
};

inline constexpr auto kGuards = std::to_array<Guard>({
    // MIN / -1 would trap. Any quotient by -1 is a negation, with no remainder.
    {&kGuardedIdiv, "cmpq $-1, %u0\njne 1f\nnegq %rax\nxorl %edx, %edx\njmp 2f\n1:\nidivq %u0\n2:"},
    // Whatever is out of range gives MIN, the one number that overflows when 1 is taken from it.
    // Unless the double was negative, the IR wants MAX.
    {&kFloatToInt,
     "cvtts{}2siq %u0, %d0\ncmpq $1, %d0\njno 1f\n"
     "xorpd %xmm15, %xmm15\nucomis{} %u0, %xmm15\nja 1f\nnotq %d0\n1:"},
    {&kMovePrintable,
     "movapd %u0, %d0\nucomisd %d0, %d0\njnp 1f\n"
     "movq.x %d0, %r11\nbtrq $63, %r11\nmovq.x %r11, %d0\n1:"},
});

// Checks. The surrogates are the 0x800 numbers from 0xD800.
inline constexpr Opcode kCheckPositive = Opcode{"cmpq $0, %u0\njle %u1", kChecks}.folding(kUse0);
inline constexpr Opcode kCheckNotZero = Opcode{"cmpq $0, %u0\nje %u1", kChecks}.folding(kUse0);
inline constexpr Opcode kCheckFits32{"movslq %u0, %r11\ncmpq %r11, %u0\njne %u1", kChecks};
inline constexpr Opcode kCheckCharacter{
    "cmpq $0x10ffff, %u0\n"
    "ja %u1\n"
    "leaq -0xd800(%u0), %r11\n"
    "cmpq $0x800, %r11\n"
    "jb %u1",
    kChecks};

// Memory: `{}` is the address, whose operands come after any others.
constexpr Effects loads(int width) {
  return {.work = Work::Load, .memory = Effects::Memory::Load, .width = width};
}
constexpr Effects stores(int width) {
  return {.work = Work::Store, .memory = Effects::Memory::Store, .width = width};
}
inline constexpr Opcode kLea{"leaq {}, %d0"};
inline constexpr ir::BySize<Opcode> kLoad{{{{"movq {}, %d0", loads(8)},
                                            {"movsbq {}, %d0", loads(1)},
                                            {"movzbl {}, %d0", loads(1)},
                                            {"movswq {}, %d0", loads(2)},
                                            {"movzwl {}, %d0", loads(2)},
                                            {"movslq {}, %d0", loads(4)},
                                            {"movl {}, %d0", loads(4)},
                                            {"movss {}, %d0", loads(4)}}}};
inline constexpr Opcode kLoadDouble{"movsd {}, %d0", loads(8)};
inline constexpr Opcode kStoreSingle{"movss %u0, {}", stores(4)};
/// The linker keeps the address of another file's symbol in a table.
inline constexpr Opcode kExternalAddress{"movq %u0@GOTPCREL(%rip), %d0", {Work::Load}};
inline constexpr Opcode kStoreDouble{"movsd %u0, {}", stores(8)};

struct StoreOpcodes {
  Opcode ofRegister;
  Opcode ofImmediate;
};
/// For 1, 2, 4 and 8 bytes.
inline constexpr auto kStores = std::to_array<StoreOpcodes>({
    {{"movb %u0, {}", stores(1)}, {"movb $%u0, {}", stores(1)}},
    {{"movw %u0, {}", stores(2)}, {"movw $%u0, {}", stores(2)}},
    {{"movl %u0, {}", stores(4)}, {"movl $%u0, {}", stores(4)}},
    {{"movq %u0, {}", stores(8)}, {"movq $%u0, {}", stores(8)}},
});
inline constexpr Opcode kStoreResult{"movq %u0, spillway.results+%u1(%rip)", storesIn("results")};

// The textbook's memory is an array of 2^25 words, of which M[0] is word 2^20. These take a
// register and then an offset, in words and in bytes. A load "may trap" so that it stays below its
// check.
inline constexpr std::int64_t kFirstWordOfM = 1 << 20;
inline constexpr Opcode kCheckWordOfM{"leaq %u2(%u0), %r11\ncmpq $0x2000000, %r11\njae %u1",
                                      kChecks};
inline constexpr Opcode kReadM{"leaq spillway.memory(%rip), %r11\n{} %u2(%r11,%u0,8), %d0",
                               {.work = Work::Load,
                                .memory = Effects::Memory::Load,
                                .mayTrap = true,
                                .base = 0,
                                .offset = 1,
                                .width = 1}};
inline constexpr Opcode kWriteM{
    "leaq spillway.memory(%rip), %r11\n{} %u3, %u2(%r11,%u0,8)",
    {.work = Work::Store, .memory = Effects::Memory::Store, .base = 0, .offset = 1, .width = 1}};

inline constexpr Opcode kCountDoubles = Opcode{"movl $%u0, %d0"}.because(
    "printf, like any variadic function, is told in al how many xmm registers hold arguments");
inline constexpr Opcode kJump{"jmp %u0", Opcode::Kind::Control};
inline constexpr Opcode kCallThrough{"call *%u0", Opcode::Kind::Call};

}  // namespace spillway::target::x86
