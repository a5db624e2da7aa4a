#include "views/scenes/ssa/structured/growth_views.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/text.h"
#include "core/front/structured/dispatch.h"
#include "core/front/structured/printer.h"
#include "views/scenes/common/words.h"
#include "views/scenes/ssa/dispatch_words.h"

namespace spillway::scenes::growing {
namespace {

using namespace structured;
using Kind = Node::Kind;
using Names = std::vector<std::string>;

class Explainer {
 public:
  explicit Explainer(const Growth& growth) : growth_(growth), body_(growth.body()) {}

  std::string variable(VarId var) const {
    const Variable& variable = body_.variables[var];
    if (growth_.current(var) != var)
      return fmt::format("{} was a phi that could only be {}, so it has been removed.",
                         variable.name, name(growth_.current(var)));
    const Definition& definition = growth_.definitionOf(var);
    const Variable& finished = growth_.record().finished.variables[var];
    const std::string uses = fmt::format(" Its type is {}, and in the end it has {}.",
                                         nameOf(variable.type), counted(finished.uses, "use"));
    if (definition.assignment != nullptr)
      return fmt::format("{} is {} on line {}: {}.", variable.name,
                         variable.source.valid() ? "what " + whatIs(growth_, var) + " becomes"
                                                 : "a temporary",
                         definition.assignment->span.line,
                         growth_.lineOf(*definition.assignment).text()) +
             uses;
    if (definition.phi == nullptr)
      return fmt::format("{} arrives at the ENTRY.", variable.name) + uses;
    if (body_.nodes[definition.node].meeting != Meeting::Header)
      return fmt::format("{} is a phi. {}.", variable.name,
                         disagreement(growth_, definition.node, *definition.phi)) +
             uses;
    return fmt::format(
               "{} is a phi, because the loop assigns {}: it is {} the first time round, and after "
               "that what the back edge brings.",
               variable.name, whatIs(growth_, var),
               name(growth_.current(definition.phi->args[0]))) +
           uses;
  }

  std::string row(const OutlineRow& row) const {
    const Statement& statement = body_.statements[row.statement];
    if (!row.node.valid())
      return "A LOOP runs its header and tests its COND. If that is true it runs its body and goes "
             "back.";
    if (row.isLoopTest)
      return "The loop's COND: true leads into the body, and false to the statement after the "
             "LOOP.";
    if (statement.kind == Statement::Kind::If)
      return fmt::format("An IF owns a COND and two lists of statements.{}",
                         statement.isInExpression ? " This one was written as ?:, && or ||." : "");
    const Node& node = body_.nodes[row.node];
    if (node.kind == Kind::Switch)
      return "A SWITCH owns one list of statements, in which each case is a JOIN. " +
             explainDispatch(summaryOf(node));
    if (node.kind == Kind::Block)
      return node.assignments.empty() ? "An empty BLOCK keeps an edge from going straight from a "
                                        "COND to a JOIN. A phi's copies will go here."
                                      : "A BLOCK: assignments that run in order. Each operation "
                                        "and each literal has a variable of its own.";
    if (node.kind != Kind::Join)
      return fmt::format("A SIMPLE statement, which owns one {} node.", nameOf(node.kind));
    Names ways;
    for (std::size_t k = 0; k < node.predecessors.size(); ++k)
      ways.push_back(wayInto(growth_, row.node, k));
    return fmt::format("A JOIN of {}. A phi here has an argument for each, in that order.",
                       listed(ways, 4));
  }

  std::string edge(NodeId from, NodeId to) const {
    const Node& source = body_.nodes[from];
    const Node& target = body_.nodes[to];
    if (source.kind == Kind::Cond)
      return fmt::format("Taken when {} is {}.", name(growth_.current(source.operands[0])),
                         source.successors[0] == to ? "true" : "false");
    if (source.kind == Kind::Switch) return fmt::format("Taken for {}.", casesFor(source, to));
    if (target.kind != Kind::Join)
      return fmt::format("From the {} control goes on to the {}.", nameOf(source.kind),
                         nameOf(target.kind));
    const std::size_t k =
        std::ranges::find(target.predecessors, from) - target.predecessors.begin();
    Names brought;
    for (const Phi& phi : target.phis)
      if (growth_.current(phi.result) == phi.result)
        brought.push_back(name(growth_.current(phi.args[k])));
    return fmt::format("Predecessor {} of the JOIN: {}.{}", k + 1, wayInto(growth_, to, k),
                       brought.empty() ? "" : fmt::format(" It brings {}.", listed(brought, 4)));
  }

 private:
  const std::string& name(VarId var) const { return growth_.nameOf(var); }

  const Growth& growth_;
  const Body& body_;
};

}  // namespace

Explanation explain(const Growth& growth, Subject subject) {
  const Explainer explainer(growth);
  const Body& body = growth.body();
  switch (subject.kind) {
    case Subject::Kind::Value: {
      const Variable& variable = body.variables[VarId(subject.a)];
      return {explainer.variable(VarId(subject.a)),
              {.line = variable.span.line, .name = variable.name}};
    }
    case Subject::Kind::Instruction: {
      const OutlineRow& row = growth.rows()[subject.a];
      return {explainer.row(row), {.line = spanOf(body, row).line}};
    }
    case Subject::Kind::Edge:
      return {explainer.edge(NodeId(subject.a), NodeId(subject.b)),
              {.line = body.nodes[NodeId(subject.a)].span.line}};
    default: return {};
  }
}

}  // namespace spillway::scenes::growing
