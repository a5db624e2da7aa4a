// Each operation has a row that spells it as the books do. The rest is about registers: the
// machine's K, and the named registers, pairs and memory registers that a file may declare.
#include "core/target/textbook/select.h"
#include "core/target/common/opcodes.h"

#include <fmt/ranges.h>

#include <bit>
#include <limits>

#include "core/base/c_text.h"
#include "core/base/register_pairs.h"
#include "core/base/text.h"
#include "core/ir/cfg.h"
#include "core/ir/operations.h"
#include "core/target/textbook/textbook.h"

namespace spillway::target::book {
namespace {

using ir::Op;
using machine::Effects;
using machine::Opcode;
using machine::Operand;
using machine::Reg;
using machine::RegClass;
using machine::RegInfo;

constexpr Effects kTraps{.mayTrap = true};
constexpr Effects kDivides{.work = Work::Div, .mayTrap = true};
constexpr Effects kAnything{.memory = Effects::Memory::Anything};

constexpr Effects loads(int width, int offset = -1, bool subtracts = false) {
  return {Work::Load, Effects::Memory::Load, false, 0, offset, subtracts, width};
}
constexpr Effects stores(int width, int offset = -1, bool subtracts = false) {
  return {Work::Store, Effects::Memory::Store, false, 0, offset, subtracts, width};
}

// The operations whose operands are the IR's, in the IR's order.
const std::map<Op, Opcode>& plainOpcodes() {
  static const std::map<Op, Opcode> table = {
      {Op::Nop, {"nop"}},
      {Op::Const, {"%d0 := %u0"}},
      {Op::Undef, {"%d0 := undefined"}},
      {Op::Add, {"%d0 := %u0 + %u1"}},
      {Op::Sub, {"%d0 := %u0 - %u1"}},
      {Op::Mul, {"%d0 := %u0 * %u1", {Work::Mul}}},
      {Op::Div, {"%d0 := %u0 / %u1", kDivides}},
      {Op::Rem, {"%d0 := %u0 mod %u1", kDivides}},
      {Op::And, {"%d0 := %u0 & %u1"}},
      {Op::Or, {"%d0 := %u0 | %u1"}},
      {Op::Xor, {"%d0 := %u0 ^ %u1"}},
      {Op::Shl, {"%d0 := %u0 << %u1"}},
      {Op::Shr, {"%d0 := %u0 >> %u1"}},
      {Op::Neg, {"%d0 := - %u0"}},
      {Op::Not, {"%d0 := not %u0"}},
      {Op::AddTrap, {"%d0 := %u0 +? %u1", kTraps}},
      {Op::SubTrap, {"%d0 := %u0 -? %u1", kTraps}},
      {Op::MulTrap, {"%d0 := %u0 *? %u1", {.work = Work::Mul, .mayTrap = true}}},
      {Op::DivUnsigned, {"%d0 := %u0 divu %u1", kDivides}},
      {Op::RemUnsigned, {"%d0 := %u0 modu %u1", kDivides}},
      {Op::ShrUnsigned, {"%d0 := %u0 shru %u1"}},
      {Op::LtUnsigned, {"%d0 := %u0 ltu %u1"}},
      {Op::Eq, {"%d0 := %u0 == %u1"}},
      {Op::Ne, {"%d0 := %u0 != %u1"}},
      {Op::Lt, {"%d0 := %u0 < %u1"}},
      {Op::Le, {"%d0 := %u0 <= %u1"}},
      {Op::Gt, {"%d0 := %u0 > %u1"}},
      {Op::Ge, {"%d0 := %u0 >= %u1"}},
      {Op::FAdd, {"%d0 := %u0 +. %u1", {Work::FAdd}}},
      {Op::FSub, {"%d0 := %u0 -. %u1", {Work::FAdd}}},
      {Op::FMul, {"%d0 := %u0 *. %u1", {Work::FMul}}},
      {Op::FDiv, {"%d0 := %u0 /. %u1", {Work::FDiv}}},
      {Op::FEq, {"%d0 := %u0 ==. %u1", {Work::FAdd}}},
      {Op::FLt, {"%d0 := %u0 <. %u1", {Work::FAdd}}},
      {Op::FLe, {"%d0 := %u0 <=. %u1", {Work::FAdd}}},
      {Op::FGt, {"%d0 := %u0 >. %u1", {Work::FAdd}}},
      {Op::FGe, {"%d0 := %u0 >=. %u1", {Work::FAdd}}},
      {Op::FNeg, {"%d0 := -. %u0"}},
      {Op::FSqrt, {"%d0 := sqrt %u0", {Work::FDiv}}},
      {Op::IntToFloat, {"%d0 := int2float %u0", {Work::FAdd}}},
      {Op::FExtend, {"%d0 := f64 %u0"}},
      {Op::VaStart, {"va-start %u0", kAnything}},
      {Op::VaArg, {"%d0 := va-arg %u0", kAnything}},
      {Op::FloatToInt, {"%d0 := float2int %u0", {Work::FAdd}}},
      {Op::FloatToBits, {"%d0 := float2bits %u0"}},
      {Op::BitsToFloat, {"%d0 := bits2float %u0"}},
      {Op::CharToInt, {"%d0 := char2int %u0"}},
      {Op::IntToChar, {"%d0 := int2char %u0", kTraps}},
      {Op::Alloc, {"%d0 := alloc %u0", kAnything}},
      {Op::Free, {"free %u0", kAnything}},
      {Op::PtrAdd, {"%d0 := ptradd %u0, %u1"}},
      {Op::Load, {"%d0 := load %u0", loads(8)}},
      {Op::Store, {"store %u0, %u1", stores(8)}},
      {Op::GlobalAddress, {"%d0 := global %u0"}},
      {Op::FunctionAddress, {"%d0 := function %u0"}},
      {Op::FrameAddress, {"%d0 := local %u0"}},
      {Op::Malloc, {"%d0 := malloc %u0", kAnything}},
      {Op::Release, {"release %u0", kAnything}},
      {Op::Exit, {"exit %u0", kAnything}},
  };
  return table;
}

struct MemoryOpcodes {
  Opcode plain, plus, minus;
};
constexpr MemoryOpcodes kRead{{"%d0 := M[%u0]", loads(1)},
                              {"%d0 := M[%u0 + %u1]", loads(1, 1)},
                              {"%d0 := M[%u0 - %u1]", loads(1, 1, true)}};
constexpr MemoryOpcodes kWrite{{"M[%u0] := %u2", stores(1)},
                               {"M[%u0 + %u1] := %u2", stores(1, 1)},
                               {"M[%u0 - %u1] := %u2", stores(1, 1, true)}};

// The last use of each of these is the name of a size.
constexpr Opcode kWrap{"%d0 := %u1 %u0"};
constexpr Opcode kCheckFits{"fits %u0, %u1", kTraps};
constexpr auto kLoads = std::to_array<Opcode>({{"%d0 := load.%u1 %u0", loads(1)},
                                               {"%d0 := load.%u1 %u0", loads(2)},
                                               {"%d0 := load.%u1 %u0", loads(4)}});
constexpr auto kStores = std::to_array<Opcode>({{"store.%u2 %u0, %u1", stores(1)},
                                                {"store.%u2 %u0, %u1", stores(2)},
                                                {"store.%u2 %u0, %u1", stores(4)}});

constexpr Opcode kCallThrough{"call * (%u0*)", Opcode::Kind::Call, true};
constexpr Opcode kCallThroughForValue{"%d0 := call * (%u0*)", Opcode::Kind::Call, true};
constexpr Opcode kFloat{"%d0 := float %u0"};
constexpr Opcode kIntToSingle{"%d0 := int2single %u0", {Work::FAdd}};
constexpr Opcode kPrint{"print %u0*", kAnything, true};
constexpr Opcode kPrintAs{"print %u1* as %u0", kAnything, true};
constexpr Opcode kPrintf{"printf %u0*", kAnything, true};
constexpr Opcode kPrintfForValue{"%d0 := printf %u0*", kAnything, true};
constexpr Opcode kFail{"fail %u0", kAnything};
constexpr Opcode kCall{"call %u0(%u1*)", Opcode::Kind::Call, true};
constexpr Opcode kCallForValue{"%d0 := call %u0(%u1*)", Opcode::Kind::Call, true};
constexpr Opcode kGoto{"goto %u0", Opcode::Kind::Control};
constexpr Opcode kIf{"if %u0 goto %u1", Opcode::Kind::Control};
constexpr Opcode kIfElse{"if %u0 goto %u1 else %u2", Opcode::Kind::Control};
constexpr Opcode kCompare{"if %u0 %u1 %u2 goto %u3", Opcode::Kind::Control};
constexpr Opcode kCompareElse{"if %u0 %u1 %u2 goto %u3 else %u4", Opcode::Kind::Control};
constexpr Opcode kReturn{"return", Opcode::Kind::Control};
constexpr Opcode kReturnValues{"return %u0*", Opcode::Kind::Control, true};
constexpr Opcode kMissingReturn{"missing-return", Opcode::Kind::Control};

const char* signOf(Op test) {
  switch (test) {
    case Op::Eq: return "==";
    case Op::Lt: return "<";
    case Op::Le: return "<=";
    case Op::Gt: return ">";
    case Op::Ge: return ">=";
    default: return "!=";
  }
}

const char* wordFor(ir::Type type) {
  switch (type) {
    case ir::Type::Bool: return "bool";
    case ir::Type::Char: return "char";
    case ir::Type::Float: return "float";
    case ir::Type::Pointer: return "pointer";
    default: return "int";
  }
}

class Selector {
 public:
  Selector(const ir::Function& source, const ir::Program& program, int k)
      : program_(program), source_(source) {
    out_.name = source.name;
    out_.span = source.span;
    addRegisters(program.machine, k);
  }

