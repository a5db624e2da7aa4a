// The expression trees of a function, recovered from its three-address code.
//
// A definition becomes a subtree of its reader if it has no other, both are in one block, and it
// would compute the same as late as the tree's root: none of its operands is written in between, a
// load passes no store, what may fault passes no effect, and nothing passes a call.
#pragma once

#include <array>
#include <functional>

#include "core/ir/ir.h"

namespace spillway::select {

using NodeId = Id<struct TreeNodeTag>;

struct Node {
  ir::Op op = ir::Op::Nop;  // `Nop` for a variable, and `Const` for a literal.
  ir::Size size = ir::Size::Word;
  ir::Operand value;  // The leaf itself, or the variable that gets an operator's result.
  std::array<NodeId, 2> operands;
  // An operator's, if it has one to itself: the test of a branch has none. For a variable that
  // always holds one object's address, that which makes the address.
  const ir::Instruction* instruction = nullptr;
  NodeId shared;         // Of a variable whose tree is an address for all its readers: that tree.
  bool isInner = false;  // It has none, and so cannot be put in a register.
  bool dies = true;      // Its value is known to have no later reader.
  int number = 0;        // As a user knows it. A variable has none.
  int line = 0;

  bool isVariable() const { return op == ir::Op::Nop; }
  bool isLeaf() const { return !operands[0].valid(); }
  std::span<const NodeId> children() const {
    return std::span(operands).first(isLeaf() ? 0 : operands[1].valid() ? 2 : 1);
  }
};

struct Tree {
  NodeId first;  // Its nodes are those from here to the root, each after its children.
  NodeId root;
  bool isAddress = false;  // It is only read as one, so it need not be put in a register.
};

struct Forest {
  struct Rules {
    /// Whether instructions of this kind are nodes at all. Any other reads only roots.
    std::function<bool(ir::Op)> isNode;
    bool folds = true;
    bool sharesAddresses = false;
    /// As the books have it: one memory M, and one `+` for every type. The trees then stand for
    /// the code, but cannot take its place.
    bool isPlain = false;
  };

  /// It refers to the function, which has no phis.
  Forest(const ir::Function& function, const Rules& rules);

  const Node& operator[](NodeId id) const { return nodes[id]; }

  IdVector<NodeId, Node> nodes;
  std::vector<Tree> trees;  // In the order of their roots.
  // For each block, the node of each instruction that has one.
  IdVector<BlockId, std::vector<NodeId>> nodeAt;
};

/// Those of arithmetic, memory and branches.
Forest::Rules plainRules();

}  // namespace spillway::select
