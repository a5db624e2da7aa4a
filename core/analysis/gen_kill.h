// Solves a gen/kill problem on a function: its rules give each statement's effect, those add up to
// each block's, and the shared solver does the rest.
#pragma once

#include "core/analysis/code.h"
#include "core/analysis/rules.h"
#include "core/analysis/set_problem.h"

namespace spillway::analysis {

/// What solving takes in one order, by each solver.
struct Effort {
  flow::Strategy::Order order;
  int sweeps = 0;
  int worklistVisits = 0;  // 0 where there must be sweeps.
};
inline constexpr std::array kOrders = {flow::Strategy::Order::ReversePostorder,
                                       flow::Strategy::Order::Layout,
                                       flow::Strategy::Order::Postorder};

struct GenKill {
  /// Throws `InputError` if the code is too large.
  GenKill(const Code& code, Rules given, const Conventions& conventions, const Run& run);

  struct Fact {
    std::string name;  // `x`, `a + b`, or a definition's number: `5`, or `5.x` if 5 has others.
    VarId var;         // The variable, or the one that is defined.
    int line = 0;      // Of a definition.
  };

  Rules rules;
  std::vector<Fact> facts;
  SetFlow solved;
  // For a run that records:
  std::map<Place, Effect> effects;
  std::vector<Effort> efforts;
};

/// Whether it computes something that could be computed again: arithmetic, or a load.
bool isExpression(const ir::Instruction& in);

}  // namespace spillway::analysis
