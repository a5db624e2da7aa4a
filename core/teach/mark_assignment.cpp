// A finished assignment. A bare graph is held to its edges. Code is held to what it reads, so two
// variables may share a register wherever that does no harm.
#include <algorithm>
#include <map>

#include "core/base/text.h"
#include "core/regalloc/rivals/ledger.h"
#include "core/regalloc/rivals/score.h"
#include "core/teach/markers.h"
#include "core/teach/names.h"
#include "core/teach/pairing.h"

namespace spillway::teach {
namespace {

using Kind = Finding::Kind;
using machine::Operand;
using regalloc::NodeId;
using regalloc::Problem;
using regalloc::rivals::Colouring;

/// The places that an answer gives to the nodes of each class's first round.
struct Placement {
  struct Class {
    const regalloc::Round* round;
    Colouring colours;
    IdVector<NodeId, std::optional<SourceSpan>> given;
  };
  std::vector<Class> classes;
  std::vector<Finding> findings;

  Placement(const pipeline::Unit& unit, const std::vector<Step>& places) {
    NameTable table;
    for (const regalloc::Round& round : unit.history.rounds) {
      if (round.number > 1) continue;
      const int size = round.problem.nodes.size();
      Class& added = classes.emplace_back(
          Class{&round, Colouring(size), IdVector<NodeId, std::optional<SourceSpan>>(size)});
      for (const NodeId node : round.problem.nodes.ids()) {
        table.add(round.problem.nodes[node].name, static_cast<int>(ids_.size()));
        ids_.emplace_back(classes.size() - 1, node);
        if (round.problem.isPrecoloured(node)) added.colours[node] = node;
      }
    }
    // These have no node: they are fixed to a register, or no instruction mentions them.
    NameTable others;
    for (const auto& [name, place] : unit.assignment) others.add(name, 0);
    for (const std::string& name : unit.spilled) others.add(name, 0);
    for (const Step& step : places) {
      if (const std::optional<int> id = table.find(step.names[0]))
        place(classes[ids_[*id].first], ids_[*id].second, step);
      else if (!others.find(step.names[0]) && !unit.optimisation)
        findings.push_back({Kind::Unknown, step.span, {step.names[0]}});
    }
  }

 private:
  void place(Class& in, NodeId node, const Step& step) {
    const Problem& problem = in.round->problem;
    const std::string word(step.kind == ChoiceKind::Spill ? kSpilled : step.names.back());
    const NodeId colour = registerNamed(problem, word);
    const bool splitsAPair =
        problem.nodes[node].pair && !problem.pairWith(colour, regalloc::Half::Even);
    const std::string& name = problem.nodes[node].name;
    if (lowerCase(word) != kSpilled && (!colour.valid() || splitsAPair))
      findings.push_back({Kind::NoSuchRegister, step.span, {step.names.back()}, 0, problem.k});
    else if (problem.isPrecoloured(node) && colour != node)
      findings.push_back({Kind::Fixed, step.span, {name}});
    else if (in.given[node] && in.colours[node] != colour)
      findings.push_back({Kind::PlacedTwice, step.span, {name}});
    else
      in.colours[node] = colour;
    in.given[node] = step.span;
  }

