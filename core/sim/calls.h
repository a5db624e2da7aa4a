// Holds simulated functions to the calling convention.
//
// On hardware a value left in a caller-saved register often survives a call by luck. Here it never
// does; and a callee that does not restore a callee-saved register is caught as it returns.
#pragma once

#include <bit>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/libc/fault.h"
#include "core/sim/memory.h"

namespace spillway::sim {

/// Bit n stands for register n, by the numbering of an instruction set's own simulator.
using RegisterSet = std::uint64_t;

class CallStack {
 public:
  struct Call {
    int site = 0;      // The instruction that made it. It is to return to the next.
    Address base = 0;  // The stack pointer at the callee's first instruction.
    bool own = false;  // The callee is one of the program's own functions.
  };

  CallStack() = default;
  /// Only the registers that some instruction mentions need watching.
  CallStack(RegisterSet callerSaved, RegisterSet calleeSaved) : callerSaved_(callerSaved) {
    for (RegisterSet rest = calleeSaved; rest != 0; rest &= rest - 1)
      calleeSaved_.push_back(std::countr_zero(rest));
  }

  /// Notes the callee-saved registers, and scrambles the caller-saved ones that are no argument.
  /// Throws `Fault` if calls nest too deeply.
  void enter(Call call, std::span<std::uint64_t> registers, RegisterSet takes);
  /// A callee-saved register that has changed since the innermost call began.
  std::optional<int> unrestored(std::span<const std::uint64_t> registers) const;
  /// Scrambles the caller-saved registers that are no result.
  void leave(std::span<std::uint64_t> registers, RegisterSet gives);

  // Code that is not held to the convention may call where it means to jump, and return past
  // several calls or to none. These two keep the likeliest list of its calls.
  void noteCall(Call call);
  void noteReturn(int site, Address stackPointer);

  /// The calls that have not yet returned, outermost first.
  std::span<const Call> calls() const { return calls_; }

  void weigh(Scale& scale) const {
    scale.add(calls_);
    scale.add(savedValues_);
  }

 private:
  void scramble(std::span<std::uint64_t> registers, RegisterSet keep) const;

  RegisterSet callerSaved_ = 0;
  std::vector<int> calleeSaved_;
  std::vector<Call> calls_;
  std::vector<std::uint64_t> savedValues_;  // Of `calleeSaved_`, for each of the calls.
};

}  // namespace spillway::sim
