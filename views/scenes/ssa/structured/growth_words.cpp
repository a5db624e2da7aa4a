#include "views/scenes/ssa/structured/growth_views.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <ranges>

#include "core/base/overloaded.h"
#include "core/base/text.h"
#include "core/front/cursor.h"
#include "core/front/structured/dispatch.h"
#include "core/front/structured/printer.h"
#include "views/scenes/common/words.h"
#include "views/scenes/ssa/dispatch_words.h"

namespace spillway::scenes::growing {
namespace {

using namespace structured;
using Kind = Node::Kind;
using Names = std::vector<std::string>;

constexpr int kLongestQuote = 36;

/// The source at a span, cut short. Empty in a helper, which has none.
std::string sourceAt(const Record& record, SourceSpan span) {
  if (!record.sourceLines || span.file != record.built.span.file || span.line < 1 ||
      span.line > std::ssize(*record.sourceLines))
    return {};
  front::Cursor cursor((*record.sourceLines)[span.line - 1]);
  for (int column = 1; column < span.column; ++column) cursor.advance();
  const front::Cursor start = cursor;
  for (int taken = 0; taken < std::min(span.length, 4 * kLongestQuote); ++taken) cursor.advance();
  return figure::shortened(fmt::to_string(fmt::join(splitWords(cursor.textFrom(start)), " ")),
                           kLongestQuote);
}

class Narrator {
 public:
  explicit Narrator(const Growth& growth) : growth_(growth), body_(growth.body()) {}

  std::string operator()(const Emitted& emitted) const {
    const std::vector<Line> lines = growth_.linesOf(emitted.block);
    const VarId last = lines.back().result;
    const Rhs& rhs = body_.nodes[emitted.block].assignments[lines.size() - 1].rhs;
    if (last.valid() &&
        (rhs.op == Operator(ir::Op::Undef) ||
         sourceAt(growth_.record(), growth_.event().span) == whatIs(growth_, last)) &&
        rhs.op != Operator(ir::Op::LoadBytes))
      return fmt::format(
          "{} is declared without a value. Every variable in env needs a name, so it starts as {}.",
          subject(), rhs.op == Operator(ir::Op::Undef) ? "undef" : "0");
    Names renamed;
    for (const Growth::Change& change : growth_.changes())
      if (change.after.valid() && std::ranges::count(lines.end() - emitted.count, lines.end(),
                                                     change.after, &Line::result) > 0)
        renamed.push_back(name(change.after) == sourceName(change.source)
                              ? name(change.after) + " enters env"
                              : fmt::format("{} gets the new name {}", sourceName(change.source),
                                            name(change.after)));
    const std::string added = fmt::format(
        "{} {} {}", subject(), emitted.count == std::ssize(lines) ? "opens a BLOCK with" : "adds",
        counted(emitted.count, "assignment"));
    if (!renamed.empty()) return fmt::format("{}, and {}.", added, listed(renamed, 3));
    return added + (isStore(rhs)
                        ? ". It writes memory, which has no SSA names, so env stays as it is."
                        : ", and gives no variable a new name.");
  }

  std::string operator()(const NodeAdded& added) const {
    const Node& node = body_.nodes[added.node];
    const std::string operands = listed(names(node.operands), 4);
    switch (node.kind) {
      case Kind::Entry: return entry();
      case Kind::Cond: return cond(added.node);
      case Kind::Switch:
        return fmt::format(
            "A SWITCH on {} has an edge to each case, and takes env along them all. {}", operands,
            explainDispatch(summaryOf(node)));
      case Kind::New:
        return fmt::format(
            "{} is a NEW node. The child first updates in the next super-step, and this body goes "
            "on.",
            subject());
      case Kind::Break:
      case Kind::Continue:
        return fmt::format("This {} takes env as it is now to a JOIN {}, which is yet to be made.",
                           nameOf(node.kind),
                           node.meeting == Meeting::SwitchEnd ? "after the switch"
                           : node.kind == Kind::Break         ? "after the loop"
                                                              : "at the end of the loop's body");
      case Kind::Return:
        return fmt::format("A RETURN{} has no successor, so no name on this path reaches a JOIN.",
                           operands.empty() ? "" : " of " + operands);
      case Kind::Die: return "A DIE has no successor and carries no state: the actor is gone.";
      case Kind::Stabilize:
        return fmt::format(
            "A STABILIZE has no successor, and takes its own copy of the state from env{}{}.",
            operands.empty() ? "" : ": ", operands);
      default:
        return operands.empty() ? "Control reaches the end of the body, so there is an EXIT."
                                : fmt::format(
                                      "Control reaches the end, so there is an EXIT. The state "
                                      "goes out as env has it: {}.",
                                      operands);
    }
  }

  std::string operator()(const FalseEdgeTaken& taken) const {
    Names restored;
    for (const Growth::Change& change : growth_.changes())
      if (change.after.valid())
        restored.push_back(fmt::format("{} is {}", sourceName(change.source), name(change.after)));
    return fmt::format("{} starts from the false edge, with env as it was at the COND{}.",
                       taken.of == Statement::Kind::If ? "The else arm" : "The code after the loop",
                       restored.empty() ? "" : fmt::format(": {} again", listed(restored, 3)));
  }

