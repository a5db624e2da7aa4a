// The code that makes and unmakes the frame of common/frame.h.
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

  const FrameLayout& layout() const { return layout_; }

 private:
  int unnamedBytes() const { return static_cast<int>(unnamed_.size()) * variant_.word.bytes(); }
  std::string accessSavedRegisters(bool restore) const;

  Variant variant_;
  std::vector<machine::Reg> unnamed_;
  std::vector<machine::Reg> saved_;
  FrameLayout layout_;
};

/// Rounds a size up to what sp may move by.
int alignedForStack(int bytes);

// These take any offset: one that does not fit an immediate is built in t6.
std::string moveStackPointer(int bytes);
std::string locateOnStack(machine::Reg reg, int offset);
std::string loadFromStack(const Variant& variant, machine::Reg reg, int offset);
std::string storeToStack(const Variant& variant, machine::Reg reg, int offset);

}  // namespace spillway::target::riscv
