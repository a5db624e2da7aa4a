// The instructions that selection may choose.
//
// A row of several lines is one instruction to the allocator. It may use t5 and t6 freely, and
// writes its result only once it has read its operands. An operand that names a fault (see
// common/runtime.h) is where the instruction branches when its check fails.
#pragma once

#include <cstdint>

#include "core/target/common/opcodes.h"

namespace spillway::target::riscv {

inline constexpr Effects kMultiplies{Work::Mul};
inline constexpr Effects kDivides{Work::Div};
inline constexpr Effects kOnFloats{Work::FAdd};
inline constexpr Effects kChecks{.mayTrap = true};
inline constexpr Effects kChecksAndDivides{.work = Work::Div, .mayTrap = true};

constexpr Effects loads(int width) {
  return {
      .work = Work::Load, .memory = Effects::Memory::Load, .base = 0, .offset = 1, .width = width};
}
constexpr Effects stores(int width) {
  return {.work = Work::Store,
          .memory = Effects::Memory::Store,
          .base = 1,
          .offset = 2,
          .width = width};
}

/// Whether the value fits the 12 signed bits of an immediate or an offset.
constexpr bool fitsImmediate(std::int64_t value) { return value >= -2048 && value <= 2047; }

// Constants. The assembler expands `li` into as many as eight instructions.
inline constexpr Opcode kLi{"li %d0, %u0"};
inline constexpr Opcode kLiFloat{"li t5, %u0\nfmv.d.x %d0, t5"};
inline constexpr Opcode kFloatZero{"fmv.d.x %d0, zero"};
// These load the word u0 from read-only data.
inline constexpr Opcode kLoadLiteral{"ld %d0, %u0", {.work = Work::Load, .expansion = 1}};
inline constexpr Opcode kLoadFloatLiteral{"fld %d0, %u0, t5", {.work = Work::Load, .expansion = 1}};

// Moves that stay, and stay where they are. See common/early_exit.h.
inline constexpr Opcode kMove{"mv %d0, %u0", {.pinned = true}};
inline constexpr Opcode kFloatMove{"fmv.d %d0, %u0", {.pinned = true}};

// Integer arithmetic.
inline constexpr Opcode kAdd{"add %d0, %u0, %u1"};
inline constexpr Opcode kAddi{"addi %d0, %u0, %u1"};
inline constexpr Opcode kSub{"sub %d0, %u0, %u1"};
inline constexpr Opcode kNeg{"neg %d0, %u0"};
inline constexpr Opcode kMul{"mul %d0, %u0, %u1", kMultiplies};
inline constexpr Opcode kAnd{"and %d0, %u0, %u1"};
inline constexpr Opcode kAndi{"andi %d0, %u0, %u1"};
inline constexpr Opcode kOr{"or %d0, %u0, %u1"};
inline constexpr Opcode kOri{"ori %d0, %u0, %u1"};
inline constexpr Opcode kXor{"xor %d0, %u0, %u1"};
inline constexpr Opcode kXori{"xori %d0, %u0, %u1"};
inline constexpr Opcode kSll{"sll %d0, %u0, %u1"};
inline constexpr Opcode kSlli{"slli %d0, %u0, %u1"};
inline constexpr Opcode kSrl{"srl %d0, %u0, %u1"};
inline constexpr Opcode kSrli{"srli %d0, %u0, %u1"};
inline constexpr Opcode kSra{"sra %d0, %u0, %u1"};
inline constexpr Opcode kSrai{"srai %d0, %u0, %u1"};

// On 32 bits, with the sign of the result extended.
inline constexpr Opcode kAddw{"addw %d0, %u0, %u1"};
inline constexpr Opcode kAddiw{"addiw %d0, %u0, %u1"};
inline constexpr Opcode kSubw{"subw %d0, %u0, %u1"};
inline constexpr Opcode kNegw{"negw %d0, %u0"};
inline constexpr Opcode kMulw{"mulw %d0, %u0, %u1", kMultiplies};
inline constexpr Opcode kSlliw{"slliw %d0, %u0, %u1"};
inline constexpr Opcode kDivw{"divw %d0, %u0, %u1", kDivides};
inline constexpr Opcode kCheckedDivw{"beqz %u1, %u2\ndivw %d0, %u0, %u1", kChecksAndDivides};

// Any other size is reached by shifting the bits that it lacks, u1 of them, out and back in.
inline constexpr Opcode kSextw{"sext.w %d0, %u0"};
inline constexpr Opcode kExtendSign{"slli %d0, %u0, %u1\nsrai %d0, %d0, %u1"};
inline constexpr Opcode kExtendZero{"slli %d0, %u0, %u1\nsrli %d0, %d0, %u1"};

// The hardware gives MIN for MIN / -1, as the IR does, but does not trap on a zero divisor.
inline constexpr Opcode kDiv{"div %d0, %u0, %u1", kDivides};
inline constexpr Opcode kRem{"rem %d0, %u0, %u1", kDivides};
inline constexpr Opcode kCheckedDiv{"beqz %u1, %u2\ndiv %d0, %u0, %u1", kChecksAndDivides};
inline constexpr Opcode kCheckedRem{"beqz %u1, %u2\nrem %d0, %u0, %u1", kChecksAndDivides};
inline constexpr Opcode kDivu{"divu %d0, %u0, %u1", kDivides};
inline constexpr Opcode kRemu{"remu %d0, %u0, %u1", kDivides};
inline constexpr Opcode kCheckedDivu{"beqz %u1, %u2\ndivu %d0, %u0, %u1", kChecksAndDivides};
inline constexpr Opcode kCheckedRemu{"beqz %u1, %u2\nremu %d0, %u0, %u1", kChecksAndDivides};

// There is no overflow flag. A sum is right if it is less than its first term just when the second
// is negative, and a product if its upper word only repeats the sign of the lower.
inline constexpr Opcode kAddTrap{
    "add t5, %u0, %u1\n"
    "sltz t6, %u1\n"
    "slt %d0, t5, %u0\n"
    "bne %d0, t6, %u2\n"
    "mv %d0, t5",
    kChecks};
inline constexpr Opcode kSubTrap{
    "sub t5, %u0, %u1\n"
    "sgtz t6, %u1\n"
    "slt %d0, t5, %u0\n"
    "bne %d0, t6, %u2\n"
    "mv %d0, t5",
    kChecks};
/// u3 is the number of the sign's bit.
inline constexpr Opcode kMulTrap{
    "mulh t5, %u0, %u1\n"
    "mul %d0, %u0, %u1\n"
    "srai t6, %d0, %u3\n"
    "bne t5, t6, %u2",
    kChecks};

// Integer comparisons, all made from "set if less than".
inline constexpr Opcode kSeqz{"seqz %d0, %u0"};
inline constexpr Opcode kSnez{"snez %d0, %u0"};
inline constexpr Opcode kSeq{"xor %d0, %u0, %u1\nseqz %d0, %d0"};
inline constexpr Opcode kSeqi{"xori %d0, %u0, %u1\nseqz %d0, %d0"};
inline constexpr Opcode kSne{"xor %d0, %u0, %u1\nsnez %d0, %d0"};
inline constexpr Opcode kSnei{"xori %d0, %u0, %u1\nsnez %d0, %d0"};
inline constexpr Opcode kSlt{"slt %d0, %u0, %u1"};
inline constexpr Opcode kSlti{"slti %d0, %u0, %u1"};
inline constexpr Opcode kSltu{"sltu %d0, %u0, %u1"};
inline constexpr Opcode kSltiu{"sltiu %d0, %u0, %u1"};
inline constexpr Opcode kSge{"slt %d0, %u0, %u1\nxori %d0, %d0, 1"};
inline constexpr Opcode kSgei{"slti %d0, %u0, %u1\nxori %d0, %d0, 1"};
inline constexpr Opcode kSgt{"slt %d0, %u1, %u0"};
inline constexpr Opcode kSle{"slt %d0, %u1, %u0\nxori %d0, %d0, 1"};

// Doubles. "Greater" swaps the operands of "less": negating it would be wrong for NaN.
inline constexpr Opcode kFadd{"fadd.d %d0, %u0, %u1", kOnFloats};
inline constexpr Opcode kFsub{"fsub.d %d0, %u0, %u1", kOnFloats};
inline constexpr Opcode kFmul{"fmul.d %d0, %u0, %u1", {Work::FMul}};
inline constexpr Opcode kFdiv{"fdiv.d %d0, %u0, %u1", {Work::FDiv}};
inline constexpr Opcode kFeq{"feq.d %d0, %u0, %u1", kOnFloats};
inline constexpr Opcode kFlt{"flt.d %d0, %u0, %u1", kOnFloats};
inline constexpr Opcode kFle{"fle.d %d0, %u0, %u1", kOnFloats};
inline constexpr Opcode kFgt{"flt.d %d0, %u1, %u0", kOnFloats};
inline constexpr Opcode kFge{"fle.d %d0, %u1, %u0", kOnFloats};
inline constexpr Opcode kFneg{"fneg.d %d0, %u0"};
inline constexpr Opcode kFsqrt{"fsqrt.d %d0, %u0", {Work::FDiv}};
inline constexpr Opcode kIntToFloat{"fcvt.d.l %d0, %u0", kOnFloats};
inline constexpr Opcode kFloatToInt{"fcvt.l.d %d0, %u0, rtz", kOnFloats};
inline constexpr Opcode kFloatToBits{"fmv.x.d %d0, %u0"};
/// Likewise, but a NaN loses its sign, which the C library prints and the interpreter does not.
inline constexpr Opcode kFloatToPrint{"fmin.d ft11, %u0, %u0\nfmv.x.d %d0, ft11"};
inline constexpr Opcode kBitsToFloat{"fmv.d.x %d0, %u0"};

// Singles. On rv64 one fills the low half of its register, under ones; on rv32, by Zfinx, it is in
// an integer register, and these rows serve too.
inline constexpr Opcode kSingleAdd{"fadd.s %d0, %u0, %u1", kOnFloats};
inline constexpr Opcode kSingleSub{"fsub.s %d0, %u0, %u1", kOnFloats};
inline constexpr Opcode kSingleMul{"fmul.s %d0, %u0, %u1", {Work::FMul}};
inline constexpr Opcode kSingleDiv{"fdiv.s %d0, %u0, %u1", {Work::FDiv}};
inline constexpr Opcode kSingleEq{"feq.s %d0, %u0, %u1", kOnFloats};
inline constexpr Opcode kSingleLt{"flt.s %d0, %u0, %u1", kOnFloats};
inline constexpr Opcode kSingleLe{"fle.s %d0, %u0, %u1", kOnFloats};
inline constexpr Opcode kSingleGt{"flt.s %d0, %u1, %u0", kOnFloats};
inline constexpr Opcode kSingleGe{"fle.s %d0, %u1, %u0", kOnFloats};
inline constexpr Opcode kSingleNeg{"fneg.s %d0, %u0"};
inline constexpr Opcode kSingleSqrt{"fsqrt.s %d0, %u0", {Work::FDiv}};
inline constexpr Opcode kRoundToSingle{"fcvt.s.d %d0, %u0", kOnFloats};
inline constexpr Opcode kExtendSingle{"fcvt.d.s %d0, %u0", kOnFloats};
inline constexpr Opcode kLongToSingle{"fcvt.s.l %d0, %u0", kOnFloats};
inline constexpr Opcode kSingleToLong{"fcvt.l.s %d0, %u0, rtz", kOnFloats};
inline constexpr Opcode kWordToSingle{"fcvt.s.w %d0, %u0", kOnFloats};
inline constexpr Opcode kSingleToWord{"fcvt.w.s %d0, %u0, rtz", kOnFloats};
inline constexpr Opcode kBitsToSingle{"fmv.w.x %d0, %u0"};
inline constexpr Opcode kLiSingle{"li t5, %u0\nfmv.w.x %d0, t5"};

// Doubles in pairs, by Zdinx. A row lists both halves of each pair, and spells only the even one.
inline constexpr Opcode kPairAdd{"fadd.d %d0, %u0, %u2", kOnFloats};
inline constexpr Opcode kPairSub{"fsub.d %d0, %u0, %u2", kOnFloats};
inline constexpr Opcode kPairMul{"fmul.d %d0, %u0, %u2", {Work::FMul}};
inline constexpr Opcode kPairDiv{"fdiv.d %d0, %u0, %u2", {Work::FDiv}};
inline constexpr Opcode kPairEq{"feq.d %d0, %u0, %u2", kOnFloats};
inline constexpr Opcode kPairLt{"flt.d %d0, %u0, %u2", kOnFloats};
inline constexpr Opcode kPairLe{"fle.d %d0, %u0, %u2", kOnFloats};
inline constexpr Opcode kPairGt{"flt.d %d0, %u2, %u0", kOnFloats};
inline constexpr Opcode kPairGe{"fle.d %d0, %u2, %u0", kOnFloats};
inline constexpr Opcode kIntToPair{"fcvt.d.w %d0, %u0", kOnFloats};
inline constexpr Opcode kPairToInt{"fcvt.w.d %d0, %u0, rtz", kOnFloats};

// Checks. The surrogates, 0xD800 to 0xDFFF, are the numbers that leave 27 when shifted by 11.
inline constexpr Opcode kCheckPositive{"blez %u0, %u1", kChecks};
inline constexpr Opcode kCheckNotNull{"beqz %u0, %u1", kChecks};
inline constexpr Opcode kCheckFits32{"sext.w t5, %u0\nbne t5, %u0, %u1", kChecks};
inline constexpr Opcode kCheckCharacter{
    "li t5, 0x10ffff\n"
    "bgtu %u0, t5, %u1\n"
    "srli t5, %u0, 11\n"
    "addi t5, t5, -27\n"
    "beqz t5, %u1",
    kChecks};

// Memory.
inline constexpr Opcode kLb{"lb %d0, %u1(%u0)", loads(1)};
inline constexpr Opcode kLbu{"lbu %d0, %u1(%u0)", loads(1)};
inline constexpr Opcode kLh{"lh %d0, %u1(%u0)", loads(2)};
inline constexpr Opcode kLhu{"lhu %d0, %u1(%u0)", loads(2)};
inline constexpr Opcode kSh{"sh %u0, %u2(%u1)", stores(2)};
inline constexpr Opcode kSb{"sb %u0, %u2(%u1)", stores(1)};
inline constexpr Opcode kLw{"lw %d0, %u1(%u0)", loads(4)};
inline constexpr Opcode kLwu{"lwu %d0, %u1(%u0)", loads(4)};
inline constexpr Opcode kSw{"sw %u0, %u2(%u1)", stores(4)};
inline constexpr Opcode kLd{"ld %d0, %u1(%u0)", loads(8)};
inline constexpr Opcode kSd{"sd %u0, %u2(%u1)", stores(8)};
inline constexpr Opcode kFlw{"flw %d0, %u1(%u0)", loads(4)};
inline constexpr Opcode kFsw{"fsw %u0, %u2(%u1)", stores(4)};
inline constexpr Opcode kFld{"fld %d0, %u1(%u0)", loads(8)};
inline constexpr Opcode kFsd{"fsd %u0, %u2(%u1)", stores(8)};

// A result of textbook code goes to spillway.results + u1. RARS has no arithmetic on symbols.
inline constexpr Opcode kStoreResult64{"sd %u0, spillway.results+%u1, t5", storesIn("results")};
inline constexpr Opcode kStoreResult32{"sw %u0, spillway.results+%u1, t5", storesIn("results")};
inline constexpr Opcode kStoreResultForRars{
    "lla t5, spillway.results\n"
    "li t6, %u1\n"
    "add t5, t5, t6\n"
    "sw %u0, 0(t5)",
    storesIn("results")};

// Addresses: of a symbol, of a string literal that the printer gives a label, and of storage, which
// the frame gives its final spelling.
inline constexpr Opcode kGlobalAddress{"lla %d0, %u0", {.expansion = 1}};
inline constexpr Opcode kExternalAddress{"la %d0, %u0", {.expansion = 1}};
inline constexpr Opcode kTextAddress{"lla %d0, %u0", {.expansion = 1}};
inline constexpr Opcode kFrameAddress{"%d0 := &%u0"};

/// Where M[u0] is. The textbook's memory is an array of 2^25 words, of which M[0] is word 2^20.
/// A shift by u2 makes words into bytes.
inline constexpr Opcode kLocateWord{
    "li t5, 0x100000\n"
    "add t5, t5, %u0\n"
    "srli t6, t5, 25\n"
    "bnez t6, %u1\n"
    "slli t5, t5, %u2\n"
    "lla t6, spillway.memory\n"
    "add %d0, t5, t6",
    kChecks};

/// In RARS the textbook's memory is 3 MiB, of which M[0] is word 2^16.
inline constexpr Opcode kLocateWordForRars{
    "li t5, 0x10000\n"
    "add t5, t5, %u0\n"
    "li t6, 0xbffff\n"
    "bgtu t5, t6, %u1\n"
    "slli t5, t5, %u2\n"
    "lla t6, spillway.memory\n"
    "add %d0, t5, t6",
    kChecks};

inline constexpr Opcode kJump{"j %u0", Opcode::Kind::Control};
inline constexpr Opcode kCallThrough{"jalr %u0", Opcode::Kind::Call};

/// A conditional branch falls into the next block, or else needs a jump after it.
struct BranchOpcodes {
  Opcode orFall;
  Opcode orJump;