  machine::Function run() && {
    for (const ir::VarId parameter : source_.parameters) out_.inputs.push_back(bind(parameter));
    for (const ir::VarId result : source_.liveOut) out_.outputs.push_back(bind(result));
    for (const ir::Block& block : source_.blocks) {
      const std::string label = asWord(block.label);
      labels_.reserve(label);
      const ir::Instruction& last = block.code.back();
      out_.blocks.add(
          {.label = label,
           .successors = last.op == Op::Table ? ir::distinctTargetsOf(last) : last.blocks});
    }
    block_ = BlockId(0);
    for (std::size_t i = 0; i < source_.parameterSizes.size(); ++i)
      receive(source_.parameters[i], source_.parameterSizes[i], source_.span);
    for (const BlockId block : source_.blocks.ids()) {
      block_ = block;
      for (const ir::Instruction& instruction : source_.blocks[block].code) select(instruction);
    }
    machine::numberInstructions(out_);
    return std::move(out_);
  }

 private:
  void addRegisters(const ir::MachineDeclaration& declared, int k) {
    std::map<std::string, Reg> byName;
    const auto machineRegister = [&](const std::string& name, RegClass cls) {
      if (!byName.contains(name))
        byName[name] = out_.regs.add({name, cls, RegInfo::Origin::Machine});
      return byName[name];
    };
    const std::vector<std::string> allocatable = textbookRegisters(declared.registers, k);
    for (const std::string& name : allocatable)
      out_.allocatable[RegClass::Int].push_back(machineRegister(name, RegClass::Int));
    for (const std::string& name : declared.registers) machineRegister(name, RegClass::Int);
    for (const std::string& name : declared.callerSaved)
      out_.callerSaved.push_back(machineRegister(name, RegClass::Int));
    for (int i = 1; i <= k; ++i)
      out_.allocatable[RegClass::Float].push_back(
          out_.regs.add({fmt::format("f{}", i), RegClass::Float, RegInfo::Origin::Machine}));

    if (!declared.pairs.empty())
      for (const auto& [even, odd] : pairsAmong(allocatable))
        out_.registerPairs.push_back({byName[even], byName[odd]});

    std::map<std::string, Reg> declaredRegs = addPairs(declared);
    for (const std::string& name : declared.registers) declaredRegs[name] = byName[name];
    for (const std::string& name : declared.memoryRegisters)
      declaredRegs[name] = out_.regs.add({.name = name,
                                          .origin = RegInfo::Origin::Memory,
                                          .slot = out_.slotClasses.add(RegClass::Int)});
    for (const ir::Variable& variable : source_.variables) {
      const auto known = declaredRegs.find(variable.name);
      const auto origin =
          variable.temporary ? RegInfo::Origin::Temporary : RegInfo::Origin::Variable;
      const Reg reg = known != declaredRegs.end()
                          ? known->second
                          : out_.regs.add({variable.name, machine::classOf(variable.type), origin});
      if (!out_.regs[reg].isMachine()) out_.regs[reg].span = variable.span;
      if (variable.isInMemory) out_.giveSlot(reg);
      regOf_.add(reg);
    }
    for (const RegInfo& reg : out_.regs) names_.reserve(reg.wholeName());
    findNamedObjects();
  }

