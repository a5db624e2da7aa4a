// Lazy code motion (Knoop, Rüthing and Steffen, 1992), in the four passes of Aho, Lam, Sethi and
// Ullman. An expression is computed as seldom as can be without adding it to any path, and then as
// late as can be, so that its temporary lives no longer than it must.
#pragma once

#include "core/analysis/code.h"
#include "core/analysis/set_problem.h"

namespace spillway::analysis {

/// The nodes that `CodeMotion` needs. Requires: the function has no phi.
Code nodesForMotion(ir::Function function, const Conventions& conventions, bool countsStatements);

struct CodeMotion {
  /// Throws `InputError` if the code is too large.
  CodeMotion(const Code& code, const Run& run);

  struct Expression {
    std::string text;
    ir::Instruction computation;  // Into its temporary, if it has one.
  };
  using Sets = IdVector<BlockId, Bits>;

  std::vector<Expression> expressions;
  Sets use;
  Sets kill;
  SetFlow anticipated;
  SetFlow available;
  Sets earliest;
  SetFlow postponable;
  Sets latest;
  SetFlow used;
  Sets insert;
  Sets replace;
  ir::Function moved;  // It still has the nodes, and what is inserted is at their tops.

  /// In blocks again, without the nodes that stayed empty.
  ir::Function after() const;
};

}  // namespace spillway::analysis
