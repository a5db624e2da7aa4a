#include "core/pipeline/frames.h"

#include <fmt/ranges.h>

#include <ranges>
#include <set>

#include "core/ir/cfg.h"
#include "core/ir/printer.h"
#include "core/machine/spelling.h"
#include "core/target/common/frame.h"
#include "core/target/common/opcodes.h"
#include "core/target/riscv/convention.h"
#include "core/target/riscv/registers.h"
#include "core/target/x86/registers.h"

namespace spillway::pipeline {
namespace {

using machine::Operand;
using machine::Reg;
using PartKind = machine::FramePart::Kind;

void takeParts(Frame& frame, std::span<const machine::FramePart> parts, int bytes,
               const IdVector<machine::Slot, std::string>& slots) {
  frame.bytes = bytes;
  for (const machine::FramePart& part : parts)
    if (std::ranges::count(frame.parts, part.offset + bytes, &Frame::Part::offset) == 0)
      frame.parts.push_back({part.kind, part.offset + bytes, part.bytes,
                             part.kind == PartKind::Spill ? slots[part.slot] : part.name,
                             part.name == "fp" && part.kind == PartKind::Saved});
  std::ranges::stable_sort(frame.parts, {}, &Frame::Part::offset);
}

/// Selection puts the stores of arguments, and then one parallel copy, just before each call.
Frame::Call callAt(const Unit& unit, std::span<const machine::Instruction> code, std::size_t at) {
  const machine::Function& function = unit.selected;
  // A literal is known by its value, and not by the register that carries it.
  const auto nameOf = [&](Operand operand) {
    for (const machine::Instruction& in : code.first(at))
      if (operand.isReg() &&
          function.regs[operand.reg()].origin == machine::RegInfo::Origin::Temporary &&
          in.defs == std::vector{operand} && in.uses.size() == 1 &&
          in.uses[0].kind == Operand::Kind::Number)
        return machine::spell(function, in.uses[0]);
    return machine::spell(function, operand);
  };
  Frame::Call call{
      code[at].uses[0].isReg() ? "a function by its address" : nameOf(code[at].uses[0]),
      code[at].span.line};
  for (const machine::Instruction& in : std::views::reverse(code.first(at))) {
    if (in.isCall()) break;
    if (in.opcode == &target::kStoreArgument)
      call.arguments.push_back({nameOf(in.uses[0]), "", static_cast<int>(in.uses[1].value)});
    for (std::size_t j = in.isCopy() ? in.defs.size() : 0; j-- > 0;)
      if (std::ranges::count(code[at].uses, in.defs[j]) > 0)
        call.arguments.push_back({nameOf(in.uses[j]), nameOf(in.defs[j])});
  }
  std::ranges::reverse(call.arguments);
  std::ranges::stable_partition(call.arguments,
                                [](const Frame::Passed& each) { return !each.reg.empty(); });
  if (!code[at].defs.empty() && at + 1 < code.size() && code[at + 1].isCopy())
    call.result = {nameOf(code[at + 1].defs[0]), nameOf(code[at].defs[0])};
  return call;
}

Frame compiledFrame(const Compilation& compilation, const Unit& unit) {
  const machine::Function& function = unit.selected;
  const auto nameOf = [&](Operand operand) { return machine::spell(function, operand); };
  Frame frame{false, compilation.target == TargetName::X86,
              std::string(pipeline::nameOf(compilation.target)),
              infoOf(compilation.target).wordBits / 8};
  IdVector<machine::Slot, std::string> slots(unit.allocated.slotClasses.size());
  for (const Reg reg : function.regs.ids())
    if (const Operand home = unit.homes[reg]; home.isSlot())
      slots[home.slot()] += (slots[home.slot()].empty() ? "" : ", ") + function.regs[reg].name;
  takeParts(frame, unit.layout.frame, unit.layout.frameBytes, slots);

  const flow::Liveness liveness = flow::analyzeLiveness(function);
  flow::LiveSet live(function);
  for (const BlockId block : function.blocks.ids()) {
    const std::vector<machine::Instruction>& code = function.blocks[block].code;
    const auto first = std::ssize(frame.calls);
    live.assign(liveness.out[block]);
    for (std::size_t i = code.size(); i-- > 0; live.stepUp(code[i])) {
      const machine::Instruction& in = code[i];
      if (in.opcode == &target::kReturn && !in.uses.empty())
        frame.resultRegister = nameOf(in.uses[0]);
      if (!in.isCall()) continue;
      Frame::Call& call = *frame.calls.insert(frame.calls.begin() + first, callAt(unit, code, i));
      for (const Reg reg : live.sorted())
        if (const Operand home = unit.homes[reg];
            !function.regs[reg].isMachine() && (home.isReg() || home.isSlot()))
          call.survivors.emplace_back(function.regs[reg].name, home.isReg() ? nameOf(home) : "");
    }
  }
  for (const machine::Instruction& in : function.blocks[BlockId(0)].code) {
    if (in.opcode == &target::kLoadParameter)
      frame.parameters.push_back({nameOf(in.defs[0]), "", static_cast<int>(in.uses[0].value)});
    const bool receives = in.isCopy() && frame.parameters.empty() && !function.inputs.empty() &&
                          in.uses[0] == function.inputs[0].at;
    for (std::size_t i = 0; receives && i < in.defs.size(); ++i)
      frame.parameters.push_back({nameOf(in.defs[i]), nameOf(in.uses[i])});
  }
  return frame;
}

class Planner {
 public:
  Planner(const Compilation& compilation, const analysis::Code& code)
      : code_(code),
        function_(code.function),
        conventions_(compilation.options.conventions),
        isOnX86_(conventions_.isOnX86 || compilation.target == TargetName::X86) {}