  /// Returns the halves, by name.
  std::map<std::string, Reg> addPairs(const ir::MachineDeclaration& declared) {
    std::map<std::string, Reg> halves;
    for (const std::string& name : declared.pairs) {
      const auto [even, odd] = out_.addPair({.name = name, .origin = RegInfo::Origin::Variable});
      for (const Reg half : {even, odd}) halves[out_.regs[half].name] = half;
    }
    return halves;
  }

  /// A parameter names an object if it has an initial value and is never assigned.
  void findNamedObjects() {
    for (const ir::VarId parameter : source_.parameters)
      out_.regs[regOf_[parameter]].namesObject = source_.variables[parameter].initial.has_value();
    for (const ir::Block& block : source_.blocks)
      for (const ir::Instruction& instruction : block.code)
        for (const ir::VarId dest : instruction.dests) out_.regs[regOf_[dest]].namesObject = false;
    // After allocation a machine register may hold anything.
    for (RegInfo& reg : out_.regs) reg.namesObject = reg.namesObject && !reg.isMachine();
  }

  void select(const ir::Instruction& in) {
    std::vector<Operand> uses =
        mapped(in.args, [&](const ir::Operand& argument) { return operandFor(argument); });

    switch (in.op) {
      case Op::Copy: return add(in, machine::kCopy, uses);
      case Op::ReadMemory: return selectAccess(in, kRead, uses);
      case Op::WriteMemory: return selectAccess(in, kWrite, uses);
      case Op::Print: return selectPrint(in, uses);
      case Op::Printf:
        uses.insert(uses.begin(), out_.addSymbol(stringLiteral(in.text)));
        return add(in, in.dests.empty() ? kPrintf : kPrintfForValue, uses);
      case Op::Fail: return add(in, kFail, {out_.addSymbol(stringLiteral(in.text))});
      case Op::Branch: return selectBranch(in, uses);
      case Op::Call: return selectCall(in, uses);
      case Op::LoadBytes:
      case Op::StoreBytes: return selectBytes(in, uses);
      case Op::Table:
        for (Operand& entry : std::span(uses).subspan(1)) entry = labelOf(in.blocks[entry.value]);
        return add(in, kJumpByTable, uses);
      case Op::Undef:
        return program_.convention == ir::Convention::C
                   ? add(in, plainOpcodes().at(Op::Const), {Operand::number(0)})
                   : add(in, plainOpcodes().at(in.op), {});
      case Op::ExternalAddress: {
        const bool isData = program_.globals[in.args[0].value].function.empty();
        return add(in, plainOpcodes().at(isData ? Op::GlobalAddress : Op::FunctionAddress), uses);
      }
      case Op::FRound:
      case Op::Wrap: return add(in, kWrap, {uses[0], operandFor(in.size)});
      case Op::Jump:
        if (in.implicit && isNext(in.blocks[0])) return;
        return add(in, kGoto, {labelOf(in.blocks[0])});
      case Op::Return:
        if (source_.result && uses.empty()) return add(in, kMissingReturn, {});
        if (in.implicit && uses.empty() && block_.index + 1 == source_.blocks.size()) return;
        return add(in, uses.empty() ? kReturn : kReturnValues, uses);
      default:
        if (in.op == Op::IntToFloat && in.size == ir::Size::F32) return add(in, kIntToSingle, uses);
        if (in.op == Op::Const && ir::isFloat(source_.variables[in.dests[0]].type))
          return add(in, kFloat,
                     {out_.addSymbol(fmt::to_string(std::bit_cast<double>(in.args[0].value)))});
        add(in, plainOpcodes().at(in.op), uses);
        if (in.size == ir::Size::Word) return;
        uses = {Operand::of(regOf_[in.dests[0]]), operandFor(in.size)};
        ir::wrapping(in.op) == in.op ? add(in, kWrap, uses)
                                     : add({.span = in.span}, kCheckFits, uses);
    }
  }

