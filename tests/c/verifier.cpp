// The links are checked first, since the other checks follow them.
#include "tests/c/verifier.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/flow/dominators.h"
#include "core/front/structured/outline.h"
#include "core/front/structured/printer.h"

namespace spillway::structured {
namespace {

using Kind = Node::Kind;

flow::Graph graphOf(const Body& body) {
  IdVector<BlockId, flow::Blocks> edges(body.nodes.size());
  for (const NodeId node : body.nodes.ids())
    for (const NodeId next : body.nodes[node].successors)
      edges[BlockId(node.index)].emplace_back(next.index);
  return flow::Graph(std::move(edges));
}

class Verifier {
 public:
  explicit Verifier(const Body& body) : body_(body), definedIn_(body.variables.size()) {}

  void run() {
    for (const NodeId node : body_.nodes.ids()) checkLinks(node);
    require(std::ssize(nodeOrder(body_)) == body_.nodes.size(), "a node cannot be reached");
    checkTree();
    dominators_.emplace(graphOf(body_));
    checkDefinitions();
    checkUseCounts();
    for (const Node& node : body_.nodes)
      if (body_.kind == Body::Kind::Method &&
          (node.kind == Kind::Exit || node.kind == Kind::Stabilize))
        require(std::ranges::equal(node.operands, body_.stateIn,
                                   [&](VarId out, VarId in) {
                                     return body_.variables[out].type == body_.variables[in].type;
                                   }),
                "the state that goes out differs from the state that came in");
  }

 private:
  void require(bool holds, std::string_view complaint) const {
    if (!holds)
      throw InternalError(fmt::format("invalid structured SSA: {}\n{}", complaint, print(body_)));
  }

  void checkLinks(NodeId id) const {
    const Node& node = body_.nodes[id];
    require(std::ssize(node.successors) == successorCount(node),
            "a node has the wrong number of successors");
    require(
        node.kind == Kind::Join
            ? !node.predecessors.empty()
            : node.predecessors.size() == (node.kind == Kind::Entry ? 0 : 1) && node.phis.empty(),
        "only a JOIN may merge control");
    for (const NodeId successor : node.successors) {
      require(successor.valid(), "an edge is not set");
      require(std::ranges::count(body_.nodes[successor].predecessors, id) == 1,
              "a successor does not link back");
      require(node.kind != Kind::Cond || body_.nodes[successor].kind != Kind::Join,
              "an edge is critical");
    }
    for (const NodeId predecessor : node.predecessors)
      require(std::ranges::count(body_.nodes[predecessor].successors, id) == 1,
              "a predecessor does not link forward");
    for (const Phi& phi : node.phis)
      require(phi.args.size() == node.predecessors.size(),
              "a phi needs one argument for each predecessor");
  }

  void checkTree() const {
    const std::vector<OutlineRow> rows = outlineOf(body_);
    std::vector<NodeId> afterList(rows.size());  // Where control goes from the end of a row's list.
    std::vector<NodeId> after(rows.size());      // And from the row's own statement.
    int owned = 0;
    for (std::size_t i = 0; i < rows.size(); ++i) {
      const OutlineRow& row = rows[i];
      const Statement& statement = body_.statements[row.statement];
      if (row.previous >= 0) afterList[i] = afterList[row.previous];
      if (row.list == "then" || row.list == "else") afterList[i] = after[row.parent];
      if (row.list == "header") afterList[i] = body_.statements[rows[row.parent].statement].node;
      if (row.list == "body")
        afterList[i] = body_.statements[rows[row.parent].statement].kind == Statement::Kind::Switch
                           ? after[row.parent]
                           : body_.entryOf(rows[row.parent].statement);
      after[i] = statement.next.valid() ? body_.entryOf(statement.next) : afterList[i];
      if (!row.node.valid()) continue;

      require(row.node.index == owned++, "the tree does not hold each node once, in order");
      checkEdges(statement, row.isLoopTest ? after[row.parent] : after[i]);
    }
    require(owned == body_.nodes.size(), "a node belongs to no statement");
  }

  void checkEdges(const Statement& statement, NodeId after) const {
    const Node& node = body_.nodes[statement.node];
    std::vector<NodeId> implied;
    if (statement.kind == Statement::Kind::If) {
      implied = {body_.entryOf(statement.thenArm), body_.entryOf(statement.elseArm)};
    } else if (statement.kind == Statement::Kind::Loop) {
      implied = {body_.entryOf(statement.body), after};
    } else if (statement.kind == Statement::Kind::Switch) {
      std::ranges::copy_if(node.successors, std::back_inserter(implied), [&](NodeId next) {
        return next == after || body_.nodes[next].meeting == Meeting::Case;
      });
    } else if (node.kind == Kind::Break || node.kind == Kind::Continue) {
      const Meeting meeting = node.kind == Kind::Continue          ? Meeting::Continues
                              : node.meeting == Meeting::SwitchEnd ? Meeting::SwitchEnd
                                                                   : Meeting::Breaks;
      if (body_.nodes[node.successors[0]].meeting == meeting) implied = node.successors;
    } else if (successorCount(node) == 1) {
      implied = {after};
    }
    require(node.successors == implied, "the edges are not those that the tree implies");
  }

  void checkDefinitions() {
    for (const VarId parameter : body_.parameters) define(parameter, NodeId(0));
    for (const VarId state : body_.stateIn) define(state, NodeId(0));
    for (const NodeId id : body_.nodes.ids()) {
      const Node& node = body_.nodes[id];
      for (const Phi& phi : node.phis) define(phi.result, id);
      for (const Assignment& assignment : node.assignments) {
        for (const VarId arg : assignment.rhs.args) checkUse(arg, id);
        if (assignment.result.valid()) define(assignment.result, id);
      }
      for (const VarId operand : node.operands) checkUse(operand, id);
    }
    for (const Node& node : body_.nodes)
      for (const Phi& phi : node.phis)
        for (std::size_t k = 0; k < phi.args.size(); ++k)
          checkUse(phi.args[k], node.predecessors[k]);
  }

  void define(VarId var, NodeId node) {
    require(!definedIn_[var].valid(), "a variable is defined twice");
    definedIn_[var] = node;
  }

  void checkUse(VarId var, NodeId node) const {
    require(definedIn_[var].valid(), "a variable is used before it is defined");
    require(dominators_->dominates(BlockId(definedIn_[var].index), BlockId(node.index)),
            "a definition does not dominate its use");
  }

  void checkUseCounts() const {
    IdVector<VarId, int> uses(body_.variables.size());
    for (const Node& node : body_.nodes) forEachUse(node, [&](VarId operand) { ++uses[operand]; });
    for (const VarId var : uses.ids())
      require(uses[var] == body_.variables[var].uses, "a use count is wrong");
  }

  const Body& body_;
  std::optional<flow::Dominators> dominators_;
  IdVector<VarId, NodeId> definedIn_;
};

}  // namespace

void verify(const Body& body) { Verifier(body).run(); }

}  // namespace spillway::structured
