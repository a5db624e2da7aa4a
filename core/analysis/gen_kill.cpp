#include "core/analysis/gen_kill.h"

#include <fmt/format.h>

#include "core/analysis/control.h"
#include "core/ir/operations.h"

namespace spillway::analysis {
namespace {

using ir::Instruction;
using ir::Op;
using Fact = GenKill::Fact;

/// All the facts of one kind that the code has, and the sets of them that rules can name.
class Universe {
 public:
  Universe(const Code& code, FactKind kind, bool pseudoDefinitions)
      : code_(code), kind_(kind), about_(code.function.variables.size()) {
    if (kind == FactKind::Variables)
      for (const VarId var : code.variables) add({code.nameOf(var), var}, {var});
    if (kind == FactKind::Definitions) listDefinitions(pseudoDefinitions);
    if (kind == FactKind::Expressions) listExpressions();
  }

  Effect effectAt(Place at, const Rules& rules) const {
    Effect effect{Bits(facts.size()), Bits(facts.size())};
    for (const Rules::Rule& rule : rules.rules)
      if (isOfKind(code_[at], rule.at))
        (rule.kills ? effect.kill : effect.gen) |= factsIn(rule.set, at);
    return effect;
  }

  Bits factsIn(const SetTerm& term, Place at) const {
    const Bits members = evaluate(term, at, false);
    return kind_ == FactKind::Variables ? factsAbout(members) : members;
  }

  std::vector<Fact> facts;

 private:
  int add(Fact fact, const std::vector<VarId>& mentions) {
    const int index = static_cast<int>(facts.size());
    facts.push_back(std::move(fact));
    for (const VarId var : mentions) about_[var].push_back(index);
    return index;
  }

  void listDefinitions(bool pseudo) {
    IdVector<VarId, bool> isTracked(about_.size());
    for (const VarId var : code_.variables) isTracked[var] = true;
    for (const VarId var : code_.function.parameters)
      if (pseudo) special_.push_back(add({"0", var}, {var}));
    std::map<std::string, int> sharers = {{"0", 2}};
    for (const BlockId block : code_.names.ids())
      for (const Place at : code_.placesIn(block))
        for (const VarId var : code_.mayWrite(code_[at])) {
          if (!isTracked[var]) continue;
          const std::string number = std::to_string(code_.numberOf(code_[at]));
          made_[at].push_back(add({number, var, code_[at].span.line}, {var}));
          ++sharers[number];
          if (std::ssize(facts) > kMostDenseInstructions)
            throw code_.graph.refusal(
                fmt::format("has more than {} definitions", kMostDenseInstructions));
        }
    NamePool names;
    for (Fact& fact : facts)
      if (sharers[fact.name] > 1) fact.name = names.fresh(fact.name + "." + code_.nameOf(fact.var));
  }

  void listExpressions() {
    std::map<std::string, int> known;
    for (const BlockId block : code_.names.ids())
      for (const Place at : code_.placesIn(block)) {
        const Instruction& in = code_[at];
        if (!isExpression(in)) continue;
        const auto [entry, isNew] = known.try_emplace(code_.operationOf(in), facts.size());
        made_[at] = {entry->second};
        if (!isNew) continue;
        std::vector<VarId> operands = mapped(in.args, &ir::Operand::var);
        std::erase(operands, VarId());
        add({entry->first}, operands);
        if (isLoad(in.op)) special_.push_back(entry->second);
      }
  }

  bool isOfKind(const Instruction& in, StatementKind kind) const {
    switch (kind) {
      case StatementKind::Any: break;
      case StatementKind::Assignment: return !in.dests.empty();
      case StatementKind::Copy: return in.op == Op::Copy;
      case StatementKind::Load: return isLoad(in.op);
      case StatementKind::Store:
        return code_.changesMemory(in) && (in.op != Op::Call || readsInput(in));
      case StatementKind::Call: return in.op == Op::Call && !readsInput(in);
      case StatementKind::Read: return readsInput(in);
      case StatementKind::Print: return in.op == Op::Print || in.op == Op::Printf;
      case StatementKind::Branch: return in.op == Op::Branch || in.op == Op::Table;
      case StatementKind::Return: return in.op == Op::Return;
    }
    return true;
  }

