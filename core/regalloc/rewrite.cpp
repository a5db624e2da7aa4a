#include "core/regalloc/rewrite.h"

#include <algorithm>
#include <utility>

namespace spillway::regalloc {
namespace {

using machine::Function;
using machine::Instruction;
using machine::Operand;
using machine::Reg;
using machine::RegClass;
using machine::RegInfo;

bool needsTemporary(const Function& function, const Instruction& copy, RegClass cls) {
  return std::ranges::count(copy.defs, cls, [&](Operand def) { return function.classOf(def); }) >=
         2;
}

/// Returns whether the operand changed.
bool place(Operand& operand, const Placement& placement) {
  const bool moves = operand.isReg() && operand.reg().index < placement.size() &&
                     placement[operand.reg()].kind != Operand::Kind::None;
  if (moves) operand = placement[operand.reg()];
  return moves;
}

int placeAll(std::vector<Operand>& operands, const Placement& placement) {
  int changed = 0;
  for (Operand& operand : operands) changed += place(operand, placement) ? 1 : 0;
  return changed;
}

void placeBindings(Function& function, const Placement& placement) {
  for (machine::Binding& input : function.inputs) place(input.at, placement);
  for (machine::Binding& output : function.outputs) place(output.at, placement);
}

void dropIdlePairs(const Function& function, Instruction& copy) {
  std::size_t kept = 0;
  for (std::size_t i = 0; i < copy.defs.size(); ++i) {
    if (copy.defs[i] == copy.uses[i]) continue;
    copy.defs[kept] = copy.defs[i];
    copy.uses[kept] = copy.uses[i];
    ++kept;
  }
  copy.defs.resize(kept);
  copy.uses.resize(kept);
  for (const RegClass cls : machine::kRegClasses)
    if (!needsTemporary(function, copy, cls)) copy.temps[cls] = {};
}

/// Appends the instruction to `code`, between the loads and the stores that it needs.
void appendThroughTemporaries(Function& function, Instruction instruction,
                              const Placement& placement, NamePool& names,
                              std::vector<Instruction>& code, SpillCode& added) {
  std::vector<std::pair<Reg, Reg>> temps;  // One for each spilled register, be it used or defined.
  std::vector<Instruction> stores;
  const auto redirect = [&](Operand& operand, bool isDef) {
    Operand slot = operand;
    if (!place(slot, placement)) return;
    const Reg spilled = operand.reg();
    auto known = std::ranges::find(temps, spilled, &std::pair<Reg, Reg>::first);
    const bool isNew = known == temps.end();
    if (isNew) {
      const RegInfo& parent = function.regs[spilled];
      known =
          temps.emplace(known, spilled,
                        function.regs.add({names.fresh(parent.name), parent.cls,
                                           RegInfo::Origin::SpillTemp, instruction.span, spilled}));
    }
    operand = Operand::of(known->second);
    if (isDef) {
      stores.push_back({&machine::kCopy, {slot}, {operand}, instruction.span, instruction.id});
      ++added.stores;
    } else if (isNew) {
      code.push_back({&machine::kCopy, {operand}, {slot}, instruction.span, instruction.id});
      ++added.loads;
    }
  };
  for (Operand& use : instruction.uses) redirect(use, false);
  for (Operand& def : instruction.defs) redirect(def, true);
  code.push_back(std::move(instruction));
  code.insert(code.end(), stores.begin(), stores.end());
}

}  // namespace

void addCopyTemporaries(Function& function, NamePool& names) {
  for (machine::Block& block : function.blocks)
    for (Instruction& instruction : block.code)
      for (const RegClass cls : machine::kRegClasses)
        if (instruction.isCopy() && needsTemporary(function, instruction, cls))
          instruction.temps[cls] = function.regs.add(
              {names.fresh("tmp"), cls, RegInfo::Origin::CopyTemp, instruction.span});
}

void dropCopyTemporaries(Function& function, const IdVector<Reg, bool>& dropped) {
  for (machine::Block& block : function.blocks)
    for (Instruction& instruction : block.code)
      for (Reg& temp : instruction.temps.values)
        if (temp.valid() && dropped[temp]) temp = {};
}

void renameRegisters(Function& function, const Placement& placement) {
  placeBindings(function, placement);
  for (machine::Block& block : function.blocks) {
    for (Instruction& instruction : block.code) {
      const int changed =
          placeAll(instruction.defs, placement) + placeAll(instruction.uses, placement);
      if (changed > 0 && instruction.isCopy()) dropIdlePairs(function, instruction);
    }
    std::erase_if(block.code, [](const Instruction& instruction) {
      return instruction.isCopy() && instruction.defs.empty();
    });
  }
}

SpillCode spillRegisters(Function& function, const Placement& placement, NamePool& names) {
  SpillCode added;
  placeBindings(function, placement);
  for (machine::Block& block : function.blocks) {
    for (Instruction& instruction : std::exchange(block.code, {})) {
      if (instruction.opcode->takesSlots) {
        added.loads += placeAll(instruction.uses, placement);
        added.stores += placeAll(instruction.defs, placement);
        block.code.push_back(std::move(instruction));
      } else {
        appendThroughTemporaries(function, std::move(instruction), placement, names, block.code,
                                 added);
      }
    }
  }
  return added;
}

}  // namespace spillway::regalloc