  Frame plan() && {
    frame_ = {true, isOnX86_, isOnX86_ ? "x86-64" : "rv64"};
    target::FrameNeeds needs{.storage = function_.storage};
    for (const ir::VarId var : code_.addressed())
      needs.storage.push_back({code_.nameOf(var), ir::kDoubleBytes});
    std::ranges::stable_sort(needs.storage, naturalLess, &ir::Storage::name);
    const std::vector<ir::VarId> survivors = findCalls();
    if (conventions_.hasFramePointer) needs.saved = {"fp"};
    IdVector<machine::Slot, std::string> slots;
    std::map<std::string, std::string> homes;
    for (int count = 0; const ir::VarId var : survivors)
      if (count < Frame::kSavedByRule)
        needs.saved.push_back(homes[code_.nameOf(var)] = (isOnX86_ ? std::array{"rbx", "r12", "r13"}
                                                                   : std::array{"s1", "s2", "s3"})
                                                             .at(count++));
      else
        slots.add(code_.nameOf(var));
    for (Frame::Call& call : frame_.calls) {
      for (auto& [name, reg] : call.survivors) reg = homes[name];
      for (const Frame::Passed& argument : call.arguments)
        if (argument.reg.empty() && !conventions_.pushesArguments)
          needs.outgoingBytes = std::max(needs.outgoingBytes, argument.offset + frame_.wordBytes);
    }
    frame_.parameters = passed(mapped(function_.parameters, ir::Operand::of));
    for (const Frame::Passed& parameter : frame_.parameters)
      if (parameter.reg.empty()) needs.incoming.push_back(parameter.offset);
    needs.spillSlots = slots.size();
    needs.calls = !frame_.calls.empty();
    const target::FrameLayout layout(needs, {frame_.wordBytes, isOnX86_});
    takeParts(frame_, layout.parts(), layout.bytes(), slots);
    return std::move(frame_);
  }

