// One round's problem as a formula. Its variables say that a node is in a register, that a node is
// spilled, and that a move is left. Its clauses say:
//
//   - each node is spilled, or in exactly one register that no machine neighbour holds;
//   - two nodes that interfere are not in the same register, or in pairs that overlap;
//   - a move is left if one end is in a register, and the other neither there nor spilled.
//
// A low node with no move is left out, and coloured afterwards: whatever the others do, a register
// remains for it at no cost. Two more kinds of clause only spare the solver work: no clique keeps
// more nodes than fit, and of the registers that are all alike, the first are used first.
#pragma once

#include <vector>

#include "core/regalloc/rivals/cliques.h"
#include "core/regalloc/rivals/maxsat.h"
#include "core/regalloc/rivals/score.h"

namespace spillway::regalloc::rivals {

class Encoding {
 public:
  /// What one member of a score charges for. Each penalty is for a node, or else each for a move.
  struct Objective {
    std::vector<MaxSat::Penalty> penalties;
    std::vector<NodeId> nodes;
    std::vector<MoveId> moves;
  };

  Encoding(const Problem& problem, const InterferenceGraph& graph);

  /// About how many clauses `write` would make.
  std::int64_t size() const;
  /// Returns false, and leaves the formula unfinished, if `formula.hasGivenUp()` meanwhile.
  bool write(MaxSat& formula);

  Objective objective(Cost Score::* measure) const;
  void suggest(MaxSat& formula, const Colouring& colouring) const;
  /// The formula's present solution, completed by `fillIn`.
  Colouring read(const MaxSat& formula) const;
  /// Colours the nodes that were left out, and each spilled one that a free register would serve
  /// at no greater cost.
  void fillIn(Colouring& colouring) const;

 private:
  /// Leaves out each low node with no move, and then those that this makes low.
  void peel();
  void writeNode(MaxSat& formula, NodeId node);
  void writeEdges(MaxSat& formula, NodeId node) const;
  void writeMove(MaxSat& formula, MoveId move);
  void breakSymmetry(MaxSat& formula, const std::vector<Clique>& cliques) const;
  /// That this half of the node is in the register.
  Literal holds(NodeId node, Half half, int reg) const;

  const Problem& problem_;
  const InterferenceGraph& graph_;
  IdVector<NodeId, std::vector<MoveId>> movesOf_;
  std::vector<NodeId> kept_;
  std::vector<NodeId> peeled_;  // In the order of their leaving.

  Literal false_ = 0;
  IdVector<NodeId, Literal> spilled_;
  IdVector<NodeId, std::vector<Literal>> starts_;  // For each register. Empty if not kept.
  IdVector<MoveId, Literal> left_;
};

}  // namespace spillway::regalloc::rivals
