// A function's stack frame, from high addresses to low:
//
//       incoming arguments    the bottom of the caller's frame
//       unnamed arguments     in a function with `...`, their registers: all make one array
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
  Frame(const machine::Function& function, const Variant& variant);

  std::string prologue() const;
  std::string epilogue() const;

  int offsetOf(machine::Slot slot) const { return locals_.offsetOf(slot); }
  int offsetOfIncoming(int offset) const { return size_ + offset; }
  int offsetOfStorage(int storage) const { return locals_.offsetOfStorage(storage); }

  std::vector<machine::FramePart> parts() const;

 private:
  int unnamedBytes() const { return static_cast<int>(unnamed_.size()) * variant_.word.bytes(); }
  std::string accessSavedRegisters(bool restore) const;

  Variant variant_;
  Locals locals_;
  std::vector<machine::Reg> unnamed_;
  std::vector<machine::Reg> saved_;
  int size_;
};

/// Rounds a size up to what sp may move by.
int alignedForStack(int bytes);

// These take any offset: one that does not fit an immediate is built in t6.
std::string moveStackPointer(int bytes);
std::string locateOnStack(machine::Reg reg, int offset);
std::string loadFromStack(const Variant& variant, machine::Reg reg, int offset);
std::string storeToStack(const Variant& variant, machine::Reg reg, int offset);

}  // namespace spillway::target::riscv
