#include "core/pipeline/summary.h"

#include <algorithm>

#include "core/base/text.h"

namespace spillway::pipeline {
namespace {

using machine::Operand;

/// A variable whose value the optimiser gave to another is reported where that one is.
void listHomes(Unit& unit, const regalloc::Placement& homes, const Heirs& heirs) {
  const machine::Function& function = unit.selected;
  std::map<std::string_view, machine::Reg> named;
  if (!heirs.empty())
    for (const machine::Reg reg : function.regs.ids()) named[function.regs[reg].name] = reg;

  for (const machine::Reg reg : function.regs.ids()) {
    const machine::RegInfo& info = function.regs[reg];
    if (info.origin != machine::RegInfo::Origin::Variable) continue;
    Operand home = homes[reg];
    if (const auto heir = heirs.find(info.name); heir != heirs.end()) {
      if (heir->second.empty())
        unit.optimisedAway.push_back(info.name);
      else
        home = homes[named.at(heir->second)];
    }
    if (home.isSlot()) {
      unit.spilled.push_back(info.name);
      continue;
    }
    // If no instruction mentions it, any register will do.
    const machine::Reg given = home.isReg() ? home.reg() : function.allocatable[info.cls][0];
    unit.assignment.emplace_back(info.name, function.regs[given].name);
  }
  std::ranges::sort(unit.optimisedAway, naturalLess);
  std::ranges::sort(unit.spilled, naturalLess);
  std::ranges::sort(unit.assignment, naturalLess, &std::pair<std::string, std::string>::first);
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
}

}  // namespace spillway::pipeline
