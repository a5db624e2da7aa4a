// Counts instructions and cycles, for both simulators.
//
// The model is the one that list schedulers assume: one instruction issues in a cycle, in order,
// and stalls until the registers that it reads are ready. Cycles count from 1, and a run lasts
// until its last result is complete.
#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>

#include "core/base/execution.h"
#include "core/sim/fault.h"

namespace spillway::sim {

using Cycle = std::int64_t;

class Clock {
 public:
  explicit Clock(const RunContext& context)
      : limit_(context.instructionLimit.value_or(std::numeric_limits<std::int64_t>::max())) {}

  /// Issues an instruction, and returns the cycle in which its result can be read.
  Cycle issue(Cycle operandsReady, int latency) {
    if (instructions_ >= limit_) throw Fault("the program ran past its limit of instructions");
    ++instructions_;
    lastIssue_ = std::max(lastIssue_ + 1, operandsReady);
    allReady_ = std::max(allReady_, lastIssue_ + latency);
    return lastIssue_ + latency;
  }

  std::int64_t instructions() const { return instructions_; }
  Cycle cycles() const { return allReady_ - 1; }

 private:
  std::int64_t limit_;
  std::int64_t instructions_ = 0;
  Cycle lastIssue_ = 0;
  Cycle allReady_ = 1;
};

/// How many steps a simulator takes between two looks at its stop token.
inline constexpr std::uint64_t kStepsBetweenPolls = 1 << 16;

}  // namespace spillway::sim
