// A stack frame, from high addresses to low:
//
//       incoming arguments    the bottom of the caller's frame
//       unnamed arguments     on RISC-V, those of `...` that came in registers: all make one array
//       return address        pushed by the call, or else saved if the function calls
//       saved registers       the callee-saved ones that the function writes
//       (padding)             so that sp is a multiple of 16
//       storage               arrays, and variables whose address is taken
//       spill slots
//   sp  outgoing arguments
//
// Its size is fixed, so everything is reached from the stack pointer and there is no frame pointer.
#pragma once

#include <vector>

#include "core/machine/target.h"

namespace spillway::target {

struct FrameRules {
  int wordBytes = 8;
  bool callPushes = false;  // The return address.
  int arrayAlignment = 8;  // Storage that is as large as this, 8 or 16, starts at a multiple of it.
};

/// What a function turns out to need, once it has been allocated.
struct FrameNeeds {
  int outgoingBytes = 0;
  int spillSlots = 0;
  std::vector<ir::Storage> storage;
  std::vector<std::string> saved;  // Callee-saved registers, from the top.
  bool calls = false;
  std::vector<int> incoming;  // The offsets of the arguments that it reads from the stack.
  int unnamedWords = 0;

  static FrameNeeds of(const machine::Function& function, const std::vector<machine::Reg>& saved);
};

/// Its offsets are from the stack pointer after the prologue.
class FrameLayout {
 public:
  FrameLayout(const FrameNeeds& needs, const FrameRules& rules);

  /// By how much the prologue lowers the stack pointer.
  int bytes() const { return bytes_; }
  int offsetOf(machine::Slot slot) const { return firstSlot_ + slot.index * wordBytes_; }
  int offsetOfStorage(int storage) const { return storageOffsets_[storage]; }
  int offsetOfIncoming(int offset) const { return firstIncoming_ + offset; }
  /// Their offsets are from the stack pointer before the prologue.
  const std::vector<machine::FramePart>& parts() const { return parts_; }

 private:
  int wordBytes_;
  int firstSlot_;
  int firstIncoming_ = 0;
  std::vector<int> storageOffsets_;
  int bytes_ = 0;
  std::vector<machine::FramePart> parts_;
};

/// The callee-saved registers that the function writes, in order.
std::vector<machine::Reg> registersToSave(const machine::Function& function,
                                          bool (*isCalleeSaved)(machine::Reg));

bool makesCalls(const machine::Function& function);

}  // namespace spillway::target
