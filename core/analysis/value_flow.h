// Constants, signs and intervals: forward problems that map each variable to a value.
//
// Intervals can grow for ever, so at the head of a loop they are widened until they are stable, and
// then narrowed (Cousot and Cousot, 1977).
#pragma once

#include "core/analysis/domains.h"
#include "core/analysis/gen_kill.h"

namespace spillway::analysis {

/// A value for each variable that is tracked; or nothing, where no path has come.
using State = std::optional<std::vector<Value>>;

class ValueProblem {
 public:
  using Fact = State;
  static constexpr flow::Direction direction = flow::Direction::Forward;

  ValueProblem(const Code& code, Family family, const Conventions& conventions);

  static State top() { return {}; }
  State boundary() const;
  void meet(State& into, const State& other) const;
  State transfer(BlockId block, const State& entering, int = 0);
  /// What a branch's outcome adds, for intervals.
  State along(BlockId from, BlockId to, const State& leaving) const;
  /// Widens or narrows.
  void adjust(BlockId block, const State& old, State& entering);

  /// A bound was moved on a visit to the block, from what the predecessors gave.
  struct Jump {
    int visit;  // Counted from 0, over all blocks.
    int slot;
    Interval met;
  };

  std::shared_ptr<const Domain> domain;
  std::vector<VarId> tracked;
  bool narrows = false;
  std::vector<Jump> jumps;

 private:
  Value valueOf(const ir::Operand& operand) const;
  void execute(const ir::Instruction& in);
  std::optional<ir::Instruction> testOf(BlockId block) const;
  Interval widened(Interval old, Interval now, Interval limits) const;

  const Code& code_;
  Conventions conventions_;
  bool onIntervals_;
  IdVector<VarId, int> slots_;     // In `tracked`, or -1.
  IdVector<VarId, Value> values_;  // Inside a block.
  IdVector<BlockId, bool> widensAt_;
  IdVector<BlockId, int> moves_;  // How often the bounds have moved there.
  std::vector<Word> literals_;
  int visits_ = 0;
};

struct ValueFlow {
  /// Throws `InputError` if the code is too large.
  ValueFlow(const Code& code, Family kind, const Conventions& conventions, const Run& run);

  Family family;
  std::shared_ptr<const Domain> domain;
  std::vector<VarId> tracked;
  flow::Solution<State> facts;
  // For a run that records:
  Recording<flow::SolverEvent<State>> recording;
  std::vector<ValueProblem::Jump> jumps;
  std::vector<Effort> efforts;
};

}  // namespace spillway::analysis
