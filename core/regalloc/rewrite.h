// The edits that allocation makes to a function: before the first round, and after each.
#pragma once

#include <map>
#include <vector>

#include "core/base/text.h"
#include "core/machine/code.h"

namespace spillway::regalloc {

/// Where each register's value goes. An operand of kind None leaves the register as it is.
using Placement = IdVector<machine::Reg, machine::Operand>;

/// Where the operand goes, which may be where it is.
machine::Operand placed(machine::Operand operand, const Placement& placement);
/// Returns whether any operand changed.
bool placeAll(std::vector<machine::Operand>& operands, const Placement& placement);
void placeBindings(machine::Function& function, const Placement& placement);

/// Whether this pair of the copy and another one together copy a whole register pair to a second.
bool isPairToPair(const machine::Function& function, const machine::Instruction& copy,
                  std::size_t index);
/// Takes from a copy the pairs whose ends are the same.
void dropIdlePairs(const machine::Function& function, machine::Instruction& copy);

/// Gives each parallel copy a temporary in each class of which it copies two values or more.
void addCopyTemporaries(machine::Function& function, NamePool& names);

/// Replaces registers by other registers, and drops the copies that then do nothing.
void renameRegisters(machine::Function& function, const Placement& placement);

/// Takes from the copies each pair whose destination is dead.
void dropDeadCopies(machine::Function& function, const IdVector<machine::Reg, bool>& dead);

/// The registers that can be rematerialised, each with the instruction that makes its value.
using Constants = std::map<machine::Reg, machine::Instruction>;
/// A register is a constant if all its defs are alike and make one. A half is one only with its
/// mate.
Constants findConstants(const machine::Function& function);

/// Takes a temporary from each copy for which `dropped` holds it.
void dropCopyTemporaries(machine::Function& function, const IdVector<machine::Reg, bool>& dropped);

}  // namespace spillway::regalloc
