// Holds simulated functions to the calling convention.
//
// On hardware a value left in a caller-saved register often survives a call by luck. Here it never
// does; and a callee that does not restore a callee-saved register is caught as it returns.
#pragma once

#include <span>
#include <vector>

#include "core/sim/riscv/assembler.h"

namespace spillway::sim::riscv {

class CallStack {
 public:
  CallStack(const Image& image, Registers& registers);

  /// The instruction `site` has made a call, which is to return to the next one.
  void enter(int site);
  /// The instruction `at` is returning to the address in ra.
  void leave(int at);

  /// The calls that have not yet returned, outermost first.
  std::span<const int> sites() const { return sites_; }

 private:
  std::vector<std::uint64_t>::iterator innermostValues();
  void scramble(RegisterSet keep);

  const Image& image_;
  Registers& registers_;
  // Only the registers that some instruction mentions need watching.
  RegisterSet callerSaved_ = 0;
  std::vector<Register> calleeSaved_;
  std::vector<int> sites_;
  std::vector<std::uint64_t> savedValues_;  // Of `calleeSaved_`, for each of the sites.
};

}  // namespace spillway::sim::riscv
