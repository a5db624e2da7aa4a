// Local value numbering (Cocke and Schwartz, 1970). Within a block, two operations that have one
// operator, and operands with the same numbers, give the same value.
#pragma once

#include "core/analysis/code.h"
#include "core/analysis/set_problem.h"

namespace spillway::analysis {

struct ValueNumbering {
  ValueNumbering(const Code& code, const Conventions& conventions, const Run& run);

  /// A node of the block's DAG. Numbers count from 1 in each block.
  struct Node {
    std::optional<ir::Operand> constant;
    std::optional<Place> madeAt;  // Else it is what `holders[0]` had on entry, or a literal.
    std::vector<int> operands;
    std::vector<VarId> holders;  // The variables that have it now, oldest first.
  };
  struct Numbered {
    enum class How { Copied, Folded, Identity, Found, New, Stored, Opaque, Used };
    Place at;
    How how = How::Used;
    std::vector<int> operands;
    int value = 0;  // Of the first result, or what is stored.
    int epoch = 0;  // Of memory, afterwards.
    std::optional<ir::Instruction> rewritten;
    std::vector<VarId> holders;  // Of the value, beforehand.
    std::vector<Node> nodes;     // All of them, afterwards.
  };

  Recording<Numbered> recording;
  std::vector<std::pair<Place, int>> results;  // Of each statement that has one.
  ir::Function after;
};

}  // namespace spillway::analysis
