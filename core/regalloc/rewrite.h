// The edits that allocation makes to a function: before the first round, and after each spill.
#pragma once

#include "core/base/text.h"
#include "core/machine/code.h"

namespace spillway::regalloc {

/// Where each register's value goes. An operand of kind None leaves the register as it is.
using Placement = IdVector<machine::Reg, machine::Operand>;

/// Gives each parallel copy a temporary in each class of which it copies two values or more.
void addCopyTemporaries(machine::Function& function, NamePool& names);

/// Replaces registers by other registers, and drops the copies that then do nothing.
void renameRegisters(machine::Function& function, const Placement& placement);

struct SpillCode {
  int loads = 0;
  int stores = 0;
};

/// Replaces registers by slots. An instruction that cannot work on a slot gets a fresh temporary,
/// loaded just before it and stored just after it. A copy needs none: it is the load or the store.
SpillCode spillRegisters(machine::Function& function, const Placement& placement, NamePool& names);

/// Takes a temporary from each copy for which `dropped` holds it.
void dropCopyTemporaries(machine::Function& function, const IdVector<machine::Reg, bool>& dropped);

}  // namespace spillway::regalloc
