#include "core/pipeline/summary.h"

namespace spillway::pipeline {
namespace {

using machine::Operand;
using Origin = machine::RegInfo::Origin;

/// A variable whose value the optimiser gave to another is reported where that one is. So is a
/// pair under its own name: "r2:r3".
void listHomes(Unit& unit, const regalloc::Placement& homes, const Heirs& heirs) {
  const machine::Function& function = unit.selected;
  std::unordered_map<std::string, machine::Reg> named;
  if (!heirs.empty())
    for (const machine::Reg reg : function.regs.ids())
      named.emplace(function.regs[reg].wholeName(), reg);
  IdVector<machine::Reg, bool> written(function.regs.size(), false);
  for (const machine::Block& block : function.blocks)
    for (const machine::Instruction& instruction : block.code)
      for (const Operand def : instruction.defs) written[def.reg()] = true;

  for (const machine::Reg reg : function.regs.ids()) {
    const machine::RegInfo& info = function.regs[reg];
    const bool isUsers = info.origin == Origin::Variable || info.origin == Origin::Memory;
    if (!isUsers || info.half == machine::Half::Odd) continue;
    const std::string name = info.wholeName();
    const auto heir = heirs.find(name);
    const machine::Reg holder =
        heir == heirs.end() || heir->second.empty() ? reg : named.at(heir->second);
    const Operand home = homes[holder];
    const bool wasDeadCopy = written[holder] && home.kind == Operand::Kind::None;
    if (wasDeadCopy || (heir != heirs.end() && heir->second.empty()))
      unit.optimisedAway.push_back(name);
    if (home.isSlot() || home.kind == Operand::Kind::Number) {
      unit.spilled.push_back(name);
      continue;
    }
    // If no instruction mentions it, any register will do.
    const machine::Reg given = home.isReg() ? home.reg() : function.allocatable[info.cls][0];
    std::string place = function.regs[given].name;
    if (home.isReg() && info.half == machine::Half::Even)
      place += ":" + function.regs[homes[function.mateOf(holder)].reg()].name;
    unit.assignment.emplace_back(name, std::move(place));
  }
  std::ranges::stable_sort(unit.optimisedAway, naturalLess);
  std::ranges::stable_sort(unit.spilled, naturalLess);
  std::ranges::stable_sort(unit.assignment, naturalLess,
                           &std::pair<std::string, std::string>::first);
}

void countMoves(Unit& unit, const regalloc::Placement& homes) {
  const machine::Function& function = unit.selected;
  const auto homeOf = [&](Operand reg) {
    return function.regs[reg.reg()].isMachine() ? reg : homes[reg.reg()];
  };
  for (const machine::Block& block : function.blocks) {
    for (const machine::Instruction& instruction : block.code) {
      for (std::size_t i = 0; instruction.isCopy() && i < instruction.defs.size(); ++i) {
        const Operand to = homeOf(instruction.defs[i]);
        const Operand from = homeOf(instruction.uses[i]);
        ++unit.moves;
        if (to.isReg() && from.isReg() && to != from) ++unit.movesRemaining;
      }
    }
  }
}

}  // namespace

void summarize(Unit& unit, const regalloc::Placement& homes, const Heirs& heirs) {
  unit.k = static_cast<int>(unit.selected.allocatable[machine::RegClass::Int].size());
  listHomes(unit, homes, heirs);
  countMoves(unit, homes);
  for (const machine::Reg reg : unit.selected.regs.ids()) {
    const machine::RegInfo& info = unit.selected.regs[reg];
    if (!info.isInMemory() && info.half != machine::Half::Odd &&
        (homes[reg].isSlot() || homes[reg].kind == Operand::Kind::Number))
      ++unit.spills;
  }
}

regalloc::rivals::Score scoreOf(const Unit& unit, const regalloc::Problem& problem) {
  const auto homeOf = [&](regalloc::NodeId node, machine::Half half) {
    const machine::Reg reg = problem.nodes[node].reg;
    const Operand home = problem.isPrecoloured(node) ? Operand::of(reg) : unit.homes[reg];
    if (!home.isReg() || half != machine::Half::Odd) return home;
    const auto pair = std::ranges::find(
        problem.pairs, home.reg(), [&](const auto& each) { return problem.nodes[each.even].reg; });
    return pair == problem.pairs.end() ? Operand() : Operand::of(problem.nodes[pair->odd].reg);
  };
  regalloc::rivals::Score score;
  for (const regalloc::NodeId node : problem.nodes.ids()) {
    const Operand home = homeOf(node, machine::Half::None);
    if (!problem.nodes[node].isInMemory() && (home.isSlot() || home.kind == Operand::Kind::Number))
      score += regalloc::rivals::priceOf(problem.nodes[node]);
  }
  for (const regalloc::Problem::Move& move : problem.moves) {
    const Operand to = homeOf(move.dst, move.dstHalf);
    const Operand from = homeOf(move.src, move.srcHalf);
    if (to.isReg() && from.isReg() && to != from) score.moves += move.cost;
  }
  return score;
}

regalloc::Cost estimateOf(const Unit& unit) {
  using regalloc::Cost;
  if (unit.allocated.blocks.empty()) {
    const regalloc::rivals::Score score = scoreOf(unit, unit.history.rounds.front().problem);
    return score.spills + score.moves;
  }
  const IdVector<BlockId, Cost> weights = flow::blockWeights(flow::Graph(unit.allocated));
  Cost total = 0;
  for (const BlockId block : weights.ids()) {
    for (const machine::Instruction& instruction : unit.allocated.blocks[block].code) {
      const Cost slots = std::ranges::count_if(instruction.defs, &Operand::isSlot) +
                         std::ranges::count_if(instruction.uses, &Operand::isSlot);
      total += weights[block] * (slots == 0 && instruction.isCopy() ? 1 : slots);
    }
  }
  return total;
}

}  // namespace spillway::pipeline