  void selectCall(const ir::Instruction& in, std::vector<Operand> uses) {
    if (in.callee.empty()) {
      add(in, in.dests.empty() ? kCallThrough : kCallThroughForValue, uses);
    } else {
      uses.insert(uses.begin(), out_.addSymbol(asWord(in.callee)));
      add(in, in.dests.empty() ? kCall : kCallForValue, uses);
    }
    if (!in.dests.empty()) receive(in.dests[0], in.size, in.span);
  }

  /// A u32 may cross a call as an i32, as RISC-V wants it to.
  void receive(ir::VarId value, ir::Size size, SourceSpan span) {
    if (size == ir::Size::U32)
      add({.dests = {value}, .span = span}, kWrap, {Operand::of(regOf_[value]), operandFor(size)});
  }

  void selectBytes(const ir::Instruction& in, std::vector<Operand> uses) {
    const bool isLoad = in.op == Op::LoadBytes;
    if (in.size == ir::Size::Word)
      return add(in, plainOpcodes().at(isLoad ? Op::Load : Op::Store), uses);
    uses.push_back(operandFor(in.size));
    add(in, (isLoad ? kLoads : kStores)[bytesOf(in.size) / 2], uses);
  }

  void selectAccess(const ir::Instruction& in, const MemoryOpcodes& forms,
                    std::vector<Operand> uses) {
    Operand& offset = uses[1];
    const bool literal = offset.kind == Operand::Kind::Number;
    if (literal && offset.value == 0) return add(in, forms.plain, uses);
    if (!literal || offset.value > 0 || offset.value == std::numeric_limits<Word>::min())
      return add(in, forms.plus, uses);
    offset.value = -offset.value;
    add(in, forms.minus, uses);
  }

