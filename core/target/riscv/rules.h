// Which instruction does each operation, and the table of tiles that is made from that.
#pragma once

#include "core/target/common/tiles.h"
#include "core/target/riscv/opcodes.h"

namespace spillway::target::riscv {

/// An operation that is one row of the table, whatever its operands.
struct Rule {
  Op op;
  const Opcode* onRegisters;
  const Opcode* withImmediate = nullptr;  // In place of the second operand.
};

inline constexpr auto kRules = std::to_array<Rule>({
    {Op::Add, &kAdd, &kAddi},
    {Op::Sub, &kSub},
    {Op::Mul, &kMul},
    {Op::And, &kAnd, &kAndi},
    {Op::Or, &kOr, &kOri},
    {Op::Xor, &kXor, &kXori},
    {Op::Shl, &kSll, &kSlli},
    {Op::Shr, &kSra, &kSrai},
    {Op::ShrUnsigned, &kSrl, &kSrli},
    {Op::LtUnsigned, &kSltu, &kSltiu},
    {Op::Neg, &kNeg},
    {Op::Not, &kSeqz},
    {Op::Eq, &kSeq, &kSeqi},
    {Op::Ne, &kSne, &kSnei},
    {Op::Lt, &kSlt, &kSlti},
    {Op::Le, &kSle},
    {Op::Gt, &kSgt},
    {Op::Ge, &kSge, &kSgei},
    {Op::FAdd, &kFadd},
    {Op::FSub, &kFsub},
    {Op::FMul, &kFmul},
    {Op::FDiv, &kFdiv},
    {Op::FEq, &kFeq},
    {Op::FLt, &kFlt},
    {Op::FLe, &kFle},
    {Op::FGt, &kFgt},
    {Op::FGe, &kFge},
    {Op::FNeg, &kFneg},
    {Op::FSqrt, &kFsqrt},
    {Op::IntToFloat, &kIntToFloat},
    {Op::FloatToInt, &kFloatToInt},
    {Op::FloatToBits, &kFloatToBits},
    {Op::BitsToFloat, &kBitsToFloat},
});

/// For the size i32, these take the place of `kRules`.
inline constexpr auto kRulesOf32Bits = std::to_array<Rule>({
    {Op::Add, &kAddw, &kAddiw},
    {Op::Sub, &kSubw},
    {Op::Mul, &kMulw},
    {Op::Neg, &kNegw},
});

struct BranchRule {
  Op op;
  const BranchOpcodes* whenTrue;
  const BranchOpcodes* whenFalse;
};

inline constexpr auto kBranchRules = std::to_array<BranchRule>({
    {Op::Eq, &kBeq, &kBne},
    {Op::Ne, &kBne, &kBeq},
    {Op::Lt, &kBlt, &kBge},
    {Op::Ge, &kBge, &kBlt},
    {Op::Gt, &kBgt, &kBle},
    {Op::Le, &kBle, &kBgt},
    {Op::LtUnsigned, &kBltu, &kBgeu},
});

/// Where doubles take pairs, these come before `kRules`.
inline constexpr auto kPairRules = std::to_array<Rule>({
    {Op::FAdd, &kPairAdd},
    {Op::FSub, &kPairSub},
    {Op::FMul, &kPairMul},
    {Op::FDiv, &kPairDiv},
    {Op::FEq, &kPairEq},
    {Op::FLt, &kPairLt},
    {Op::FLe, &kPairLe},
    {Op::FGt, &kPairGt},
    {Op::FGe, &kPairGe},
    {Op::IntToFloat, &kIntToPair},
    {Op::FloatToInt, &kPairToInt},
});

/// Where a single is read or made, these take the place of all the others.
inline constexpr auto kSingleRules = std::to_array<Rule>({
    {Op::FAdd, &kSingleAdd},
    {Op::FSub, &kSingleSub},
    {Op::FMul, &kSingleMul},
    {Op::FDiv, &kSingleDiv},
    {Op::FEq, &kSingleEq},
    {Op::FLt, &kSingleLt},
    {Op::FLe, &kSingleLe},
    {Op::FGt, &kSingleGt},
    {Op::FGe, &kSingleGe},
    {Op::FNeg, &kSingleNeg},
    {Op::FSqrt, &kSingleSqrt},
    {Op::FRound, &kRoundToSingle},
    {Op::FExtend, &kExtendSingle},
    {Op::IntToFloat, &kLongToSingle},
    {Op::FloatToInt, &kSingleToLong},
});

template <class Table>
const auto& ruleFor(Op op, const Table& table) {
  const auto rule = std::ranges::find(table, op, &Table::value_type::op);
  if (rule == table.end()) throw InternalError("RISC-V selection has no rule for an operation");
  return *rule;
}

/// Rewrites an operation with a literal second operand so that more of them fit an immediate.
inline void favourImmediate(Op& op, Word& literal, ir::WordSize word) {
  if (op == Op::Shl || op == Op::Shr || op == Op::ShrUnsigned) literal &= word.bits - 1;
  if (op == Op::Sub && literal > -2048 && literal <= 2048) {
    op = Op::Add;
    literal = -literal;
  }
  if ((op == Op::Le || op == Op::Gt) && literal >= -2049 && literal < 2047) {
    op = op == Op::Le ? Op::Lt : Op::Ge;
    ++literal;
  }
}

/// `a < 1` is `a <= 0`, and there is a register that always holds 0.
inline void favourZero(Op& test, Word& literal) {
  if (literal == 1 && (test == Op::Lt || test == Op::Ge))
    test = test == Op::Lt ? Op::Le : Op::Gt;
  else if (literal == -1 && (test == Op::Gt || test == Op::Le))
    test = test == Op::Gt ? Op::Ge : Op::Lt;
  else
    return;
  literal = 0;
}

/// Only optimised code has its multiplications turned into shifts.
std::shared_ptr<const select::Table> tilesFor(ir::WordSize word, bool isOptimised);

}  // namespace spillway::target::riscv
