// A function's stack frame, from high addresses to low:
//
//       incoming arguments    the bottom of the caller's frame
//       saved registers       ra if the function calls, and the callee-saved ones that it writes
//       (padding)             so that sp stays a multiple of 16
//       storage               arrays, and variables whose address is taken
//       spill slots
//   sp  outgoing arguments
//
// Its size is fixed, so everything is reached from sp and there is no frame pointer. Functions
// here return assembly, with a newline after each instruction.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/ir/ir.h"
#include "core/machine/code.h"

namespace spillway::target::riscv {

class Frame {
 public:
  /// Requires: the function has been allocated.
  Frame(const machine::Function& function, const std::vector<ir::Storage>& storage);

  std::string prologue() const;
  std::string epilogue() const;

  int offsetOf(machine::Slot slot) const;
  int offsetOfIncoming(int offset) const { return size_ + offset; }
  /// Puts the address of one of the function's storage in a register.
  std::string locateStorage(std::string_view reg, int storage) const;

 private:
  std::string accessSavedRegisters(bool restore) const;

  std::vector<machine::Reg> saved_;
  int firstSlot_;
  std::vector<int> storageOffsets_;
  int size_ = 0;
};

/// Rounds a size up to what sp may move by.
int alignedForStack(int bytes);

// These take any offset: one that does not fit an immediate is built in t6.
std::string moveStackPointer(int bytes);
std::string loadFromStack(machine::RegClass cls, std::string_view reg, int offset);
std::string storeToStack(machine::RegClass cls, std::string_view reg, int offset);

}  // namespace spillway::target::riscv