  void selectPrint(const ir::Instruction& in, std::vector<Operand> uses) {
    std::vector<std::string_view> types;
    types.reserve(in.args.size());
    for (const ir::Operand& argument : in.args)
      types.emplace_back(argument.isVar() ? wordFor(source_.variables[argument.var].type) : "int");
    if (std::ranges::all_of(types, [](std::string_view type) { return type == "int"; }))
      return add(in, kPrint, uses);
    uses.insert(uses.begin(), out_.addSymbol(fmt::to_string(fmt::join(types, " "))));
    add(in, kPrintAs, uses);
  }

  void selectBranch(const ir::Instruction& in, std::vector<Operand> uses) {
    const bool compares = uses.size() == 2;
    if (compares) uses.insert(uses.begin() + 1, out_.addSymbol(signOf(in.test)));
    uses.push_back(labelOf(in.blocks[0]));
    if (isNext(in.blocks[1])) return add(in, compares ? kCompare : kIf, uses);
    uses.push_back(labelOf(in.blocks[1]));
    add(in, compares ? kCompareElse : kIfElse, uses);
  }

  void add(const ir::Instruction& in, const Opcode& opcode, std::vector<Operand> uses) {
    machine::Instruction instruction{
        .opcode = &opcode, .uses = std::move(uses), .span = in.span, .isVolatile = in.isVolatile};
    for (const ir::VarId dest : in.dests) instruction.defs.push_back(Operand::of(regOf_[dest]));
    if (opcode.takesSlots) return out_.blocks[block_].code.push_back(std::move(instruction));
    addThroughRegisters(std::move(instruction));
  }

