#include "views/scenes/ssa/structured/growth.h"

#include "core/base/overloaded.h"
#include "core/front/structured/printer.h"
#include "views/scenes/ssa/structured/growth_views.h"

namespace spillway::scenes::growing {

using namespace structured;

std::string Line::text() const {
  std::string whole;
  for (const Piece& piece : pieces) whole += piece.text;
  return whole;
}

Growth::Growth(const Record& record)
    : record_(record),
      rows_(outlineOf(record.built)),
      rowOf_(record.built.nodes.size()),
      definitions_(record.built.variables.size(), {NodeId(0)}) {
  for (int row = 0; row < std::ssize(rows_); ++row)
    if (rows_[row].node.valid()) rowOf_[rows_[row].node] = row;
  int assignments = 0;
  for (const NodeId id : body().nodes.ids()) {
    const Node& node = body().nodes[id];
    firstAssignment_.add(assignments);
    assignments += static_cast<int>(node.assignments.size());
    for (const Phi& phi : node.phis) definitions_[phi.result] = {id, &phi};
    for (const Assignment& assignment : node.assignments)
      if (assignment.result.valid()) definitions_[assignment.result] = {id, nullptr, &assignment};
  }
  seek(0);
}

void Growth::seek(int step) {
  if (step < step_ || step_ < 0) {
    step_ = -1;
    env_ = IdVector<SourceId, VarId>(body().sourceVariables.size());
    isClosed_ = IdVector<NodeId, bool>(body().nodes.size());
    replacement_ = IdVector<VarId, VarId>(body().variables.size());
  }
  while (step_ < step) apply(record_.recording.events[++step_]);
}

void Growth::apply(const Event& event) {
  changes_.clear();
  for (const auto& [source, name] : event.bindings) {
    if (env_[source] != name && !body().sourceVariables[source].name.empty())
      changes_.push_back({source, env_[source], name});
    env_[source] = name;
  }
  if (const auto* closed = fact<LoopClosed>()) isClosed_[closed->header] = true;
  if (const auto* removed = fact<PhiRemoved>())
    replacement_[removed->result] = removed->replacement;
}

const Statement& Growth::statementOf(NodeId node) const {
  return body().statements[rows_[rowOf_[node]].statement];
}

NodeId Growth::currentNode() const {
  return std::visit(
      Overloaded{[](const Emitted& e) { return e.block; },
                 [](const NodeAdded& e) { return e.node; },
                 [](const FalseEdgeTaken& e) { return e.cond; },
                 [](const LoopClosed& e) { return e.header; },
                 [](const Finished&) { return NodeId(); }, [](const auto& e) { return e.join; }},
      event().fact);
}

bool Growth::exists(const OutlineRow& row) const {
  return row.node.valid() ? exists(row.node) : row.statement.index < event().extent.statements;
}

bool Growth::exists(NodeId from, NodeId to) const {
  return exists(from) && exists(to) && (from < to || isClosed_[to]);
}

VarId Growth::current(VarId var) const {
  while (replacement_[var].valid()) var = replacement_[var];
  return var;
}

// Text.

std::vector<Line> Growth::linesOf(NodeId id) const {
  const Node& node = body().nodes[id];
  const Extent& extent = event().extent;
  std::vector<Line> lines;
  if (const Node& from = body().nodes[node.predecessors.empty() ? id : node.predecessors.back()];
      node.meeting == Meeting::Case && from.kind == Node::Kind::Switch)
    lines.push_back({.pieces = {{casesFor(from, id) + ":"}}, .sourceLine = node.span.line});
  for (const Phi& phi : node.phis)
    if (phi.result.index < extent.variables) lines.push_back(lineOf(id, phi));

  const int count =
      std::min<int>(extent.assignments - firstAssignment_[id], std::ssize(node.assignments));
  const int before = step_ == 0 ? 0 : record_.recording.events[step_ - 1].extent.assignments;
  for (int i = 0; i < count; ++i) {
    lines.push_back(lineOf(node.assignments[i]));
    lines.back().isCurrent = lines.back().isCurrent || firstAssignment_[id] + i >= before;
  }
  if (Line operands = operandsOf(node); !operands.pieces.empty())
    lines.push_back(std::move(operands));
  return lines;
}

Line Growth::lineOf(NodeId join, const Phi& phi) const {
  const Node& node = body().nodes[join];
  Line line{.pieces = {{nameOf(phi.result), phi.result}, {" = φ("}},
            .result = phi.result,
            .sourceLine = node.span.line,
            .isRemoved = replacement_[phi.result].valid()};
  const bool isOpen = node.meeting == Meeting::Header && !isClosed_[join];
  addNames(line, isOpen ? std::vector{phi.args[0]} : phi.args,
           line.isRemoved ? phi.result : VarId());
  line.pieces.push_back({isOpen ? ", ?)" : ")"});

  const auto* placed = fact<PhiPlaced>();
  const auto* removed = fact<PhiRemoved>();
  line.isCurrent = (placed != nullptr && &body().nodes[placed->join].phis[placed->phi] == &phi) ||
                   (fact<LoopClosed>() != nullptr && currentNode() == join) ||
                   (removed != nullptr && removed->result == phi.result) ||
                   (!line.isRemoved && readsRemovedPhi(phi.args));
  return line;
}

Line Growth::lineOf(const Assignment& assignment) const {
  constexpr char kOperand = '\1';  // No spelling has one: strings are written with escapes.
  const auto& [result, rhs, span] = assignment;
  Line line{.result = result, .sourceLine = span.line, .isCurrent = readsRemovedPhi(rhs.args)};
  if (result.valid()) line.pieces = {{nameOf(result), result}, {" = "}};

  const std::string pattern =
      spell(body(), assignment, std::vector(rhs.args.size(), std::string(1, kOperand)));
  std::string_view rest = pattern;
  for (const VarId arg : rhs.args) {
    const std::size_t at = rest.find(kOperand);
    line.pieces.push_back({std::string(rest.substr(0, at))});
    line.pieces.push_back({nameOf(current(arg)), current(arg)});
    rest.remove_prefix(at + 1);
  }
  line.pieces.push_back({std::string(rest)});
  return line;
}

Line Growth::operandsOf(const Node& node) const {
  Line line{.sourceLine = node.span.line, .isCurrent = readsRemovedPhi(node.operands)};
  if (node.kind == Node::Kind::New) line.pieces.push_back({node.actor + "("});
  if (node.kind == Node::Kind::Entry)
    addNames(line, body().kind == Body::Kind::Method ? body().stateIn : body().parameters);
  addNames(line, node.operands);
  if (node.kind == Node::Kind::New) line.pieces.push_back({")"});
  return line;
}

void Growth::addNames(Line& line, const std::vector<VarId>& vars, VarId kept) const {
  for (std::size_t i = 0; i < vars.size(); ++i) {
    if (i > 0) line.pieces.push_back({", "});
    const VarId shown = kept.valid() && leadsTo(vars[i], kept) ? kept : current(vars[i]);
    line.pieces.push_back({nameOf(shown), shown});
  }
}

/// Whether the latest step replaced one of these.
bool Growth::readsRemovedPhi(const std::vector<VarId>& operands) const {
  const auto* removed = fact<PhiRemoved>();
  return removed != nullptr &&
         std::ranges::any_of(operands, [&](VarId var) { return leadsTo(var, removed->result); });
}

/// Whether `var` is `other`, or has been replaced by it.
bool Growth::leadsTo(VarId var, VarId other) const {
  while (var.valid() && var != other) var = replacement_[var];
  return var.valid();
}

}  // namespace spillway::scenes::growing