  std::string operator()(const Joined& joined) const {
    const Node& join = body_.nodes[joined.join];
    Names variables;
    for (const Phi& phi : join.phis) variables.push_back(whatIs(growth_, phi.result));
    if (join.meeting == Meeting::Header)
      return "A LOOP begins with a JOIN, where the way in will meet the back edge. " +
             (variables.empty() ? "The loop assigns nothing in env, so it needs no phi."
                                : fmt::format("The loop assigns {}.", listed(variables, 4)));

    Names agreed;
    for (const auto& [source, agreedName] : joined.agreed)
      if (body_.variables[agreedName].source.valid()) agreed.push_back(name(agreedName));
    if (join.predecessors.size() == 1)
      return fmt::format("Only {} reaches this JOIN, so its names stand{} and no phi is needed.",
                         wayInto(growth_, joined.join, 0),
                         agreed.empty() ? "" : fmt::format(" ({})", listed(agreed, 3)));
    Names ways;
    for (std::size_t k = 0; k < join.predecessors.size(); ++k)
      ways.push_back(wayInto(growth_, joined.join, k));
    return fmt::format("A JOIN brings together {}. They {}.", listed(ways, 3),
                       variables.empty() ? "agree on every name, so it needs no phi"
                                         : "disagree on " + listed(variables, 4));
  }

  std::string operator()(const PhiPlaced& placed) const {
    const Node& join = body_.nodes[placed.join];
    const Phi& phi = join.phis[placed.phi];
    if (join.meeting != Meeting::Header)
      return fmt::format("{}, so a phi gives it one name, {}.",
                         disagreement(growth_, placed.join, phi), name(phi.result));
    return fmt::format(
        "Line {} assigns {} in the loop, so at the top its value may come from before the loop or "
        "from the last time round. A phi names it {}, whichever it is.",
        placed.assignedAt.line, whatIs(growth_, phi.result), name(phi.result));
  }

  std::string operator()(const LoopClosed& closed) const {
    if (!closed.hasBackEdge)
      return "The end of the loop is never reached, so there is no back edge, and its phis get no "
             "second argument.";
    Names brought;
    for (const Phi& phi : body_.nodes[closed.header].phis)
      brought.push_back(fmt::format("{} for {}", name(phi.args[1]), name(phi.result)));
    if (brought.empty()) return "The back edge closes the loop. There is no phi to complete.";
    return fmt::format(
        "The back edge closes the loop, and gives each phi its second argument from env: {}.",
        listed(brought, 3));
  }

  std::string operator()(const PhiRemoved& removed) const {
    return fmt::format(
        "Apart from itself, the phi {} can only be {}. It chooses nothing, so it is removed and "
        "its uses read {}.",
        name(removed.result), name(removed.replacement), name(removed.replacement));
  }

  std::string operator()(const Finished&) const {
    std::int64_t phis = 0;
    for (const Node& node : growth_.record().finished.nodes) phis += std::ssize(node.phis);
    return fmt::format(
        "One pass has made {} and {}. The numbers give the order for analyses: reverse postorder, "
        "false side first.",
        counted(body_.nodes.size(), "node"), counted(phis, "phi"));
  }

 private:
  std::string entry() const {
    const bool isMethod = body_.kind == Body::Kind::Method;
    const Names arriving = names(isMethod ? body_.stateIn : body_.parameters);
    const std::string start = fmt::format(
        "{} starts at an ENTRY. env will hold each variable's current name", body_.name);
    if (arriving.empty()) return start + ".";
    return fmt::format("{}, beginning with the {} {}.", start,
                       isMethod               ? "state"
                       : arriving.size() == 1 ? "parameter"
                                              : "parameters",
                       listed(arriving, 4));
  }

  std::string cond(NodeId node) const {
    const Statement& statement = growth_.statementOf(node);
    const std::string test =
        fmt::format("{} ends in a COND on {}", subject(), name(body_.nodes[node].operands[0]));
    if (statement.kind == Statement::Kind::Loop)
      return test + ". env is remembered here, for the code after the loop.";
    if (statement.isInExpression)
      return test + ". It decides what else is evaluated, so an IF goes into the tree.";
    return test + ", which an IF owns. Each arm will start from env as it is now.";
  }

  /// “sum += a[i]”, or what stands for it where there is no source.
  std::string subject() const {
    const std::string source = sourceAt(growth_.record(), growth_.event().span);
    return source.empty() ? "The next piece of code" : fmt::format("“{}”", source);
  }

  const std::string& sourceName(SourceId source) const {
    return body_.sourceVariables[source].name;
  }
  const std::string& name(VarId var) const { return growth_.nameOf(var); }
  Names names(const std::vector<VarId>& vars) const {
    return mapped(vars, [&](VarId var) { return name(var); });
  }

