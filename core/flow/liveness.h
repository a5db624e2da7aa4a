// Which registers hold a value that may still be read.
//
// The equations (Appel, "Modern Compiler Implementation", chapter 10) are
//
//   out[n] = the union of in[s], over the successors s of n
//   in[n]  = use[n] + (out[n] - def[n])
//
// All sets start empty, and the code is swept against the flow of control until a whole sweep
// changes nothing. Sets are kept only at the borders of blocks; inside one, a single set is carried
// upwards from instruction to instruction.
#pragma once

#include <span>
#include <variant>
#include <vector>

#include "core/base/trace.h"
#include "core/machine/code.h"

namespace spillway::flow {

/// In the order of their ids.
using Regs = std::vector<machine::Reg>;

enum class Tracking {
  Allocatable,  // Pseudo registers and the K, which is all that the allocator may give out.
  All,          // Dedicated registers too, but for a hard-wired zero.
};

struct Liveness {
  IdVector<BlockId, Regs> in;
  IdVector<BlockId, Regs> out;
};

/// The live set as it moves up through a block. A sparse set (Briggs and Torczon, 1993).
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
  bool contains(machine::Reg reg) const { return position_[reg] >= 0; }
  /// In no particular order.
  std::span<const machine::Reg> members() const { return members_; }
  Regs sorted() const;

 private:
  void insert(machine::Reg reg);
  void erase(machine::Reg reg);

  const machine::Function& function_;
  IdVector<machine::Reg, std::uint8_t> tracked_;
  IdVector<machine::Reg, int> position_;
  std::vector<machine::Reg> members_;
};

struct InstructionVisited {
  int iteration;
  machine::InstrId instruction;
  Regs out;
  Regs in;
};
struct IterationEnded {
  int iteration;
  bool changed;
};
using LivenessEvent = std::variant<InstructionVisited, IterationEnded>;

Liveness analyzeLiveness(const machine::Function& function, Trace<LivenessEvent> trace = {},
                         Tracking tracking = Tracking::Allocatable);

}  // namespace spillway::flow
