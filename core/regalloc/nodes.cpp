#include "core/regalloc/nodes.h"

#include "core/base/text.h"

namespace spillway::regalloc {
namespace {

/// The pseudo registers of a class that the function still mentions, in the given order. A pair
/// is listed by its even half.
std::vector<Reg> pseudoRegisters(const machine::Function& function, RegClass cls,
                                 const std::vector<Reg>& order) {
  IdVector<Reg, bool> mentioned(function.regs.size(), false);
  const auto mention = [&](Operand operand) {
    if (operand.isReg()) mentioned[operand.reg()] = true;
  };
  for (const machine::Binding& input : function.inputs) mention(input.at);
  for (const machine::Binding& output : function.outputs) mention(output.at);
  for (const machine::Block& block : function.blocks) {
    for (const Instruction& instruction : block.code) {
      std::ranges::for_each(instruction.defs, mention);
      std::ranges::for_each(instruction.uses, mention);
      if (instruction.temps[cls].valid()) mentioned[instruction.temps[cls]] = true;
    }
  }
  for (const Reg reg : function.regs.ids()) {
    const RegInfo& info = function.regs[reg];
    if (info.half == Half::Even && mentioned[function.mateOf(reg)]) mentioned[reg] = true;
    if (info.half == Half::Odd || info.cls != cls || info.isMachine()) mentioned[reg] = false;
  }
  std::vector<Reg> regs;
  for (const Reg reg : order)
    if (mentioned[reg]) regs.push_back(reg);
  return regs;
}

}  // namespace

const std::vector<Reg>& NameOrder::of(const machine::Function& function) {
  const auto byName = [&](Reg a, Reg b) {
    return naturalLess(function.regs[a].name, function.regs[b].name);
  };
  const int known = static_cast<int>(regs_.size());
  for (Reg reg(known); reg.index < function.regs.size(); ++reg.index) regs_.push_back(reg);
  std::stable_sort(regs_.begin() + known, regs_.end(), byName);
  std::inplace_merge(regs_.begin(), regs_.begin() + known, regs_.end(), byName);
  return regs_;
}

NodeMap::NodeMap(Problem& problem, const machine::Function& function, RegClass cls,
                 NameOrder& order)
    : nodes_(function.regs.size()) {
  std::vector<Reg> regs = function.allocatable[cls];
  problem.k = static_cast<int>(regs.size());
  std::ranges::copy(pseudoRegisters(function, cls, order.of(function)), std::back_inserter(regs));

  problem.nodes = IdVector<NodeId, Problem::Node>(static_cast<int>(regs.size()));
  for (const NodeId id : problem.nodes.ids()) {
    Problem::Node& node = problem.nodes[id];
    node.reg = regs[id.index];
    const RegInfo& info = function.regs[node.reg];
    node.name = info.wholeName();
    node.noSpill = info.origin == RegInfo::Origin::SpillTemp;
    node.copyTemp = info.origin == RegInfo::Origin::CopyTemp;
    node.pair = info.half != Half::None;
    node.slot = info.slot;
    node.memoryRegister = info.origin == RegInfo::Origin::Memory;
    nodes_[node.reg] = id;
    if (node.pair) nodes_[function.mateOf(node.reg)] = id;
    hasPairs_ = hasPairs_ || node.pair;
  }

  for (const auto [even, odd] : function.registerPairs)
    if (nodes_[even].valid() && nodes_[odd].valid())
      problem.pairs.push_back({nodes_[even], nodes_[odd]});
  std::ranges::stable_sort(problem.pairs, {}, &Problem::Pair::even);
}

}  // namespace spillway::regalloc