  const Growth& growth_;
  const Body& body_;
};

}  // namespace

std::string disagreement(const Growth& growth, NodeId join, const Phi& phi) {
  Names sides;
  for (std::size_t k = 0; k < phi.args.size(); ++k)
    sides.push_back(fmt::format("{} from {}", growth.nameOf(growth.current(phi.args[k])),
                                wayInto(growth, join, k)));
  return fmt::format("Here {} is {}", whatIs(growth, phi.result), listed(sides, 3));
}

std::string wayInto(const Growth& growth, NodeId id, std::size_t k) {
  const Node& join = growth.body().nodes[id];
  const NodeId from = join.predecessors[k];
  const Node& node = growth.body().nodes[from];
  if (node.kind == Kind::Break || node.kind == Kind::Continue)
    return fmt::format("the {} on line {}", lowerCase(nameOf(node.kind)), node.span.line);
  if (node.kind == Kind::Switch) return "the SWITCH";
  switch (join.meeting) {
    case Meeting::Case: return "the case that falls through";
    case Meeting::SwitchEnd: return "the end of the last case";
    case Meeting::Header: return k == 0 ? "the way into the loop" : "the back edge";
    case Meeting::Continues: return "the end of the body";
    case Meeting::Breaks: return "the failed test";
    case Meeting::Arms: break;
  }
  const Statement& before =
      growth.body().statements[growth.rows()[growth.rows()[growth.rowOf(id)].previous].statement];
  return from < growth.body().entryOf(before.elseArm) ? "the then arm" : "the else arm";
}

std::string casesFor(const Node& node, NodeId successor) {
  Names values;
  for (const auto& [value, index] : node.cases)
    if (node.successors[index] == successor) values.push_back(std::to_string(value));
  if (node.successors[node.otherwise] == successor) values.emplace_back("default");
  return figure::shortened(fmt::to_string(fmt::join(values, ", ")), kLongestQuote);
}

std::string whatIs(const Growth& growth, VarId var) {
  const SourceId source = growth.body().variables[var].source;
  return source.valid() ? growth.body().sourceVariables[source].name : "the expression's value";
}

std::string_view kindOf(const Record& record, int step) {
  constexpr std::array kOfNodes = {"entry",    "",       "cond", "",          "new",  "break",
                                   "continue", "return", "die",  "stabilize", "exit", "switch"};
  const Event::Fact& fact = record.recording.events[step].fact;
  return std::visit(
      Overloaded{
          [](const Emitted&) { return "assign"; },
          [&](const NodeAdded& e) {
            return kOfNodes[static_cast<int>(record.built.nodes[e.node].kind)];
          },
          [](const FalseEdgeTaken& e) {
            return e.of == Statement::Kind::If ? "else" : "after-loop";
          },
          [&](const Joined& e) {
            return record.built.nodes[e.join].meeting == Meeting::Header ? "loop" : "join";
          },
          [](const PhiPlaced&) { return "phi"; }, [](const LoopClosed&) { return "back-edge"; },
          [](const PhiRemoved&) { return "remove-phi"; }, [](const Finished&) { return "order"; }},
      fact);
}

Step describe(const Growth& growth) {
  const Event& event = growth.event();
  Step step{.kind = std::string(kindOf(growth.record(), growth.step())),
            .text = std::visit(Narrator(growth), event.fact),
            .line = event.span.line};
  if (const auto* placed = growth.fact<PhiPlaced>()) {
    const Phi& phi = growth.body().nodes[placed->join].phis[placed->phi];
    step.nodes = {growth.nameOf(phi.result)};
    for (const Line::Piece& piece : growth.lineOf(placed->join, phi).pieces | std::views::drop(1))
      if (piece.var.valid()) step.lists["arguments"].push_back(piece.text);
    if (placed->assignedAt.line > 0) step.line = placed->assignedAt.line;
  } else if (const auto* removed = growth.fact<PhiRemoved>()) {
    step.nodes = {growth.nameOf(removed->result), growth.nameOf(removed->replacement)};
  } else {
    for (const Growth::Change& change : growth.changes())
      if (change.after.valid()) step.nodes.push_back(growth.nameOf(change.after));
  }
  return step;
}

std::string captionOf(const Growth& growth, const OutlineRow& row) {
  const Body& body = growth.body();
  if (!row.node.valid() || body.nodes[row.node].kind == Kind::Cond)
    return sourceAt(growth.record(), spanOf(body, row));
  const Kind kind = body.nodes[row.node].kind;
  Names contents;
  for (const Line& line : growth.linesOf(row.node)) {
    if (kind != Kind::Block && kind != Kind::Join)
      contents.push_back(line.text());
    else if (line.result.valid() && body.variables[line.result].source.valid() && !line.isRemoved)
      contents.push_back(growth.nameOf(line.result));
  }
  if (contents.empty()) return std::string(nameOf(kind));
  const char* verb = kind == Kind::Block ? " defines" : kind == Kind::Join ? " with φ" : "";
  return figure::shortened(fmt::format("{}{} {}", nameOf(kind), verb, fmt::join(contents, ", ")),
                           kLongestQuote);
}

}  // namespace spillway::scenes::growing
