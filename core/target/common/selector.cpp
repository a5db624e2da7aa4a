#include "core/target/common/selector.h"

#include <fmt/format.h>

#include "core/base/c_text.h"
#include "core/ir/cfg.h"
#include "core/ir/operations.h"
#include "core/ir/values.h"
#include "core/machine/target.h"
#include "core/target/common/opcodes.h"
#include "core/target/common/runtime.h"

namespace spillway::target {
namespace {

bool entryIsJumpTarget(const ir::Function& function) {
  return std::ranges::any_of(function.blocks, [](const ir::Block& block) {
    return std::ranges::count(block.code.back().blocks, BlockId(0)) > 0;
  });
}

}  // namespace

Selector::Selector(const ir::Function& source, ir::Convention convention, machine::Function machine,
                   const Abi& abi, const Rows& rows, Symbols symbols)
    : source_(source),
      code_{std::move(machine)},
      symbols_(symbols),
      convention_(convention),
      abi_(abi),
      rows_(rows),
      firstBlock_(entryIsJumpTarget(source) ? 1 : 0) {}

machine::Function Selector::run(std::shared_ptr<const select::Table> table, bool folds,
                                const select::Request* request) {
  records_ = request != nullptr && request->record != nullptr;
  const select::Forest::Rules rules{
      [&](Op op) { return op != Op::Const && op != Op::Nop && !table->rootedAt(op).empty(); },
      folds, true};
  selection_ = std::make_shared<select::Selection>(
      source_, rules, table, request != nullptr ? request->strategy : select::Strategy(), records_);
  if (records_) *request->record = selection_;
  surveyVariables();

  code_.function.name = source_.name;
  code_.function.span = source_.span;
  code_.function.storage = source_.storage;
  addVariables();
  addBlocks();

  code_.block = BlockId(0);
  code_.span = source_.span;
  receiveParameters();
  if (firstBlock_ > 0) jump(blockFor(BlockId(0)));

  for (const BlockId block : source_.blocks.ids()) selectBlock(block);
  machine::numberInstructions(code_.function);
  return std::move(code_.function);
}

bool Selector::selectShared(const ir::Instruction& in) {
  const Operands dests = variables(in.dests);
  switch (in.op) {
    case Op::Nop: break;
    case Op::Phi: throw InternalError("a phi reached instruction selection");
    case Op::Const:
      constant(dests[0], ir::machineBitsOf(in.args[0].value, typeOf(dests[0])));
      break;
    case Op::Undef: constant(dests[0], 0); break;
    case Op::IntToChar:
      check(*rows_.checkCharacter, read(in.args[0]), runtime::kBadCharacter);
      [[fallthrough]];
    case Op::Copy:
    case Op::Pair:
    case Op::CharToInt: code_.copy(code_.words(dests), code_.words(copyable(in.args))); break;
    case Op::Low:
    case Op::High:
      code_.copy(dests, {code_.words(copyable(in.args))[in.op == Op::Low ? 0 : 1]});
      break;
    case Op::Alloc:
      check(*rows_.checkPositive, read(in.args[0]), runtime::kEmptyAllocation);
      callRuntime(runtime::kAlloc, copyable(in.args), dests[0]);
      check(*rows_.checkNotNull, dests[0], runtime::kOutOfMemory);
      break;
    case Op::Malloc: callRuntime(runtime::kMalloc, copyable(in.args), dests[0]); break;
    case Op::Release:
    case Op::Free: callRuntime(runtime::kFree, copyable(in.args)); break;
    case Op::Wrap: wrap(dests[0], read(in.args[0]), in.size); break;
    case Op::Call: callFunction(in); break;
    case Op::Exit: callRuntime(runtime::kExit, copyable(in.args)); break;
    case Op::Fail:
      code_.add(kFail, {}, {code_.symbol(stringLiteral(in.text + runtime::whereIn(in.span)))});
      break;
    case Op::Print: print(in.args); break;
    case Op::Jump: jump(blockFor(in.blocks[0])); break;
    case Op::Table: jumpByTable(in); break;
    case Op::Return:
      convention_ == ir::Convention::Textbook ? leaveResults(in.args) : leave(in.args);
      break;
    default: return false;
  }
  return true;
}

void Selector::fitToSize(const ir::Instruction& in) {
  if (in.size == ir::Size::Word || in.size == ir::Size::F32) return;
  const Operand dest = variable(in.dests[0]);
  ir::wrapping(in.op) == in.op ? wrap(dest, dest, in.size)
                               : check(*rows_.checkFits32, dest, runtime::kOverflow);
}

void Selector::check(const Opcode& opcode, Operand value, std::string_view fault) {
  code_.add(opcode, {}, {value, code_.symbol(fault)});
}

void Selector::print(const std::vector<ir::Operand>& values) {
  for (const ir::Operand& value : values) {
    if (&value != &values.front()) callRuntime(runtime::kPrintSpace, {});
    const ir::Type type = value.isVar() ? source_.variables[value.var].type : ir::Type::Int;
    callRuntime(runtime::printerOf(type), {copyable(value)});
  }
  callRuntime(runtime::kPrintNewline, {});
}

// Control.

void Selector::jump(BlockId to) {
  code_.function.blocks[code_.block].successors = {to};
  if (!isNext(to)) code_.add(*rows_.jump, {}, {label(to)});
}

void Selector::jumpByTable(const ir::Instruction& in) {
  Operands uses = {copyable(in.args[0])};
  for (const ir::Operand& entry : std::span(in.args).subspan(1))
    uses.push_back(label(blockFor(in.blocks[entry.value])));
  code_.add(kJumpByTable, {}, uses);
  for (const BlockId target : ir::distinctTargetsOf(in))
    code_.function.blocks[code_.block].successors.push_back(blockFor(target));
}

void Selector::leave(const std::vector<ir::Operand>& values) {
  if (!values.empty())
    returnFromFunction(copyable(values[0]));
  else if (source_.result)
    code_.add(*rows_.jump, {}, {code_.symbol(runtime::kNoResult)});
  else
    returnFromFunction(std::nullopt);
}

/// Textbook code may have more results than there are registers. It stores those that are live out
/// and then those that it returns, and tells the C `main` how many it returned.
void Selector::leaveResults(const std::vector<ir::Operand>& returned) {
  std::vector<ir::Operand> results;
  std::ranges::transform(source_.liveOut, std::back_inserter(results), ir::Operand::of);
  results.insert(results.end(), returned.begin(), returned.end());
  for (Word i = 0; i < std::ssize(results); ++i)
    code_.add(*rows_.storeResult, {}, {read(results[i]), Operand::number(i * abi_.wordBytes)});
  const Operand count = code_.temporary("returned");
  constant(count, std::ssize(returned));
  returnFromFunction(count);
}

// Operands.

void Selector::addVariables() {
  for (const machine::RegInfo& reg : code_.function.regs) code_.names.reserve(reg.name);
  for (const ir::Variable& variable : source_.variables) {
    using Origin = machine::RegInfo::Origin;
    const Origin origin = variable.temporary ? Origin::Temporary : Origin::Variable;
    code_.names.reserve(variable.name);
    machine::Function& function = code_.function;
    machine::RegInfo info{variable.name, machine::classOf(variable.type), origin, variable.span};
    const bool hasPairs = !function.registerPairs.empty();
    const bool isPair =
        hasPairs && (variable.type == ir::Type::Float || variable.type == ir::Type::Wide);
    if (hasPairs) info.cls = RegClass::Int;
    regs_.add(isPair ? function.addPair(info).even : function.regs.add(info));
    if (variable.isInMemory) function.giveSlot(Reg(function.regs.size() - 1));
    while (types_.size() < function.regs.size()) types_.add(variable.type);
  }
}

ir::Type Selector::typeOf(Operand reg) const {
  const bool isVariable =
      reg.reg().index < types_.size() && !code_.function.regs[reg.reg()].isMachine();
  return isVariable ? types_[reg.reg()] : isFloat(reg) ? ir::Type::Float : ir::Type::Int;
}

Operands Selector::variables(const std::vector<ir::VarId>& vars) const {
  Operands regs;
  for (const ir::VarId var : vars) regs.push_back(variable(var));
  return regs;
}

std::optional<Operand> Selector::resultOf(const ir::Instruction& in) const {
  return in.dests.empty() ? std::nullopt : std::optional(variable(in.dests[0]));
}

Operand Selector::copyable(const ir::Operand& operand) {
  if (operand.isVar()) return variable(operand.var);
  const Operand reg = code_.temporary("literal");
  constant(reg, operand.value);
  return reg;
}

Operands Selector::copyable(const std::vector<ir::Operand>& operands) {
  Operands regs;
  for (const ir::Operand& operand : operands) regs.push_back(copyable(operand));
  return regs;
}

// Blocks.

void Selector::addBlocks() {
  if (firstBlock_ > 0) code_.function.blocks.add({});
  for (const ir::Block& block : source_.blocks) {
    labels_.reserve(block.label);
    code_.function.blocks.add({.label = block.label});
  }
}

Operand Selector::label(BlockId block) {
  std::string& name = code_.function.blocks[block].label;
  if (name.empty()) name = labels_.fresh(fmt::format("L{}", block.index));
  return Operand::of(block);
}

}  // namespace spillway::target
