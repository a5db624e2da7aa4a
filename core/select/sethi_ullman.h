// The order of evaluation that needs fewest registers (Sethi and Ullman, 1970; Ershov, 1958).
//
// A node's need is the fewest registers that evaluate it with no store. The child that needs more
// goes first, since its result then holds only one register while the other is evaluated.
#pragma once

#include "core/select/forest.h"

namespace spillway::select {

struct Evaluation {
  struct Machine {
    int k = 2;                   // At least 2.
    bool readsMemory = false;    // A right operand may be there.
    bool hasImmediates = false;  // A right operand may be a literal.
  };
  struct Line {
    enum class Kind { Load, Operate, Store, Reload };
    Kind kind;
    NodeId
        node;  // For a store and its reload, the node whose two children are in each other's way.
    int reg;   // From 1.
    std::string text;
  };

  Evaluation(const ir::Function& function, const Forest& forest, Machine machine);

  /// Whether a node's right child is evaluated before its left one.
  bool goesRightFirst(const Node& node) const;
  /// Whether the faults that its children may meet keep them in their order.
  bool keepsOrder(const Node& node) const;

  IdVector<NodeId, int> needs;
  std::vector<std::vector<Line>> code;  // For each tree.

 private:
  enum class Risk { None, Load, Division };
  class Generator;

  Machine machine_;
  IdVector<NodeId, Risk> risks_;
};

}  // namespace spillway::select