 private:
  const target::Abi& abi() const {
    return isOnX86_ ? target::x86::systemV() : target::riscv::abiOf(target::riscv::kRv64);
  }
  std::string nameOf(Reg reg) const {
    return reg.valid()
               ? std::string(isOnX86_ ? target::x86::nameOf(reg) : target::riscv::nameOf(reg))
               : "";
  }
  target::Argument argumentFor(const ir::Operand& value) const {
    return {value.isVar() ? function_.variables[value.var].type : ir::Type::Int};
  }
  std::string resultRegisterOf(const ir::Operand& value) const {
    return nameOf(abi().placeResult(argumentFor(value)).pieces[0].reg);
  }

  std::vector<Frame::Passed> passed(const std::vector<ir::Operand>& values) const {
    constexpr int kAllTaken = 8;
    target::Taken taken;
    if (conventions_.passesOnStack) taken.registers = {{kAllTaken, kAllTaken}};
    return mapped(values, [&](const ir::Operand& value) {
      const target::Piece piece = abi().placeArgument(argumentFor(value), taken).pieces[0];
      return Frame::Passed{ir::argumentsOf(function_, {.args = {value}})[0], nameOf(piece.reg),
                           piece.offset};
    });
  }

  /// Returns the variables that outlive any, by name.
  std::vector<ir::VarId> findCalls() {
    const auto byName = [&](ir::VarId a, ir::VarId b) {
      return naturalLess(code_.nameOf(a), code_.nameOf(b));
    };
    using Vars = std::set<ir::VarId, decltype(byName)>;
    IdVector<BlockId, std::vector<ir::VarId>> liveOut(code_.graph.size());
    ir::LiveWalk walk(function_);
    for (const ir::VarId var : function_.variables.ids())
      for (const BlockId block : walk.liveInto(var))
        for (const BlockId from : code_.graph.predecessors[block]) liveOut[from].push_back(var);
    Vars all(byName);
    for (const BlockId block : liveOut.ids()) {
      Vars live(liveOut[block].begin(), liveOut[block].end(), byName);
      const auto first = std::ssize(frame_.calls);
      for (const ir::Instruction& in : std::views::reverse(function_.blocks[block].code)) {
        for (const ir::VarId dest : in.dests) live.erase(dest);
        if (in.op == ir::Op::Return)
          live.insert(function_.liveOut.begin(), function_.liveOut.end());
        if (in.op == ir::Op::Return && !in.args.empty())
          frame_.resultRegister = resultRegisterOf(in.args[0]);
        for (const ir::VarId var : code_.addressed()) live.erase(var);
        if (in.op == ir::Op::Call) {
          Frame::Call& call = *frame_.calls.insert(frame_.calls.begin() + first,
                                                   {in.callee, in.span.line, passed(in.args)});
          if (!in.dests.empty())
            call.result = {code_.nameOf(in.dests[0]),
                           resultRegisterOf(ir::Operand::of(in.dests[0]))};
          for (const ir::VarId var : live) call.survivors.emplace_back(code_.nameOf(var), "");
          all.insert(live.begin(), live.end());
        }
        for (const ir::Operand& arg : in.args)
          if (arg.isVar()) live.insert(arg.var);
      }
    }
    return {all.begin(), all.end()};
  }

  const analysis::Code& code_;
  const ir::Function& function_;
  const analysis::Conventions& conventions_;
  bool isOnX86_;
  Frame frame_;
};

}  // namespace

Frame frameOf(const Compilation& compilation, const Unit& unit, const analysis::Code& code) {
  const analysis::Conventions& conventions = compilation.options.conventions;
  const bool isByRule = compilation.target == TargetName::Textbook || conventions.hasFramePointer ||
                        conventions.passesOnStack || conventions.pushesArguments ||
                        (conventions.isOnX86 && compilation.target != TargetName::X86);
  return isByRule ? Planner(compilation, code).plan() : compiledFrame(compilation, unit);
}

}  // namespace spillway::pipeline
