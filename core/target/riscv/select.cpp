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
#include "core/target/common/symbols.h"
#include "core/target/riscv/builder.h"
#include "core/target/riscv/convention.h"
#include "core/target/riscv/opcodes.h"
#include "core/target/riscv/registers.h"
#include "core/target/riscv/runtime.h"

namespace spillway::target::riscv {
namespace {

using ir::Op;
using machine::Operand;
using machine::RegClass;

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

bool entryIsJumpTarget(const ir::Function& function) {
  return std::ranges::any_of(function.blocks, [](const ir::Block& block) {
    return std::ranges::count(block.code.back().blocks, BlockId(0)) > 0;
  });
}

class Selector {
 public:
  Selector(const ir::Function& source, ir::Convention convention)
      : source_(source), convention_(convention), firstBlock_(entryIsJumpTarget(source) ? 1 : 0) {}

  machine::Function run(std::optional<int> k) {
    code_.function = {.name = source_.name, .span = source_.span};
    addMachineRegisters(code_.function, k);
    addVariables();
    addBlocks();

    code_.block = BlockId(0);
    code_.span = source_.span;
    receiveParameters(code_, variables(source_.parameters));
    if (firstBlock_ > 0) jump(blockFor(BlockId(0)));

    for (const BlockId block : source_.blocks.ids()) {
      code_.block = blockFor(block);
      for (const ir::Instruction& instruction : source_.blocks[block].code) {
        code_.span = instruction.span;
        select(instruction);
      }
    }
    machine::numberInstructions(code_.function);
    return std::move(code_.function);
  }

 private:
  void select(const ir::Instruction& in) {
    const Operands dests = variables(in.dests);
    switch (in.op) {
      case Op::Nop: return;
      case Op::Phi: throw InternalError("a phi reached rv64 selection");
      case Op::Const: return constant(dests[0], in.args[0].value);
      case Op::Undef: return constant(dests[0], 0);
      case Op::Copy:
      case Op::CharToInt: return code_.copy(dests, copyable(in.args));
      case Op::IntToChar:
        check(kCheckCharacter, read(in.args[0]), runtime::kBadCharacter);
        return code_.copy(dests, copyable(in.args));
      case Op::Div: return divide(in, kDiv, kCheckedDiv);
      case Op::Rem: return divide(in, kRem, kCheckedRem);
      case Op::DivUnsigned: return divide(in, kDivu, kCheckedDivu);
      case Op::RemUnsigned: return divide(in, kRemu, kCheckedRemu);
      case Op::AddTrap: return trap(in, kAddTrap);
      case Op::SubTrap: return trap(in, kSubTrap);
      case Op::MulTrap: return trap(in, kMulTrap);
      case Op::Alloc:
        check(kCheckPositive, read(in.args[0]), runtime::kEmptyAllocation);
        call(code_, kCallRuntime, runtime::kAlloc, copyable(in.args), dests[0]);
        return check(kCheckNotNull, dests[0], runtime::kOutOfMemory);
      case Op::Release:
      case Op::Free: return call(code_, kCallRuntime, runtime::kFree, copyable(in.args));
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
      case Op::Malloc:
        return call(code_, kCallRuntime, runtime::kMalloc, copyable(in.args), dests[0]);
      case Op::Call: return call(code_, kCall, in.callee, copyable(in.args), resultOf(in));
      case Op::Printf: return printFormatted(in);
      case Op::Exit: return call(code_, kCallRuntime, runtime::kExit, copyable(in.args));
      case Op::Fail: return code_.add(kFail, {}, {code_.symbol(stringLiteral(in.text))});
      case Op::Print: return print(in.args);
      case Op::Jump: return jump(blockFor(in.blocks[0]));
      case Op::Branch: return branch(in);
      case Op::Return:
        return convention_ == ir::Convention::Textbook ? leaveResults(in.args) : leave(in.args);
      default: return compute(in.op, dests[0], in.args);
    }
  }

  // Arithmetic.

