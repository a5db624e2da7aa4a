#include "core/front/structured/builder.h"
#include "core/ir/operations.h"
#include "core/ir/printer.h"

#include <fmt/format.h>

#include <set>

#include "core/base/text.h"
#include "core/front/refusals.h"
#include "core/front/structured/redundant_phis.h"

namespace spillway::structured {
namespace {

using Kind = Node::Kind;

constexpr int kTrue = 0;
constexpr int kFalse = 1;

/// A short sum or product is called by what it computes: `(n-1)`.
void nameArithmetic(Body& body) {
  constexpr std::size_t kLongest = 12;
  IdVector<VarId, std::string> spelled(body.variables.size());
  for (const VarId var : spelled.ids()) {
    const Variable& variable = body.variables[var];
    spelled[var] =
        variable.source.valid() ? body.sourceVariables[variable.source].name : variable.name;
  }
  for (const Node& node : body.nodes)
    for (const auto& [result, rhs, span] : node.assignments) {
      if (!result.valid() || !spelled[result].empty() || body.variables[result].source.valid())
        continue;
      if (rhs.form == Rhs::Form::Lit && body.variables[result].type.element == ir::Type::Int)
        spelled[result] = std::to_string(rhs.number);
      const auto* op = std::get_if<ir::Op>(&rhs.op);
      if (rhs.form != Rhs::Form::Op || op == nullptr || !ir::isEvaluable(*op) ||
          ir::isComparison(*op) || rhs.args.size() != 2 || spelled[rhs.args[0]].empty() ||
          spelled[rhs.args[1]].empty())
        continue;
      std::string text = ir::spell(*op, {spelled[rhs.args[0]], spelled[rhs.args[1]]});
      if (std::erase(text, ' ') == 2 && text.size() + 2 <= kLongest)
        body.variables[result].name = spelled[result] = "(" + text + ")";
    }
}

/// Names come last, because an assignment turns a temporary into a version of its variable.
void nameVariables(Body& body) {
  nameArithmetic(body);
  NamePool names;
  for (Variable& variable : body.variables)
    if (variable.source.valid())
      variable.name = names.fresh(body.sourceVariables[variable.source].name);
  int temporaries = 0;
  for (Variable& variable : body.variables)
    if (!variable.source.valid())
      variable.name =
          names.fresh(variable.name.empty() ? fmt::format("_{}", ++temporaries) : variable.name);
}

}  // namespace

Builder::Builder(Body body, Record* record, const std::stop_token& stop)
    : body_(std::move(body)),
      record_(record),
      trace_(record != nullptr ? &record->recording : nullptr, {.stop = stop}) {}

// if c then A else B

void Builder::beginIf(VarId condition, SourceSpan span, bool isInExpression) {
  const NodeId cond = addNode({.kind = Kind::Cond, .span = span, .operands = {condition}});
  const StatementId statement = addStatement(
      {.kind = Statement::Kind::If, .span = span, .node = cond, .isInExpression = isInExpression});
  ifs_.push_back({statement, env_.mark()});
  edge_ = {cond, kTrue};
  hook_ = {statement, &Statement::thenArm};
  record(NodeAdded{cond}, span);
}

void Builder::beginElse() {
  endArm(ifs_.back());
  const Statement& statement = body_.statements[ifs_.back().statement];
  edge_ = {statement.node, kFalse};
  hook_ = {ifs_.back().statement, &Statement::elseArm};
  record(FalseEdgeTaken{statement.node, statement.kind}, statement.span);
}

void Builder::endIf() {
  OpenIf open = std::move(ifs_.back());
  ifs_.pop_back();
  endArm(open);
  hook_ = {open.statement};
  join(open.arms, Meeting::Arms, body_.statements[open.statement].span);
}

void Builder::endArm(OpenIf& open) {
  const Edge edge = leaveForJoin(body_.statements[open.statement].span);
  Env::Names names = env_.undoTo(open.atCond);
  if (edge.from.valid()) open.arms.push_back({edge, std::move(names)});
}

/// With no way in and no label, what follows is unreachable.
NodeId Builder::join(const std::vector<Way>& ways, Meeting meeting, SourceSpan span,
                     const std::string& label) {
  if (ways.empty() && label.empty()) return {};
  const NodeId join =
      addSimple({.kind = Kind::Join, .span = span, .meeting = meeting, .label = label});
  std::set<SourceId> changed;
  for (const Way& way : ways) {
    connect(way.edge, join);
    for (const auto& [source, name] : way.names) changed.insert(source);
  }
  countMerged(changed.size() * ways.size(), span);

  Joined joined{join};
  std::vector<std::pair<SourceId, std::vector<VarId>>> disputed;
  for (const SourceId source : changed) {
    std::vector<VarId> names;
    names.reserve(ways.size());
    for (const Way& way : ways)
      names.push_back(way.names.contains(source) ? way.names.at(source) : env_[source]);
    if (std::ranges::count(names, names[0]) < std::ssize(names)) {
      disputed.emplace_back(source, std::move(names));
    } else {
      env_.set(source, names[0]);
      if (trace_.recording()) joined.agreed.push_back({source, names[0]});
    }
  }
  record(std::move(joined), span, changed.size());
  for (auto& [source, names] : disputed) addPhi(join, source, std::move(names));
  return join;
}

void Builder::addPhi(NodeId join, SourceId source, std::vector<VarId> args, SourceSpan assignedAt) {
  Node& node = body_.nodes[join];
  const SourceVariable& variable = body_.sourceVariables[source];
  const VarId result =
      addVariable(variable.type, variable.name.empty() ? SourceId() : source, node.span);
  use(args);
  node.phis.push_back({result, std::move(args)});
  env_.set(source, result);
  record(PhiPlaced{join, static_cast<int>(node.phis.size()) - 1, assignedAt}, node.span);
}

// while c do A

void Builder::beginLoop(const std::vector<LoopVariable>& assigned, SourceSpan span) {
  edge_ = leaveForJoin(span);
  OpenLoop& loop = loops_.emplace_back(addStatement({Statement::Kind::Loop, span}));
  hook_ = {loop.statement, &Statement::header};
  loop.header = addSimple({.kind = Kind::Join, .span = span, .meeting = Meeting::Header});
  record(Joined{loop.header}, span);
  countMerged(assigned.size(), span);
  for (const auto& [source, assignedAt] : assigned) {
    if (homes_[source].valid()) continue;
    loop.variables.push_back(source);
    addPhi(loop.header, source, {env_[source]}, assignedAt);
  }
}

void Builder::testLoop(VarId condition, SourceSpan span) {
  OpenLoop& loop = loops_.back();
  const NodeId cond = addNode({.kind = Kind::Cond, .span = span, .operands = {condition}});
  body_.statements[loop.statement].node = cond;
  loop.atCond = env_.mark();
  edge_ = {cond, kTrue};
  hook_ = {loop.statement, &Statement::body};
  record(NodeAdded{cond}, span);
}

void Builder::joinContinues() {
  OpenLoop& loop = loops_.back();
  if (loop.continues.empty()) return;
  if (reachable()) loop.continues.insert(loop.continues.begin(), leaveLoopBody(loop));
  join(loop.continues, Meeting::Continues, body_.statements[loop.statement].span);
}

void Builder::endLoop() {
  OpenLoop loop = std::move(loops_.back());
  loops_.pop_back();
  const Statement statement = body_.statements[loop.statement];

  const bool hasBackEdge = reachable();
  if (hasBackEdge) {
    connect(leaveForJoin(statement.span), loop.header);
    for (std::size_t i = 0; i < loop.variables.size(); ++i) {
      body_.nodes[loop.header].phis[i].args.push_back(env_[loop.variables[i]]);
      use({env_[loop.variables[i]]});
    }
  }
  record(LoopClosed{loop.header, hasBackEdge}, statement.span);

  hook_ = {loop.statement};
  if (statement.node.valid()) {
    env_.undoTo(loop.atCond);
    edge_ = {statement.node, kFalse};
    record(FalseEdgeTaken{statement.node, statement.kind}, statement.span);
  }
  if (loop.breaks.empty()) return;
  if (reachable()) loop.breaks.insert(loop.breaks.begin(), leaveLoopBody(loop));
  join(loop.breaks, Meeting::Breaks, statement.span);
}

void Builder::breakLoop(SourceSpan span) {
  addAndRecord({Kind::Break, span});
  loops_.back().breaks.push_back(leaveLoopBody(loops_.back()));
}

void Builder::continueLoop(SourceSpan span) {
  addAndRecord({Kind::Continue, span});
  loops_.back().continues.push_back(leaveLoopBody(loops_.back()));
}

/// Only the variables that a loop assigns can differ between two places in it.
Builder::Way Builder::leaveLoopBody(const OpenLoop& loop) {
  const SourceSpan span = body_.statements[loop.statement].span;
  return wayWith(leaveForJoin(span), loop.variables, span);
}

Builder::Way Builder::wayWith(Edge edge, const std::vector<SourceId>& variables, SourceSpan span) {
  countMerged(variables.size(), span);
  Way way{edge};
  for (const SourceId source : variables) way.names.emplace(source, env_[source]);
  return way;
}

// switch e { case 1: A; case 2: B }, and goto L
//
// Each case is a JOIN. As in a loop, only what the switch assigns can differ between its places.

void Builder::beginSwitch(VarId value, const std::map<Word, int>& cases, int otherwise, int end,
                          const std::vector<LoopVariable>& assigned, SourceSpan span) {
  std::map<int, int> successorFor = {{otherwise, 0}};
  for (const auto& [number, label] : cases) successorFor[label] = 0;
  Node node{.kind = Kind::Switch, .span = span, .operands = {value}};
  for (auto& [label, successor] : successorFor) {
    successor = static_cast<int>(node.successors.size());
    node.successors.emplace_back();
  }
  for (const auto& [number, label] : cases) node.cases.emplace_back(number, successorFor[label]);
  node.otherwise = successorFor[otherwise];

  const NodeId id = addNode(std::move(node));
  OpenSwitch& open = switches_.emplace_back(addStatement({Statement::Kind::Switch, span, id}), end);
  for (const auto& [source, assignedAt] : assigned)
    if (!homes_[source].valid()) open.variables.push_back(source);
  for (const auto& [label, successor] : successorFor)
    labels_[label].waiting.push_back(wayWith({id, successor}, open.variables, span));
  edge_ = {};
  hook_ = {open.statement, &Statement::body};
  record(NodeAdded{id}, span);
}

void Builder::breakSwitch(SourceSpan span) {
  addAndRecord({.kind = Kind::Break, .span = span, .meeting = Meeting::SwitchEnd});
  jumpTo(switches_.back().end, span);
}

void Builder::endSwitch() {
  const StatementId statement = switches_.back().statement;
  const SourceSpan span = body_.statements[statement].span;
  std::vector<Way> ways = std::move(labels_[switches_.back().end].waiting);
  if (reachable()) ways.insert(ways.begin(), leaveForLabel(span));
  switches_.pop_back();
  hook_ = {statement};
  join(ways, Meeting::SwitchEnd, span);
}

void Builder::placeLabel(int label, const std::string& name, SourceSpan span) {
  std::vector<Way> ways = std::move(labels_[label].waiting);
  if (reachable()) ways.insert(ways.begin(), leaveForLabel(span));
  labels_[label].join = join(ways, Meeting::Case, span, name);
}

void Builder::jumpTo(int label, SourceSpan span) {
  Label& target = labels_[label];
  Way way = leaveForLabel(span);
  target.join.valid() ? connect(way.edge, target.join) : target.waiting.push_back(std::move(way));
}

Builder::Way Builder::leaveForLabel(SourceSpan span) {
  const Edge edge = leaveForJoin(span);
  return switches_.empty() ? Way{edge} : wayWith(edge, switches_.back().variables, span);
}

// The ways in and out of a body.

VarId Builder::addParameter(SourceId source, SourceSpan span) {
  if (!homes_[source].valid())
    env_.set(source, addVariable(body_.sourceVariables[source].type, source, span));
  body_.variables[read(source)].span = span;
  return body_.parameters.emplace_back(read(source));
}

void Builder::addStateIn(SourceId source, SourceSpan span) {
  env_.set(source, addVariable(body_.sourceVariables[source].type, source, span));
  body_.stateIn.push_back(env_[source]);
}

void Builder::enter() {
  addAndRecord({Kind::Entry, body_.span});
  for (const VarId state : body_.stateIn)
    if (!body_.isStructured) assign(body_.variables[state].source, state, body_.span);
}

void Builder::spawn(const std::string& actor, std::vector<VarId> arguments, SourceSpan span) {
  addAndRecord({.kind = Kind::New, .span = span, .actor = actor, .operands = std::move(arguments)});
}

void Builder::returnFrom(std::vector<VarId> value, SourceSpan span) {
  addAndRecord({.kind = Kind::Return, .span = span, .operands = std::move(value)});
}

void Builder::die(SourceSpan span) { addAndRecord({Kind::Die, span}); }

void Builder::stabilize(SourceSpan span) {
  addAndRecord({.kind = Kind::Stabilize, .span = span, .operands = currentState()});
}

std::vector<VarId> Builder::currentState() const {
  return mapped(state_, [&](SourceId source) { return read(source); });
}

Body Builder::finish(SourceSpan end) && {
  if (reachable()) addAndRecord({.kind = Kind::Exit, .span = end, .operands = currentState()});
  nameVariables(body_);
  if (trace_.recording()) record_->built = body_;

  removeRedundantPhis(
      body_, [&](const PhiRemoved& removed) { record(removed, body_.nodes[removed.join].span); });
  if (trace_.recording()) record(Finished{nodeOrder(body_)}, body_.span, body_.nodes.size());

  if (trace_.recording())
    record_->finished = body_;
  else if (record_ != nullptr)
    *record_ = {};
  return std::move(body_);
}

// x = e

SourceId Builder::declare(const std::string& name, Type type, ir::Size size) {
  env_.declare();
  const SourceId source = body_.sourceVariables.add({name, type, size});
  homes_.add(body_.isStructured || name.empty() ? VarId() : addVariable(type, source, body_.span));
  return source;
}

VarId Builder::keep(VarId value, SourceSpan span) {
  const Variable variable = body_.variables[value];
  if (body_.isStructured || !variable.source.valid()) return value;
  return emit(variable.type, {.form = Rhs::Form::Var, .args = {value}}, span);
}

VarId Builder::name(VarId value, std::string_view name) {
  if (std::string& own = body_.variables[value].name; own.empty()) own = name;
  return value;
}

int Builder::addStorage(ir::Storage storage) {
  body_.storage.push_back(std::move(storage));
  return static_cast<int>(body_.storage.size()) - 1;
}

VarId Builder::assign(SourceId source, VarId value, SourceSpan span) {
  const SourceVariable& variable = body_.sourceVariables[source];
  if (homes_[source].valid()) return assignInPlace(homes_[source], value, span);
  if (variable.name.empty() && !body_.isStructured) {
    value = keep(value, span);
    use({value});  // So that it is never assigned in place.
  }
  if (!variable.name.empty()) {
    // A temporary that was made for this purpose takes the variable's name. Any other is copied.
    if (body_.variables[value].source.valid() || body_.variables[value].uses > 0)
      value = emit(variable.type, {.form = Rhs::Form::Var, .args = {value}}, span);
    body_.variables[value].source = source;
    body_.variables[value].span = span;
  }
  env_.set(source, value);
  return value;
}

/// A temporary that has just been made for this purpose gives way to the variable.
VarId Builder::assignInPlace(VarId home, VarId value, SourceSpan span) {
  if (body_.variables[home].span == body_.span) body_.variables[home].span = span;
  std::vector<Assignment>& last = body_.nodes[edge_.from].assignments;
  const Variable& made = body_.variables[value];
  if (!last.empty() && last.back().result == value && !made.source.valid() && made.uses == 0)
    last.back().result = home;
  else
    append({home, {.form = Rhs::Form::Var, .args = {value}}, span});
  return home;
}

VarId Builder::emit(Type type, Rhs rhs, SourceSpan span) {
  const VarId result = addVariable(type, {}, span);
  append({result, std::move(rhs), span});
  return result;
}

void Builder::append(Assignment assignment) {
  if (body_.nodes[edge_.from].kind != Kind::Block) addSimple({Kind::Block, assignment.span});
  front::checkInstructionCount(++assignments_, assignment.span);
  use(assignment.rhs.args);
  body_.nodes[edge_.from].assignments.push_back(std::move(assignment));
}

void Builder::endStatement(SourceSpan span) {
  trace_.pollStop();
  if (assignments_ > assignmentsRecorded_)
    record(Emitted{edge_.from, assignments_ - assignmentsRecorded_}, span);
}

// The graph and the tree.

/// An edge from a COND straight to a JOIN would be critical, so it gets an empty BLOCK.
Builder::Edge Builder::leaveForJoin(SourceSpan span) {
  endStatement(span);
  if (reachable() && body_.nodes[edge_.from].kind == Kind::Cond) addSimple({Kind::Block, span});
  return std::exchange(edge_, {});
}

void Builder::addAndRecord(Node node) {
  const SourceSpan span = node.span;
  record(NodeAdded{addSimple(std::move(node))}, span);
}

/// Adds the node, and a SIMPLE statement that holds it.
NodeId Builder::addSimple(Node node) {
  const SourceSpan span = node.span;
  const NodeId id = addNode(std::move(node));
  hook_ = {addStatement({Statement::Kind::Simple, span, id})};
  edge_ = body_.nodes[id].successors.empty() ? Edge() : Edge{id};
  return id;
}

NodeId Builder::addNode(Node node) {
  front::checkInstructionCount(body_.nodes.size(), node.span);
  node.successors.resize(successorCount(node));
  use(node.operands);
  const NodeId id = body_.nodes.add(std::move(node));
  if (reachable()) connect(edge_, id);
  return id;
}

StatementId Builder::addStatement(Statement statement) {
  const StatementId id = body_.statements.add(statement);
  if (hook_.statement.valid()) body_.statements[hook_.statement].*hook_.link = id;
  return id;
}

void Builder::connect(Edge edge, NodeId to) {
  body_.nodes[edge.from].successors[edge.index] = to;
  body_.nodes[to].predecessors.push_back(edge.from);
}

VarId Builder::addVariable(Type type, SourceId source, SourceSpan span) {
  front::checkInstructionCount(body_.variables.size(), span);
  return body_.variables.add({.type = type, .source = source, .span = span});
}

void Builder::use(const std::vector<VarId>& operands) {
  for (const VarId operand : operands) ++body_.variables[operand].uses;
}

void Builder::countMerged(std::size_t names, SourceSpan span) {
  mergedNames_ += static_cast<std::int64_t>(names);
  front::refuseAbove(limits::kMergedNames, mergedNames_, "names to merge at one function's joins",
                     span);
}

void Builder::record(Event::Fact fact, SourceSpan span, std::size_t evidence) {
  assignmentsRecorded_ = assignments_;
  if (!trace_.recording()) return env_.forgetChanges();
  std::vector<Binding> bindings = env_.takeChanges();
  const Extent extent{body_.statements.size(), body_.nodes.size(), body_.variables.size(),
                      assignments_};
  const bool isTooLarge =
      extent.nodes + extent.variables + extent.assignments > limits::kShownParts;
  evidence += isTooLarge ? limits::kRecordedFacts : bindings.size();
  trace_.record({std::move(fact), span, extent, std::move(bindings)}, evidence);
}

}  // namespace spillway::structured