  std::vector<std::pair<std::size_t, NodeId>> ids_;
};

std::vector<std::string> registersOf(const Placement::Class& in, NodeId node) {
  const Problem& problem = in.round->problem;
  const NodeId colour = in.colours[node];
  if (!colour.valid()) return {};
  std::vector<std::string> names = {problem.nodes[colour].name};
  if (problem.nodes[node].pair)
    names.push_back(problem.nodes[problem.pairWith(colour, regalloc::Half::Even)->odd].name);
  return names;
}

void findClashes(const Placement::Class& in, std::vector<Finding>& findings) {
  const Problem& problem = in.round->problem;
  for (const auto& [a, b, at] : problem.edges) {
    const std::vector<std::string> first = registersOf(in, a);
    const auto shared = std::ranges::find_first_of(first, registersOf(in, b));
    if (shared == first.end()) continue;
    const SourceSpan span =
        std::ranges::max(in.given[a].value_or(SourceSpan()), in.given[b].value_or(SourceSpan()), {},
                         &SourceSpan::line);
    findings.push_back(
        {Kind::Clash, span, {problem.nodes[a].name, problem.nodes[b].name, *shared}});
  }
}

/// A variable without a register has a place of its own, which nothing else can spoil.
Pairing pairingOf(const machine::Function& function, const Placement& placement) {
  IdVector<machine::Reg, Pairing::Holding> homes;
  for (const machine::RegInfo& reg : function.regs)
    homes.add({reg.isMachine() ? reg.name : "the slot of " + reg.name, reg.name});
  for (const Placement::Class& in : placement.classes)
    for (const NodeId node : in.round->problem.nodes.ids()) {
      const machine::Reg reg = in.round->problem.nodes[node].reg;
      for (int half = 0; std::string & name : registersOf(in, node))
        if (reg.index < function.regs.size())
          homes[machine::Reg(reg.index + half++)].place = std::move(name);
    }
  for (const machine::Reg reg : function.regs.ids())  // A variable may be named like a register.
    if (function.regs[reg].isMachine()) homes[reg].variable += "'s own value";
  const auto holdings = [&](const std::vector<Operand>& operands) {
    std::vector<Pairing::Holding> result;
    for (const Operand operand : operands)
      if (operand.isReg()) result.push_back(homes[operand.reg()]);
    return result;
  };

  Pairing pairing{{{}}};
  for (const machine::Binding& input : function.inputs)
    if (input.at.isReg()) pairing.nodes[0].writes.push_back(homes[input.at.reg()]);
  IdVector<BlockId, int> heads(function.blocks.size(), -1);
  std::vector<std::pair<BlockId, int>> work = {{BlockId(0), 0}};
  const auto add = [&](Pairing::Node node, int before) {
    node.before = {before};
    pairing.nodes.push_back(std::move(node));
    return static_cast<int>(pairing.nodes.size()) - 1;
  };
  for (std::size_t next = 0; next < work.size(); ++next) {
    auto [id, last] = work[next];
    if (heads[id] >= 0) {
      pairing.nodes[heads[id]].before.push_back(last);
      continue;
    }
    last = heads[id] = add({}, last);
    for (const machine::Instruction& in : function.blocks[id].code) {
      Pairing::Node node{in.span.line, in.span.line, holdings(in.uses)};
      for (const machine::Reg reg : function.callerSaved)
        if (in.isCall()) node.writes.push_back(homes[reg]);
      const std::vector<Pairing::Holding> defs = holdings(in.defs);
      if (in.isCopy() && defs.size() == node.reads.size()) {
        for (std::size_t i = 0; i < defs.size(); ++i) {
          node.copies.push_back({defs[i].variable, node.reads[i].variable});
          node.moves.push_back({defs[i].place, node.reads[i].place});
        }
        node.reads.clear();
      } else {
        node.writes.insert(node.writes.end(), defs.begin(), defs.end());
      }
      last = add(std::move(node), last);
    }
    for (const BlockId successor : function.blocks[id].successors)
      work.emplace_back(successor, last);
    for (const machine::Binding& output : function.outputs)
      if (function.blocks[id].successors.empty())
        last = add({.reads = holdings({output.at})}, last);
  }
  return pairing;
}

Distance distanceOf(const Placement& placement, const std::stop_token& stop) {
  using namespace regalloc::rivals;
  Distance distance;
  for (const Placement::Class& in : placement.classes) {
    // A learner may spill any value at its plain cost, however brief it is.
    Problem problem = in.round->problem;
    for (Problem::Node& node : problem.nodes) node.brief = false;
    regalloc::Settings settings = regalloc::resolve({{"allocator", "optimal"}}, true);
    settings.ledger = std::make_shared<Ledger>(Ledger::Seconds(settings.solverTime), 1);
    const Colouring optimum = regalloc::colourGraph(problem, {nullptr, stop}, nullptr, settings);
    const Colouring& own = in.colours;
    for (const NodeId node : problem.nodes.ids())  // Temporaries are not the learner's to place.
      if (!in.given[node] && !problem.isPrecoloured(node)) problem.nodes[node].pri = 0;
    for (Problem::Node& node : problem.nodes) node.noSpill = false;
    distance.cost += scoreOf(problem, own).spills;
    distance.moves += scoreOf(problem, own).moves;
    distance.best += scoreOf(problem, optimum).spills;
    distance.bestMoves += scoreOf(problem, optimum).moves;
    distance.proven = distance.proven && settings.ledger->closeUnit().value_or(true);
  }
  return distance;
}

}  // namespace

Distance distanceOf(const pipeline::Unit& unit, const std::vector<Step>& places,
                    const std::stop_token& stop) {
  return distanceOf(Placement(unit, places), stop);
}

Marks markAssignment(const pipeline::Unit& unit, const std::vector<Step>& places, bool complete,
                     const std::stop_token& stop) {
  if (unit.history.rounds.empty()) throw ProblemError({}, "there is nothing to allocate");
  const Placement placement(unit, places);
  Marks marks{.form = Marks::Form::Assignment, .findings = placement.findings};
  const bool hasCode = unit.history.original != nullptr;
  std::map<std::string, SourceSpan> spans;
  Finding unplaced{Kind::Unplaced};
  for (const Placement::Class& in : placement.classes) {
    if (!hasCode) findClashes(in, marks.findings);
    const Problem& problem = in.round->problem;
    for (NodeId id(problem.k); id.index < problem.nodes.size(); ++id.index) {
      const Problem::Node& node = problem.nodes[id];
      if (node.isInMemory() || node.copyTemp ||
          (hasCode && unit.selected.regs[node.reg].origin != machine::RegInfo::Origin::Variable))
        continue;
      ++marks.possible;
      if (in.given[id])
        spans[node.name] = *in.given[id];
      else if (complete)
        unplaced.names.push_back(node.name);
    }
  }
  if (hasCode) {
    const Pairing pairing = pairingOf(unit.selected, placement);
    Tracer tracer(pairing);
    Names spoilt;  // Each variable is reported once.
    for (int node = 0; node < std::ssize(pairing.nodes); ++node) {
      throwIfStopped(stop);
      for (const Pairing::Holding& read : pairing.nodes[node].reads) {
        if (spoilt.contains(read.variable)) continue;
        const std::optional<Misread> misread = tracer.trace(node, read);
        if (!misread) continue;
        spoilt.insert(read.variable);
        marks.findings.push_back(
            {.kind = Kind::Misread,
             .span = spans[spans.contains(read.variable) ? read.variable : misread->found],
             .line = misread->line,
             .misread = *misread});
      }
    }
  }
  marks.earned = marks.possible - static_cast<int>(marks.findings.size() + unplaced.names.size());
  if (!unplaced.names.empty()) marks.findings.push_back(unplaced);
  if (marks.findings.empty()) marks.distance = distanceOf(placement, stop);
  return concluded(std::move(marks));
}

}  // namespace spillway::teach
