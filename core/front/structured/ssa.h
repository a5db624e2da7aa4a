// Structured SSA, after the early intermediate language of the Diderot compiler.
//
// A body is two things at once. It is a tree of statements, which keeps the source's nesting, and
// it is a control-flow graph of nodes in SSA form. Statements own nodes; nodes point at each other.
// Diderot's has no switch, break, continue or return: here each is one more kind of node.
//
// Statements and nodes are numbered in the order of the source, so a loop over ids walks the tree.
// A pass keeps its own facts in a side table, an `IdVector` keyed by those ids.
#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/ir/ir.h"

namespace spillway::structured {

using SourceId = Id<struct SourceVariableTag>;
using VarId = Id<struct SsaVarTag>;
using NodeId = Id<struct SsaNodeTag>;  // An invalid one is Diderot's NULL: an edge not yet set.
using StatementId = Id<struct SsaStatementTag>;

/// A scalar, a vector (one column) or a square matrix.
struct Type {
  ir::Type element = ir::Type::Int;
  int rows = 1;
  int columns = 1;

  bool operator==(const Type&) const = default;
  int size() const { return rows * columns; }
  bool isTensor() const { return size() > 1; }
};

/// A variable as the program has it, which may be assigned many times.
struct SourceVariable {
  std::string name;  // Empty for the value of `?:`, `&&` or `||`.
  Type type;
  ir::Size size = ir::Size::Word;
};

/// A variable that is assigned once.
struct Variable {
  std::string name;  // `sum`, `sum.1` and so on; `_1` or `p->next` for a temporary.
  Type type;
  SourceId source;  // Invalid for a temporary.
  SourceSpan span;
  int uses = 0;  // Every edit keeps this right. `x + x` counts twice.
};

/// The IR's arithmetic works on each element of a tensor. These are the operations that do not.
enum class TensorOp { Element, Dot, Cross, Product, Transpose };
using Operator = std::variant<ir::Op, TensorOp>;

/// A right-hand side. Its operands are always variables, so each literal has a LIT of its own.
struct Rhs {
  enum class Form { Var, Lit, Op, Cons };
  Form form = Form::Op;
  Operator op;
  std::vector<VarId> args;
  Word number = 0;   // The literal; or which element, global or storage.
  std::string text;  // A callee, a format or a cause; or the name of a global or of storage.
  ir::Size size = ir::Size::Word;
  bool isVolatile = false;
  std::shared_ptr<const ir::Signature> signature;
};

struct Assignment {
  VarId result;  // Invalid if the operation is done only for its effect.
  Rhs rhs;
  SourceSpan span;
};

/// Argument k belongs to predecessor k. All the phis of a JOIN act at once.
struct Phi {
  VarId result;
  std::vector<VarId> args;
};

/// What a JOIN brings together.
enum class Meeting {
  Arms,       // Those arms of an IF that fall through.
  Header,     // The way into a LOOP, and then its back edge if it has one.
  Continues,  // The end of a loop's body if it is reached, and then each CONTINUE.
  Breaks,     // A loop's failed test if it has one, and then each BREAK.
  Case,       // The case above if it falls through, and then the SWITCH.
  SwitchEnd,  // The last case if it falls through, the SWITCH if it has no default, and each BREAK.
};

struct Node {
  enum class Kind {
    Entry,
    Block,
    Cond,
    Join,
    New,
    Break,
    Continue,
    Return,
    Die,
    Stabilize,
    Exit,
    Switch
  };
  Kind kind = Kind::Block;
  SourceSpan span;
  std::vector<NodeId> predecessors;  // Only a JOIN has more than one.
  std::vector<NodeId> successors;    // A COND's are for true and for false.

  std::vector<Assignment> assignments;      // Of a BLOCK.
  std::vector<Phi> phis;                    // Of a JOIN,
  Meeting meeting = Meeting::Arms;          // and why it is there.
  std::string label;                        // Of a JOIN that jumps lead to.
  std::vector<std::pair<Word, int>> cases;  // Of a SWITCH, in order: which successor each takes,
  int otherwise = 0;                        // and any other value.
  std::string actor;                        // Of a NEW.
  // A COND's or a SWITCH's condition, a NEW's arguments, a RETURN's value, or the state that goes
  // out at a STABILIZE or an EXIT.
  std::vector<VarId> operands;
};

struct Statement {
  enum class Kind { Simple, If, Loop, Switch };
  Kind kind = Kind::Simple;
  SourceSpan span;
  // A SIMPLE's or a SWITCH's node, or the COND of an IF or a LOOP. A LOOP whose header never ends
  // has none.
  NodeId node;
  StatementId next;             // At the same level of nesting.
  bool isInExpression = false;  // An IF that was written as `?:`, `&&` or `||`.

  // The first statement of each list inside it.
  StatementId thenArm;
  StatementId elseArm;
  StatementId header;  // Begins with a JOIN, and runs before each test.
  StatementId body;
};

struct Body {
  enum class Kind {
    Function,
    Initializer,  // Makes an actor's first state from its parameters.
    Method,
  };
  Kind kind = Kind::Function;
  std::string name;
  SourceSpan span;
  int actor = 0;  // Which of the program's actors an initializer is for.
  // With `goto`, structure does not tell where control meets. A source variable then keeps one name
  // throughout, and only temporaries are in SSA form.
  bool isStructured = true;

  std::vector<VarId> parameters;
  std::vector<VarId> stateIn;  // A method's names for the actor's state on entry.
  std::optional<Type> result;
  std::shared_ptr<const ir::Signature> signature;
  std::vector<ir::Storage> storage;

  IdVector<SourceId, SourceVariable> sourceVariables;
  IdVector<VarId, Variable> variables;
  IdVector<NodeId, Node> nodes;                 // The first is the ENTRY,
  IdVector<StatementId, Statement> statements;  // and the first of these holds it.

  NodeId entryOf(StatementId statement) const;
};

/// Calls `visit` on each operand that counts as a use. `node` may be const or not.
template <class AnyNode, class Visit>
void forEachUse(AnyNode& node, Visit visit) {
  for (auto& phi : node.phis)
    for (auto& arg : phi.args) visit(arg);
  for (auto& assignment : node.assignments)
    for (auto& arg : assignment.rhs.args) visit(arg);
  for (auto& operand : node.operands) visit(operand);
}

bool isStore(const Rhs& rhs);
int successorCount(const Node& node);

/// Diderot's order for analyses: the reverse of a depth-first postorder that takes true edges
/// first. So a node precedes its successors, back edges aside, and the false side comes first.
std::vector<NodeId> nodeOrder(const Body& body);

}  // namespace spillway::structured
