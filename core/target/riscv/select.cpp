// Selection by macro expansion: each IR instruction becomes a fixed run of machine instructions.
//
// It looks no further than the instruction at hand, and is clever in just two ways: a small
// literal becomes an immediate, and control falls into the next block rather than jump to it.
// No instruction reads more than two registers of a class, so K = 2 is enough for any program.
#include "core/target/riscv/select.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/c_text.h"
#include "core/machine/target.h"
#include "core/target/common/runtime.h"
#include "core/target/common/selector.h"
#include "core/target/common/symbols.h"
#include "core/target/riscv/convention.h"
#include "core/target/riscv/opcodes.h"
#include "core/target/riscv/registers.h"

namespace spillway::target::riscv {
namespace {

using ir::Op;
using machine::Operand;

/// An operation that is one row of the table, whatever its operands.
struct Rule {
  Op op;
  const Opcode* onRegisters;
  const Opcode* withImmediate = nullptr;  // In place of the second operand.
  bool commutes = false;
};

constexpr auto kRules = std::to_array<Rule>({
    {Op::Add, &kAdd, &kAddi, true},
    {Op::Sub, &kSub},
    {Op::Mul, &kMul},
    {Op::And, &kAnd, &kAndi, true},
    {Op::Or, &kOr, &kOri, true},
    {Op::Xor, &kXor, &kXori, true},
    {Op::Shl, &kSll, &kSlli},
    {Op::Shr, &kSra, &kSrai},
    {Op::ShrUnsigned, &kSrl, &kSrli},
    {Op::LtUnsigned, &kSltu, &kSltiu},
    {Op::Neg, &kNeg},
    {Op::Not, &kSeqz},
    {Op::Eq, &kSeq, &kSeqi, true},
    {Op::Ne, &kSne, &kSnei, true},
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
    {Op::LoadByte, &kLb},
    {Op::Load32, &kLwu},
    {Op::FloatToBits, &kFloatToBits},
    {Op::BitsToFloat, &kBitsToFloat},
});

struct BranchRule {
  Op op;
  const BranchOpcodes* whenTrue;
  const BranchOpcodes* whenFalse;
};

constexpr auto kBranchRules = std::to_array<BranchRule>({
    {Op::Eq, &kBeq, &kBne},
    {Op::Ne, &kBne, &kBeq},
    {Op::Lt, &kBlt, &kBge},
    {Op::Ge, &kBge, &kBlt},
    {Op::Gt, &kBgt, &kBle},
    {Op::Le, &kBle, &kBgt},
});

template <class Table>
const auto& ruleFor(Op op, const Table& table) {
  const auto rule = std::ranges::find(table, op, &Table::value_type::op);
  if (rule == table.end()) throw InternalError("rv64 selection has no rule for an operation");
  return *rule;
}

/// Rewrites an operation with a literal second operand so that more of them fit an immediate.
void favourImmediate(Op& op, Word& literal) {
  if (op == Op::Shl || op == Op::Shr || op == Op::ShrUnsigned) literal &= 63;
  if (op == Op::Sub && literal > -2048 && literal <= 2048) {
    op = Op::Add;
    literal = -literal;
  }
  if ((op == Op::Le || op == Op::Gt) && literal >= -2049 && literal < 2047) {
    op = op == Op::Le ? Op::Lt : Op::Ge;
    ++literal;
  }
}

class RiscvSelector final : public Selector {
 public:
  RiscvSelector(const ir::Function& source, ir::Convention convention, machine::Function machine)
      : Selector(source, convention, std::move(machine), lp64d(),
                 {&kJump, &kCheckPositive, &kCheckNotNull, &kCheckCharacter, &kStoreResult}) {}

 private:
  void select(const ir::Instruction& in) override {
    if (selectShared(in)) return;
    const Operands dests = variables(in.dests);
    switch (in.op) {
      case Op::Div: return divide(in, kDiv, kCheckedDiv);
      case Op::Rem: return divide(in, kRem, kCheckedRem);
      case Op::DivUnsigned: return divide(in, kDivu, kCheckedDivu);
      case Op::RemUnsigned: return divide(in, kRemu, kCheckedRemu);
      case Op::AddTrap: return trap(in, kAddTrap);
      case Op::SubTrap: return trap(in, kSubTrap);
      case Op::MulTrap: return trap(in, kMulTrap);
      case Op::PtrAdd: return addToPointer(dests[0], in.args[0], in.args[1]);
      case Op::LoadWord:
      case Op::Load: return load(dests[0], read(in.args[0]));
      case Op::StoreByte: return code_.add(kSb, {}, {read(in.args[1]), read(in.args[0])});
      case Op::Store32: return code_.add(kSw, {}, {read(in.args[1]), read(in.args[0])});
      case Op::StoreWord:
      case Op::Store: return store(read(in.args[0]), in.args[1]);
      case Op::ReadMemory: return load(dests[0], locateWord(in.args[0], in.args[1]));
      case Op::WriteMemory: return store(locateWord(in.args[0], in.args[1]), in.args[2]);
      case Op::GlobalAddress:
        return code_.add(kGlobalAddress, dests, {code_.symbol(globalSymbol(in.args[0].symbol))});
      case Op::FrameAddress:
        return code_.add(kFrameAddress, dests,
                         {code_.symbol(in.args[0].symbol), Operand::number(in.args[0].value)});
      case Op::Printf: return printFormatted(in);
      case Op::Branch: return branch(in);
      default: return compute(in.op, dests[0], in.args);
    }
  }

