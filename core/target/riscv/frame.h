// A function's stack frame, from high addresses to low:
//
//       incoming arguments    the bottom of the caller's frame
//       saved registers       ra if the function calls, and the callee-saved ones that it writes
//       (padding)             so that sp stays a multiple of 16
//   sp  locals                storage, spill slots and outgoing arguments (common/frame.h)
//
// Functions here return assembly, with a newline after each instruction.
#pragma once

#include <string>
#include <vector>

#include "core/target/common/frame.h"
#include "core/target/riscv/variant.h"

namespace spillway::target::riscv {

class Frame {
 public:
  /// Requires: the function has been allocated.
  Frame(const machine::Function& function, const std::vector<ir::Storage>& storage,
        const Variant& variant);

  std::string prologue() const;
  std::string epilogue() const;

  int offsetOf(machine::Slot slot) const { return locals_.offsetOf(slot); }
  int offsetOfIncoming(int offset) const { return size_ + offset; }
  /// Puts the address of one of the function's storage in a register.
  std::string locateStorage(machine::Reg reg, int storage) const;

  std::vector<machine::FramePart> parts() const;

 private:
  std::string accessSavedRegisters(bool restore) const;

  Variant variant_;
  Locals locals_;
  std::vector<machine::Reg> saved_;
  int size_;
};

/// Rounds a size up to what sp may move by.
int alignedForStack(int bytes);

// These take any offset: one that does not fit an immediate is built in t6.
std::string moveStackPointer(int bytes);
std::string loadFromStack(const Variant& variant, machine::Reg reg, int offset);
std::string storeToStack(const Variant& variant, machine::Reg reg, int offset);

}  // namespace spillway::target::riscv