  Bits factsAbout(const Bits& variables) const {
    Bits result(facts.size());
    for (const int var : membersOf(variables))
      for (const int fact : about_[VarId(var)]) result.set(fact);
    return result;
  }

  /// A set of variables is by their ids. What may be written through a pointer spoils an
  /// expression, but does not count as written otherwise.
  Bits evaluate(const SetTerm& term, Place at, bool maybe) const {
    using enum SetTerm::Form;
    const auto operand = [&](int i) { return evaluate(term.operands[i], at, maybe); };
    Bits set(term.kind == FactKind::Variables ? about_.size() : facts.size());
    const auto of = [&](const std::vector<VarId>& vars) {
      for (const VarId var : vars) set.set(var.index);
      return set;
    };
    switch (term.form) {
      case Union: return operand(0) | operand(1);
      case Difference: return operand(0) - operand(1);
      case Intersection: return operand(0) & operand(1);
      case None: break;
      case All: return set.set();
      case Inputs: return of(code_.function.parameters);
      case LiveOut: return of(code_.function.liveOut);
      case Read: return of(code_.mayRead(code_[at]));
      case Written: return of(maybe ? code_.mayWrite(code_[at]) : code_[at].dests);
      case DefinitionsOf: return factsAbout(operand(0));
      case ExpressionsUsing: return factsAbout(evaluate(term.operands[0], at, true));
      case PseudoDefinitions:
      case Loads:
        for (const int fact : special_) set.set(fact);
        break;
      case ThisDefinition:
      case Computed:
        if (made_.contains(at))
          for (const int fact : made_.at(at)) set.set(fact);
    }
    return set;
  }

  const Code& code_;
  FactKind kind_;
  IdVector<VarId, std::vector<int>> about_;  // The facts that name, define or read each variable.
  std::map<Place, std::vector<int>> made_;   // What each statement defines or computes.
  std::vector<int> special_;                 // The pseudo-definitions, or the loads.
};

}  // namespace

bool isExpression(const Instruction& in) {
  return ir::isEvaluable(in.op) || in.op == Op::PtrAdd || (isLoad(in.op) && !in.isVolatile);
}

GenKill::GenKill(const Code& code, Rules given, const Conventions& conventions, const Run& run)
    : rules(std::move(given)) {
  code.requireRoomFor(0, 0, "");
  const Universe universe(code, rules.facts, conventions.pseudoDefinitions);
  facts = universe.facts;
  code.requireRoomFor(std::ssize(facts), kMostSetEntries, "fact");

  SetProblem problem{rules.direction, rules.isMust, universe.factsIn(rules.boundary, {})};
  problem.stranded = strandedBlocks(code.graph);
  for (const BlockId block : code.names.ids()) {
    throwIfStopped(run.stop);
    std::vector<Place> places = code.placesIn(block);
    if (!problem.isForward()) std::ranges::reverse(places);
    Effect whole{Bits(facts.size()), Bits(facts.size())};
    for (const Place at : places) {
      const Effect effect = universe.effectAt(at, rules);
      whole.append(effect);
      if (run.records) effects[at] = effect;
    }
    problem.effects.add(std::move(whole));
  }
  solved = SetFlow(code.graph, problem, run, conventions.strategy());

  if (!run.records) return;
  for (const flow::Strategy::Order order : kOrders)
    efforts.push_back(
        {order,
         SetFlow(code.graph, problem, {}, {order, false, conventions.readsLastSweep}).facts.sweeps,
         SetFlow(code.graph, problem, {}, {order, true}).facts.visits});
}

}  // namespace spillway::analysis
