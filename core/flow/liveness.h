// Which registers hold a value that may still be read.
#pragma once

#include <span>
#include <variant>
#include <vector>

#include "core/base/sets.h"
#include "core/flow/dataflow.h"

namespace spillway::flow {

/// In the order of their ids.
using Regs = std::vector<machine::Reg>;
using Liveness = Solution<Regs>;

enum class Tracking {
  Allocatable,  // Pseudo registers and the K, which is all that the allocator may give out.
  All,          // Dedicated registers too, but for a hard-wired zero.
};

struct InstructionVisited {
  int iteration;
  machine::InstrId instruction;  // Its place in the function. Spill code has no id of its own.
  Regs out;
  Regs in;
};
using LivenessEvent = std::variant<InstructionVisited, IterationEnded>;

Liveness analyzeLiveness(const machine::Function& function, Trace<LivenessEvent> trace = {},
                         Tracking tracking = Tracking::Allocatable);

/// The live set as it moves up through a block.
class LiveSet {
 public:
  explicit LiveSet(const machine::Function& function, Tracking tracking = Tracking::Allocatable);

  /// Requires: the set is empty.
  void stopTracking(machine::Reg reg) { tracked_[reg] = 0; }
  /// Takes those that it tracks.
  void assign(const Regs& regs);
  /// From just after the instruction to just before it.
  void stepUp(const machine::Instruction& instruction);

  bool tracks(machine::Operand operand) const {
    return operand.isReg() && tracked_[operand.reg()] != 0;
  }
  bool contains(machine::Reg reg) const { return live_.contains(reg); }
  /// In no particular order.
  std::span<const machine::Reg> members() const { return live_.members(); }
  Regs sorted() const;

 private:
  const machine::Function& function_;
  IdVector<machine::Reg, std::uint8_t> tracked_;
  SparseSet<machine::Reg> live_;
};

}  // namespace spillway::flow