  /// For an instruction that takes no slots: loads memory registers before it, and stores after.
  void addThroughRegisters(machine::Instruction instruction) {
    std::vector<machine::Instruction>& code = out_.blocks[block_].code;
    const SourceSpan span = instruction.span;
    const auto temporaryFor = [&](Operand cell) {
      return Operand::of(
          out_.regs.add({.name = names_.fresh(out_.regs[cell.reg()].name), .span = span}));
    };
    for (const Operand cell : instruction.uses) {
      if (!out_.isMemory(cell)) continue;
      code.push_back({&machine::kCopy, {temporaryFor(cell)}, {cell}, span});
      std::ranges::replace(instruction.uses, cell, code.back().defs[0]);
    }
    const bool stores = !instruction.defs.empty() && out_.isMemory(instruction.defs[0]);
    if (!stores) return code.push_back(std::move(instruction));
    const Operand temporary = temporaryFor(instruction.defs[0]);
    const Operand cell = std::exchange(instruction.defs[0], temporary);
    code.push_back(std::move(instruction));
    code.push_back({&machine::kCopy, {cell}, {temporary}, span});
  }

  Operand operandFor(ir::Size size) { return out_.addSymbol(std::string(nameOf(size))); }

  Operand operandFor(const ir::Operand& operand) {
    if (operand.isVar()) return Operand::of(regOf_[operand.var]);
    if (operand.symbol.empty()) return Operand::number(operand.value);
    const Operand symbol = out_.addSymbol(operand.symbol);
    out_.constants[symbol.value] = operand.value;
    return symbol;
  }

  Operand labelOf(BlockId block) {
    std::string& label = out_.blocks[block].label;
    if (label.empty()) label = labels_.fresh(fmt::format("L{}", block.index));
    return Operand::of(block);
  }

  machine::Binding bind(ir::VarId variable) const {
    return {source_.variables[variable].name, Operand::of(regOf_[variable])};
  }

  bool isNext(BlockId block) const { return block.index == block_.index + 1; }

  const ir::Program& program_;
  const ir::Function& source_;
  machine::Function out_;
  IdVector<ir::VarId, Reg> regOf_;
  NamePool names_;  // Of the registers.
  NamePool labels_;
  BlockId block_;
};

}  // namespace

machine::Function select(const ir::Program& program, const ir::Function& function,
                         std::optional<int> k) {
  const int count = k.value_or(program.machine.k.value_or(kTextbookRegisters));
  return Selector(function, program, count).run();
}

std::string asWord(std::string_view name) {
  std::string word;
  for (const char c : name) {
    const auto byte = static_cast<unsigned char>(c);
    const bool plain =
        byte > ' ' && std::string_view("\"#,:()[]\\\x7f").find(c) == std::string::npos;
    word += plain ? std::string(1, c) : fmt::format("\\{:02x}", byte);
  }
  return word;
}

}  // namespace spillway::target::book
