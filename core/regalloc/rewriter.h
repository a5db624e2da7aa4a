// A function on its way through the rounds of allocation, and where its registers have come to
// live so far. This is Appel's RewriteProgram, with the books that it has to keep.
#pragma once

#include <map>

#include "core/flow/liveness.h"
#include "core/regalloc/rewrite.h"
#include "core/regalloc/spill_plan.h"

namespace spillway::regalloc {

class Rewriter {
 public:
  Rewriter(machine::Function function, const Settings& settings);

  machine::Function& function() { return function_; }
  /// The names of the values in each slot.
  const IdVector<Slot, std::vector<std::string>>& frame() const { return frame_; }
  /// Gives each node the names of those that earlier rounds have merged into it.
  /// Before the first round.
  void allocateLocally(const flow::Liveness& liveness, const Controls& controls);
  void addOtherNames(Problem& problem) const;

  // Each of these acts on what a round has decided.
  void deleteDeadCopies(const State& state);
  void keepColours(const State& state);
  /// `liveness` is the round's.
  Rewritten spill(State& state, SpillPlan& plan, flow::Liveness liveness);

  /// After the last round.
  const Placement& finalHomes();

 private:
  std::vector<NodeId> rename(const Problem& problem, const IdVector<NodeId, NodeId>& renamed);
  Operand house(Reg reg, Slot slot);
  void placeMemoryRegisters();
  Operand& home(Reg reg);

  machine::Function function_;
  const Settings& settings_;
  bool editedSinceAnalysis_ = false;
  NamePool names_;
  Placement homes_;
  IdVector<Reg, std::vector<std::string>> otherNames_;
  IdVector<Slot, std::vector<std::string>> frame_;
  std::map<Slot, Reg> standIns_;  // The register of each slot that has a node.
};

}  // namespace spillway::regalloc