  constexpr BranchOpcodes(std::string_view fall, std::string_view jump)
      : orFall{fall, Opcode::Kind::Control}, orJump{jump, Opcode::Kind::Control} {}
};

inline constexpr BranchOpcodes kBeq{"beq %u0, %u1, %u2", "beq %u0, %u1, %u2\nj %u3"};
inline constexpr BranchOpcodes kBne{"bne %u0, %u1, %u2", "bne %u0, %u1, %u2\nj %u3"};
inline constexpr BranchOpcodes kBlt{"blt %u0, %u1, %u2", "blt %u0, %u1, %u2\nj %u3"};
inline constexpr BranchOpcodes kBge{"bge %u0, %u1, %u2", "bge %u0, %u1, %u2\nj %u3"};
inline constexpr BranchOpcodes kBltu{"bltu %u0, %u1, %u2", "bltu %u0, %u1, %u2\nj %u3"};
inline constexpr BranchOpcodes kBgeu{"bgeu %u0, %u1, %u2", "bgeu %u0, %u1, %u2\nj %u3"};
inline constexpr BranchOpcodes kBgt{"bgt %u0, %u1, %u2", "bgt %u0, %u1, %u2\nj %u3"};
inline constexpr BranchOpcodes kBle{"ble %u0, %u1, %u2", "ble %u0, %u1, %u2\nj %u3"};

}  // namespace spillway::target::riscv
