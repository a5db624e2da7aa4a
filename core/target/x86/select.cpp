// Selection for an irregular machine, so that the allocator can treat it as a regular one.
//
// Each constraint becomes a copy:
//
//   d := a - b      d := a;  subq b, d
//   d := a << n     rcx := n;  d := a;  salq %cl, d
//   d := a / b      rax := a;  cqto;  idivq b;  d := rax
//
// Coalescing removes the copy wherever it can, and a fixed register lives only within its group.
// No instruction reads more than two registers of a class but a store with an index, which is
// chosen only if K is at least 3. So K = 2 is enough for any program.
#include "core/target/x86/parts.h"

#include <algorithm>
#include <bit>

#include "core/ir/operations.h"
#include "core/target/common/early_exit.h"
#include "core/target/common/runtime.h"
#include "core/target/x86/opcodes.h"
#include "core/target/x86/registers.h"
#include "core/target/x86/selector.h"

namespace spillway::target::x86 {
namespace {

/// An operation whose result replaces its first operand.
struct Rule {
  Op op;
  std::string_view mnemonic;
  const Opcode* onRegisters;
  const Opcode* withImmediate = nullptr;  // In place of the second operand.
};

constexpr auto kRules = std::to_array<Rule>({
    {Op::Add, "addq", &kBinary, &kBinaryImmediate},
    {Op::Sub, "subq", &kBinary, &kBinaryImmediate},
    {Op::And, "andq", &kBinary, &kBinaryImmediate},
    {Op::Or, "orq", &kBinary, &kBinaryImmediate},
    {Op::Xor, "xorq", &kBinary, &kBinaryImmediate},
    {Op::AddTrap, "addq", &kChecked, &kCheckedImmediate},
    {Op::SubTrap, "subq", &kChecked, &kCheckedImmediate},
    {Op::Mul, "", &kImul},
    {Op::MulTrap, "", &kCheckedImul},
    {Op::FAdd, "", &kAddsd},
    {Op::FSub, "", &kSubsd},
    {Op::FMul, "", &kMulsd},
    {Op::FDiv, "", &kDivsd},
});

/// The flags that `cmp b, a` or `ucomisd b, a` leaves when `a op b` holds, and when it does not.
struct Condition {
  Op op;
  std::string_view holds;
  std::string_view fails;
  Op mirrored;  // b mirrored a is a op b.
};

// A NaN looks like "below and equal". So doubles are only ever asked whether they are above.
constexpr auto kConditions = std::to_array<Condition>({
    {Op::Eq, "e", "ne", Op::Eq},
    {Op::Ne, "ne", "e", Op::Ne},
    {Op::Lt, "l", "ge", Op::Gt},
    {Op::Le, "le", "g", Op::Ge},
    {Op::Gt, "g", "le", Op::Lt},
    {Op::Ge, "ge", "l", Op::Le},
    {Op::LtUnsigned, "b", "ae", Op::Nop},
    {Op::FGt, "a", "be", Op::FLt},
    {Op::FGe, "ae", "b", Op::FLe},
    {Op::FLt, "", "", Op::FGt},
    {Op::FLe, "", "", Op::FGe},
    {Op::FEq, "", "", Op::FEq},
});

template <class Table>
const auto* rowFor(Op op, const Table& table) {
  const auto row = std::ranges::find(table, op, &Table::value_type::op);
  return row == table.end() ? nullptr : &*row;
}

const Operand kTheFlags = Operand::of(kFlags);

}  // namespace

X86Selector::X86Selector(const ir::Function& source, ir::Convention convention,
                         machine::Function machine, Syntax syntax)
    : Selector(
          source, convention, std::move(machine), systemV(),
          {&formOf(kJump, syntax), &formOf(kCheckPositive, syntax), &formOf(kCheckNotZero, syntax),
           &formOf(kCheckCharacter, syntax), &formOf(kStoreResult, syntax),
           &formOf(kCheckFits32, syntax), &formOf(kCallThrough, syntax)},
          symbolsFor(convention, syntax)),
      syntax_(syntax) {}

void X86Selector::select(const ir::Instruction& in) {
  if (computesAddress()) return addWithAddress(kLea, variables(in.dests), {}, address());
  if (selectShared(in) || selectMemory(in)) return;
  selectOnWords(in);
  if (!in.dests.empty()) fitToSize(in);
}

void X86Selector::wrap(Operand dest, Operand value, ir::Size size) {
  add(kExtend[size], {dest}, {value});
}

void X86Selector::moveBits(Operand dest, Operand value) { add(kMoveBits, {dest}, {value}); }

void X86Selector::selectOnWords(const ir::Instruction& in) {
  const Operands dests = variables(in.dests);
  switch (in.op) {
    case Op::Shl: return shift(in, "salq");
    case Op::Shr: return shift(in, "sarq");
    case Op::ShrUnsigned: return shift(in, "shrq");
    case Op::Div:
    case Op::Rem:
    case Op::DivUnsigned:
    case Op::RemUnsigned: return divide(in);
    case Op::Neg: return twoAddress(kNeg, "", dests[0], in.args[0], {});
    case Op::Not: return setIf(dests[0], {Op::Eq, in.args[0], ir::Operand::literal(0)});
    case Op::FNeg:
      return add(kFloatNeg, dests,
                 {read(in.args[0]), Operand::number(isSingle(dests[0]) ? 31 : 63)});
    case Op::FSqrt: return add(kSqrtsd, dests, copyable(in.args), precisionOf(dests[0]));
    case Op::FRound: return wrap(dests[0], read(in.args[0]), ir::Size::F32);
    case Op::FExtend: return add(kExtendSingle, dests, copyable(in.args));
    case Op::IntToFloat: return add(kIntToFloat, dests, copyable(in.args), precisionOf(dests[0]));
    case Op::FloatToInt:
      return add(kFloatToInt, dests, copyable(in.args), precisionOf(variable(in.args[0].var)));
    case Op::FloatToBits:
    case Op::BitsToFloat: return moveBits(dests[0], read(in.args[0]));
    case Op::VaStart: return startList(read(in.args[0]));
    case Op::VaArg: return takeFromList(dests[0], read(in.args[0]), in.signature->at(0));
    case Op::Printf: return printFormatted(in);
    case Op::Choose: return moveIf(in);
    case Op::Branch: return branch(in);
    default:
      return rowFor(in.op, kConditions) ? setIf(dests[0], {in.op, in.args[0], in.args[1]})
                                        : compute(in);
  }
}

void X86Selector::add(const Opcode& row, Operands defs, Operands uses, const Filling& filling) {
  code_.add(formOf(row, syntax_, filling), std::move(defs), std::move(uses));
}

// Arithmetic.

bool X86Selector::isImmediate(const ir::Operand& operand) const {
  return takesLiteral() && !operand.isVar() && fitsImmediate(operand.value);
}

void X86Selector::constant(Operand dest, Word value) {
  if (isFloat(dest) && value == 0) return add(kFloatZero, {dest}, {});
  add(isFloat(dest)          ? kFloatConstant
      : fitsImmediate(value) ? kMovImmediate
                             : kMovabs,
      {dest}, {Operand::number(value)});
}

/// If the operation commutes, the operand to overwrite is best one that is not needed again.
void X86Selector::compute(const ir::Instruction& in) {
  const Rule* rule = rowFor(in.op, kRules);
  if (!rule) throw InternalError("x86-64 selection has no rule for an operation");
  const ir::Operand& a = in.args[0];
  const ir::Operand& b = in.args[1];
  const bool swaps = (ir::commutes(in.op) || in.op == Op::FAdd || in.op == Op::FMul) && b.isVar() &&
                     a.var != in.dests[0] && (!a.isVar() || b.var == in.dests[0] || secondDies());
  const Op op = in.size == ir::Size::Word ? in.op : ir::wrapping(in.op);
  binary(op, variable(in.dests[0]), swaps ? b : a, swaps ? a : b);
}

void X86Selector::binary(Op op, Operand dest, const ir::Operand& a, const ir::Operand& b) {
  if (op == Op::Mul && source_.optimised && takesLiteral() && !b.isVar() &&
      select::isPowerOfTwo().holds(b.value))
    return twoAddress(kBinaryImmediate, "salq", dest, a,
                      {Operand::number(std::countr_zero(static_cast<std::uint64_t>(b.value)))});
  if (op == Op::Mul && isImmediate(b))
    return add(kImulImmediate, {dest}, {read(a), Operand::number(b.value)});
  const Rule& rule = *rowFor(op, kRules);
  const bool immediate = rule.withImmediate && isImmediate(b);
  Operands rest = {immediate ? Operand::number(b.value) : read(b)};
  if (rule.onRegisters->effects.mayTrap) rest.push_back(code_.symbol(runtime::kOverflow));
  twoAddress(immediate ? *rule.withImmediate : *rule.onRegisters,
             isFloat(dest) ? precisionOf(dest).text : rule.mnemonic, dest, a, rest);
}

/// In `d := a - d` the copy would destroy the second operand, so the work is done elsewhere.
void X86Selector::twoAddress(const Opcode& row, std::string_view mnemonic, Operand dest,
                             const ir::Operand& first, const Operands& rest) {
  const bool inPlace = first.isVar() && variable(first.var) == dest;
  const bool collides = !inPlace && std::ranges::count(rest, dest) > 0;
  const Operand result = collides ? code_.temporary("result", code_.function.classOf(dest)) : dest;
  put(kCopyFirstOperand, result, first);
  Operands uses = {result};
  uses.insert(uses.end(), rest.begin(), rest.end());
  add(row, {result}, uses, {std::string(mnemonic)});
  if (collides) code_.copy({dest}, {result});
}

void X86Selector::put(const Opcode& copy, Operand dest, const ir::Operand& value) {
  if (!value.isVar())
    constant(dest, value.value);
  else if (variable(value.var) != dest)
    code_.add(copy, {dest}, {variable(value.var)});
}

void X86Selector::shift(const ir::Instruction& in, std::string_view mnemonic) {
  const Operand dest = variable(in.dests[0]);
  if (!in.args[1].isVar() && takesLiteral())
    return twoAddress(kBinaryImmediate, mnemonic, dest, in.args[0],
                      {Operand::number(in.args[1].value & 63)});
  const Operand rcx = Operand::of(kRcx);
  put(kCopyForShift, rcx, in.args[1]);
  put(kCopyForShift, dest, in.args[0]);
  add(kShiftByCl, {dest}, {dest, rcx}, {std::string(mnemonic)});
}

// Comparisons.

/// Sets the flags, and gives the operation that they then answer.
Op X86Selector::compare(Comparison comparison) {
  auto& [op, a, b, negated] = comparison;
  const Op mirrored = rowFor(op, kConditions)->mirrored;
  if (op == Op::FLt || op == Op::FLe || (!a.isVar() && mirrored != Op::Nop)) {
    std::swap(a, b);
    op = mirrored;
  }
  const Operand left = read(a);
  if (isImmediate(b) || (!b.isVar() && b.value == 0))
    add(kCmpImmediate, {kTheFlags}, {left, Operand::number(b.value)});
  else
    add(isFloat(left) ? kUcomisd : kCmp, {kTheFlags}, {left, read(b)}, precisionOf(left));
  return op;
}

void X86Selector::setIf(Operand dest, const Comparison& comparison) {
  const Op op = compare(comparison);
  add(op == Op::FEq ? kSetIfEqualDoubles : kSet, {dest}, {kTheFlags},
      {std::string(rowFor(op, kConditions)->holds)});
}

void X86Selector::moveIf(const ir::Instruction& in) {
  const Operand dest = variable(in.dests[0]);
  const bool keepsFirst = in.args[2].var == in.dests[0];
  const Condition& condition = *rowFor(compare({in.test, in.args[0], in.args[1]}), kConditions);
  twoAddress(kMoveIf, keepsFirst ? condition.fails : condition.holds, dest,
             in.args[keepsFirst ? 2 : 3], {read(in.args[keepsFirst ? 3 : 2]), kTheFlags});
}

void X86Selector::branch(const ir::Instruction& in) {
  BlockId yes = blockFor(in.blocks[0]);
  BlockId no = blockFor(in.blocks[1]);
  if (yes == no) return jump(yes);
  code_.function.blocks[code_.block].successors = {yes, no};

  const Comparison comparison = this->comparison();
  if (comparison.negated) std::swap(yes, no);
  const Condition& condition = *rowFor(compare(comparison), kConditions);
  const bool onParity = condition.op == Op::FEq;
  if (isNext(yes)) {
    add(onParity ? kJumpUnlessEqualDoubles : kJumpIf, {}, {kTheFlags, label(no)},
        {std::string(condition.fails)});
  } else if (onParity) {
    add(isNext(no) ? kJumpIfEqualDoubles : kJumpIfEqualDoublesElse, {},
        {kTheFlags, label(yes), label(no)});
  } else {
    Operands uses = {kTheFlags, label(yes)};
    if (!isNext(no)) uses.push_back(label(no));
    add(isNext(no) ? kJumpIf : kJumpIfElse, {}, uses, {std::string(condition.holds)});
  }
}

machine::Function select(const ir::Function& function, ir::Convention convention,
                         std::optional<int> k, Syntax syntax, const select::Request* request) {
  machine::Function machine = emptyFunction(k);
  const auto tiles = tilesFor(function, machine.allocatable[RegClass::Int].size() >= 3);
  machine = X86Selector(function, convention, std::move(machine), syntax).run(tiles, true, request);
  if (function.optimised)
    prepareEarlyExits(machine, {{&formOf(kMove, syntax), &formOf(kFloatMove, syntax)}});
  return machine;
}

}  // namespace spillway::target::x86
