// Local allocation: one block at a time, with every value in memory between blocks (Cooper and
// Torczon, chapter 13).
//
// Top-down, the variables that are mentioned most have registers for the whole block, and the
// others pass through a few that are reserved. Bottom-up, after Belady and Best, a value takes a
// register when it is needed, from the value whose next use is farthest away.
//
// Either cuts each variable into pieces, one for each stay in a register, and plans that register.
// The rounds of allocate.cpp then carry the plan out, and see to what it leaves open.
#pragma once

#include <climits>

#include "core/base/text.h"
#include "core/flow/liveness.h"
#include "core/regalloc/problem.h"
#include "core/regalloc/settings.h"

namespace spillway::regalloc {

struct Resident {
  static constexpr int kNever = INT_MAX;
  Reg variable;
  int nextUse = kNever;  // An index in the block. Its size stands for the end.
  bool isDirty = false;  // Its home does not hold it.
};

struct Ranked {
  BlockId block;
  std::vector<std::pair<Reg, int>> mentions;  // The most frequent first.
  int kept = 0;
};
/// Something is done for the instruction at `at`.
struct LocalStep {
  enum class Kind { Load, Evict, Store, Emit };
  enum class Cause { Needed, Overwritten, BlockStarts, BlockEnds };
  Kind kind;
  ProgramPoint at;
  Cause cause = Cause::Needed;
  Reg variable;
  Reg reg;
  std::optional<Instruction> code;  // Its pieces stand for their planned registers.
  std::vector<Resident> rivals;     // All that could have been evicted,
  std::vector<Reg> best;            // and those that the rule allows.
  std::vector<Reg> freed;
  std::vector<Resident> registers;  // Afterwards, for each of the class.
};
using LocalEvent = std::variant<Ranked, LocalStep>;

struct LocalJob {
  const Settings& settings;
  const flow::Liveness& liveness;
  /// Gives a variable its home.
  std::function<Operand(Reg)> house;
  /// Overrides the choice of a victim, where it returns one of the rivals.
  std::function<Reg(const LocalStep& proposed)> evict;
};

void allocateLocally(machine::Function& function, const LocalJob& job, NamePool& names,
                     Trace<LocalEvent> trace = {});

}  // namespace spillway::regalloc