  void constant(Operand dest, Word value) {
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

  void check(const Opcode& opcode, Operand value, std::string_view fault) {
    code_.add(opcode, {}, {value, code_.symbol(fault)});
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

  void print(const std::vector<ir::Operand>& values) {
    for (const ir::Operand& value : values) {
      if (&value != &values.front()) call(code_, kCallRuntime, runtime::kPrintSpace, {});
      const ir::Type type = value.isVar() ? source_.variables[value.var].type : ir::Type::Int;
      call(code_, kCallRuntime, runtime::printerOf(type), {copyable(value)});
    }
    call(code_, kCallRuntime, runtime::kPrintNewline, {});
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
    call(code_, kCallRuntime, runtime::kPrintf, arguments, resultOf(in));
  }

  // Control.

  void jump(BlockId to) {
    code_.function.blocks[code_.block].successors = {to};
    if (!isNext(to)) code_.add(kJump, {}, {label(to)});
  }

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

  void leave(const std::vector<ir::Operand>& values) {
    if (!values.empty())
      returnFromFunction(code_, copyable(values[0]));
    else if (source_.result)
      code_.add(kJump, {}, {code_.symbol(runtime::kNoResult)});
    else
      returnFromFunction(code_, std::nullopt);
  }

  /// Textbook code may have more results than there are registers. It stores those that are live
  /// out and then those that it returns, and tells startup.cpp how many it returned.
  void leaveResults(const std::vector<ir::Operand>& returned) {
    std::vector<ir::Operand> results;
    std::ranges::transform(source_.liveOut, std::back_inserter(results), ir::Operand::of);
    results.insert(results.end(), returned.begin(), returned.end());
    for (Word i = 0; i < std::ssize(results); ++i)
      code_.add(kStoreResult, {}, {read(results[i]), Operand::number(i * kWordBytes)});
    const Operand count = code_.temporary("returned");
    constant(count, std::ssize(returned));
    returnFromFunction(code_, count);
  }

  // Operands.

  void addVariables() {
    for (const machine::RegInfo& reg : code_.function.regs) code_.names.reserve(reg.name);
    for (const ir::Variable& variable : source_.variables) {
      using Origin = machine::RegInfo::Origin;
      const Origin origin = variable.temporary ? Origin::Temporary : Origin::Variable;
      code_.names.reserve(variable.name);
      regs_.add(code_.function.regs.add(
          {variable.name, machine::classOf(variable.type), origin, variable.span}));
    }
  }

  Operands variables(const std::vector<ir::VarId>& vars) const {
    Operands regs;
    for (const ir::VarId var : vars) regs.push_back(Operand::of(regs_[var]));
    return regs;
  }

  std::optional<Operand> resultOf(const ir::Instruction& in) const {
    return in.dests.empty() ? std::nullopt : std::optional(Operand::of(regs_[in.dests[0]]));
  }

  /// A register for an instruction to read.
  Operand read(const ir::Operand& operand) {
    return !operand.isVar() && operand.value == 0 ? Operand::of(kZero) : copyable(operand);
  }

  /// A pseudo register, which a copy may be coalesced with.
  Operand copyable(const ir::Operand& operand) {
    if (operand.isVar()) return Operand::of(regs_[operand.var]);
    const Operand reg = code_.temporary("literal");
    constant(reg, operand.value);
    return reg;
  }

  Operands copyable(const std::vector<ir::Operand>& operands) {
    Operands regs;
    for (const ir::Operand& operand : operands) regs.push_back(copyable(operand));
    return regs;
  }

  bool isFloat(Operand reg) const { return code_.function.classOf(reg) == RegClass::Float; }

  // Blocks.

  void addBlocks() {
    if (firstBlock_ > 0) code_.function.blocks.add({});
    for (const ir::Block& block : source_.blocks) {
      labels_.reserve(block.label);
      code_.function.blocks.add({.label = block.label});
    }
  }

  BlockId blockFor(BlockId block) const { return BlockId(block.index + firstBlock_); }
  bool isNext(BlockId block) const { return block.index == code_.block.index + 1; }

  /// The block as an operand, for which it needs a label.
  Operand label(BlockId block) {
    std::string& name = code_.function.blocks[block].label;
    if (name.empty()) name = labels_.fresh(fmt::format("L{}", block.index));
    return Operand::of(block);
  }

  const ir::Function& source_;
  ir::Convention convention_;
  int firstBlock_;  // 1 if the parameters need a block of their own, which no jump returns to.
  Builder code_;
  IdVector<ir::VarId, machine::Reg> regs_;
  NamePool labels_;
};

}  // namespace

machine::Function select(const ir::Function& function, ir::Convention convention,
                         std::optional<int> k) {
  return Selector(function, convention).run(k);
}

}  // namespace spillway::target::riscv
