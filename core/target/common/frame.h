// The part of a stack frame that is the same on every real machine, from high addresses to low:
//
//       storage               arrays, and variables whose address is taken
//       spill slots
//   sp  outgoing arguments
//
// Its size is fixed, so everything is reached from the stack pointer and there is no frame pointer.
#pragma once

#include <vector>

#include "core/machine/target.h"

namespace spillway::target {

class Locals {
 public:
  /// Requires: the function has been allocated. Storage that is as large as `arrayAlignment`, which
  /// is 8 or 16, starts at a multiple of that.
  Locals(const machine::Function& function, int slotBytes, int arrayAlignment = 8);

  int bytes() const { return bytes_; }
  int offsetOf(machine::Slot slot) const;
  int offsetOfStorage(int storage) const { return storageOffsets_[storage]; }

  /// Its parts, and the incoming arguments. The prologue lowers the stack pointer by `frameBytes`,
  /// and the arguments start `incomingAt` bytes above where it was.
  std::vector<machine::FramePart> parts(int frameBytes, int incomingAt, int wordBytes) const;

 private:
  const machine::Function& function_;
  const std::vector<ir::Storage>& storage_;
  int slotBytes_;
  int firstSlot_;
  std::vector<int> storageOffsets_;
  int bytes_;
};

/// The callee-saved registers that the function writes, in order.
std::vector<machine::Reg> registersToSave(const machine::Function& function,
                                          bool (*isCalleeSaved)(machine::Reg));

bool makesCalls(const machine::Function& function);

}  // namespace spillway::target