  // Arithmetic.

  void constant(Operand dest, Word value) override {
    code_.add(isFloat(dest) ? kLiFloat : kLi, {dest}, {Operand::number(value)});
  }

  void compute(Op op, Operand dest, std::vector<ir::Operand> args) {
    if (args.size() == 1)
      return code_.add(*ruleFor(op, kRules).onRegisters, {dest}, {read(args[0])});
    if (ruleFor(op, kRules).commutes && !args[0].isVar()) std::swap(args[0], args[1]);
    if (!args[1].isVar()) favourImmediate(op, args[1].value);

    const Rule& rule = ruleFor(op, kRules);
    if (rule.withImmediate && !args[1].isVar() && fitsImmediate(args[1].value))
      code_.add(*rule.withImmediate, {dest}, {read(args[0]), Operand::number(args[1].value)});
    else
      code_.add(*rule.onRegisters, {dest}, {read(args[0]), read(args[1])});
  }

  void divide(const ir::Instruction& in, const Opcode& plain, const Opcode& checked) {
    const bool mayBeZero = in.args[1].isVar() || in.args[1].value == 0;
    Operands uses = {read(in.args[0]), read(in.args[1])};
    if (mayBeZero) uses.push_back(code_.symbol(runtime::kDivisionByZero));
    code_.add(mayBeZero ? checked : plain, variables(in.dests), uses);
  }

  void trap(const ir::Instruction& in, const Opcode& opcode) {
    code_.add(opcode, variables(in.dests),
              {read(in.args[0]), read(in.args[1]), code_.symbol(runtime::kOverflow)});
  }

  // Memory and printing.

  void addToPointer(Operand dest, const ir::Operand& pointer, const ir::Operand& cells) {
    if (!cells.isVar())
      return compute(
          Op::Add, dest,
          {pointer,
           ir::Operand::literal(static_cast<Word>(static_cast<std::uint64_t>(cells.value) << 3))});
    const Operand offset = code_.temporary("offset");
    code_.add(kSlli, {offset}, {read(cells), Operand::number(3)});
    code_.add(kAdd, {dest}, {read(pointer), offset});
  }

  /// The machine's address of the textbook's M[base + offset].
  Operand locateWord(const ir::Operand& base, const ir::Operand& offset) {
    const bool hasOffset = offset.isVar() || offset.value != 0;
    const Operand index = hasOffset ? code_.temporary("index") : read(base);
    if (hasOffset) compute(Op::Add, index, {base, offset});
    const Operand address = code_.temporary("address");
    code_.add(kLocateWord, {address}, {index, code_.symbol(runtime::kBadAddress)});
    return address;
  }

  void load(Operand dest, Operand address) {
    code_.add(isFloat(dest) ? kFld : kLd, {dest}, {address});
  }

  void store(Operand address, const ir::Operand& operand) {
    const Operand value = read(operand);
    code_.add(isFloat(value) ? kFsd : kSd, {}, {value, address});
  }

  /// A variadic function takes its doubles where it would take integers.
  void printFormatted(const ir::Instruction& in) {
    Operands arguments = copyable(in.args);
    for (Operand& argument : arguments) {
      if (!isFloat(argument)) continue;
      const Operand bits = code_.temporary("bits");
      code_.add(kFloatToBits, {bits}, {argument});
      argument = bits;
    }
    arguments.insert(arguments.begin(), code_.temporary("format"));
    code_.add(kTextAddress, {arguments[0]}, {code_.symbol(stringLiteral(in.text))});
    callRuntime(runtime::kPrintf, arguments, resultOf(in));
  }

  // Control.

  void branch(const ir::Instruction& in) {
    const BlockId yes = blockFor(in.blocks[0]);
    const BlockId no = blockFor(in.blocks[1]);
    if (yes == no) return jump(yes);
    code_.function.blocks[code_.block].successors = {yes, no};

    const bool compares = in.args.size() == 2;
    const BranchRule& rule = ruleFor(compares ? in.test : Op::Ne, kBranchRules);
    const Operand a = read(in.args[0]);
    const Operand b = compares ? read(in.args[1]) : Operand::of(kZero);
    if (isNext(no))
      code_.add(rule.whenTrue->orFall, {}, {a, b, label(yes)});
    else if (isNext(yes))
      code_.add(rule.whenFalse->orFall, {}, {a, b, label(no)});
    else
      code_.add(rule.whenTrue->orJump, {}, {a, b, label(yes), label(no)});
  }

  Operand read(const ir::Operand& operand) override {
    return !operand.isVar() && operand.value == 0 ? Operand::of(kZero) : copyable(operand);
  }
};

}  // namespace

machine::Function select(const ir::Function& function, ir::Convention convention,
                         std::optional<int> k) {
  machine::Function machine;
  addMachineRegisters(machine, k);
  return RiscvSelector(function, convention, std::move(machine)).run();
}

}  // namespace spillway::target::riscv
