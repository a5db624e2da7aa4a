#include "core/analysis/value_flow.h"

#include "core/base/sets.h"
#include "core/opt/algebra.h"

namespace spillway::analysis {
namespace {

using ir::Instruction;
using ir::Op;

/// The values of `a` for which `a test b` can hold, if there are any. `≠` tells nothing.
std::optional<Interval> refined(Interval a, Op test, Interval b) {
  const __int128 gap = test == Op::Lt || test == Op::Gt ? 1 : 0;
  const bool capped = test == Op::Lt || test == Op::Le || test == Op::Eq;
  const bool floored = test == Op::Gt || test == Op::Ge || test == Op::Eq;
  const __int128 least = floored ? std::max<__int128>(a.least, b.least + gap) : a.least;
  const __int128 largest = capped ? std::min<__int128>(a.largest, b.largest - gap) : a.largest;
  if (least > largest) return std::nullopt;
  return Interval{static_cast<Word>(least), static_cast<Word>(largest)};
}

flow::Solution<State> solveValues(const Code& code, ValueProblem& problem, bool onIntervals,
                                  flow::Strategy strategy, Trace<flow::SolverEvent<State>> trace) {
  strategy.worklist = strategy.worklist && !onIntervals;
  flow::Solver solver(code.graph, problem, trace, strategy);
  solver.run();
  problem.narrows = true;
  if (onIntervals) solver.run();
  return std::move(solver).solution();
}

}  // namespace

ValueProblem::ValueProblem(const Code& code, Family family, const Conventions& conventions)
    : domain(domainOf(family, conventions, code.function.word)),
      code_(code),
      conventions_(conventions),
      onIntervals_(family == Family::Intervals),
      slots_(code.function.variables.size(), -1),
      widensAt_(code.graph.size(), conventions.widensEverywhere),
      moves_(code.graph.size()) {
  for (const ir::Variable& variable : code.function.variables)
    values_.add(domain->unknown(variable));
  for (const VarId var : code.variables) {
    if (!domain->tracks(code.function.variables[var])) continue;
    slots_[var] = static_cast<int>(tracked.size());
    tracked.push_back(var);
  }
  const flow::DepthFirstWalk walk(code.graph);
  for (const BlockId block : code.names.ids()) {
    for (const BlockId to : code.graph.successors[block])
      if (walk.isAncestor(to, block)) widensAt_[to] = true;
    for (const Instruction& in : code.function.blocks[block].code)
      for (const ir::Operand& arg : in.args)
        if (!arg.isVar() && conventions.widensToLiterals) literals_.push_back(arg.value);
  }
  makeSet(literals_);
}

State ValueProblem::boundary() const {
  return mapped(tracked, [&](VarId var) {
    return conventions_.undefinedInputs && !onIntervals_
               ? domain->undefined()
               : domain->unknown(code_.function.variables[var]);
  });
}

void ValueProblem::meet(State& into, const State& other) const {
  if (!into) into = other;
  for (std::size_t i = 0; into && other && i < tracked.size(); ++i)
    (*into)[i] = domain->meet((*into)[i], (*other)[i]);
}

State ValueProblem::transfer(BlockId block, const State& entering, int) {
  if (!entering) return {};
  for (std::size_t i = 0; i < tracked.size(); ++i) values_[tracked[i]] = (*entering)[i];
  for (const Instruction& in : code_.function.blocks[block].code) execute(in);
  return mapped(tracked, [&](VarId var) { return values_[var]; });
}

// Where a variable lies is for the machine to say, so its address is no literal.
Value ValueProblem::valueOf(const ir::Operand& operand) const {
  return operand.isVar()                   ? values_[operand.var]
         : operand.symbol.starts_with('&') ? domain->unknown({})
                                           : domain->literal(operand.value);
}

void ValueProblem::execute(const Instruction& in) {
  const auto& variables = code_.function.variables;
  std::vector<Value> results;
  if (in.op == Op::Const || in.op == Op::Copy)
    results = mapped(in.args, [&](const ir::Operand& arg) { return valueOf(arg); });
  else if (ir::isEvaluable(in.op))
    results = {
        domain->resultOf(code_.function, in, valueOf(in.args.front()), valueOf(in.args.back()))};
  for (const VarId var : code_.mayWrite(in)) values_[var] = domain->unknown(variables[var]);
  for (std::size_t i = 0; i < results.size(); ++i)
    if (const ir::Variable& dest = variables[in.dests[i]]; domain->tracks(dest))
      values_[in.dests[i]] = domain->heldBy(dest, results[i]);
}

/// What the block's branch tests. Bril and C compare first, and branch on the outcome.
std::optional<Instruction> ValueProblem::testOf(BlockId block) const {
  const std::vector<Instruction>& code = code_.function.blocks[block].code;
  Instruction test = code.back();
  if (test.op != Op::Branch || test.blocks[0] == test.blocks[1]) return std::nullopt;
  std::vector<VarId> since;
  for (auto in = code.rbegin(); test.args.size() == 1 && in != code.rend(); ++in) {
    std::ranges::copy(code_.mayWrite(*in), std::back_inserter(since));
    if (std::ranges::count(since, test.args[0].var) == 0) continue;
    const ir::Variable& outcome = code_.function.variables[test.args[0].var];
    const auto isStale = [&](const ir::Operand& arg) {
      return std::ranges::count(since, arg.var) > 0;
    };
    if (ir::isComparison(in->op) && (outcome.temporary || outcome.type == ir::Type::Bool) &&
        std::ranges::none_of(in->args, isStale))
      return Instruction{.args = in->args, .blocks = test.blocks, .test = in->op};
    break;
  }
  if (test.args.size() == 1)
    return Instruction{.args = {test.args[0], ir::Operand::literal(0)}, .blocks = test.blocks};
  return test;
}

State ValueProblem::along(BlockId from, BlockId to, const State& leaving) const {
  const auto test = onIntervals_ && !conventions_.ignoresTests ? testOf(from) : std::nullopt;
  if (!leaving || !test) return leaving;
  std::vector<Value> values = *leaving;
  const auto rangeOf = [&](const ir::Operand& arg) {
    return get<Interval>(!arg.isVar()           ? valueOf(arg)
                         : slots_[arg.var] >= 0 ? values[slots_[arg.var]]
                                                : domain->unknown({}));
  };
  const Op holds = to == test->blocks[0] ? test->test : opt::negated(test->test);
  for (const int side : {0, 1}) {
    const ir::Operand& own = test->args[side];
    const Interval old = rangeOf(own);
    const Interval other = rangeOf(test->args[1 - side]);
    std::optional<Interval> range = refined(old, side == 0 ? holds : opt::mirrored(holds), other);
    if (!range) return {};
    if (!own.isVar() || slots_[own.var] < 0) continue;
    // One less than an infinity that is no limit is still that infinity.
    const Interval limits = limitsOf(code_.function.variables[own.var], code_.function.word);
    if (conventions_.unbounded && other.largest >= limits.largest) range->largest = old.largest;
    if (conventions_.unbounded && other.least <= limits.least && limits.least < 0)
      range->least = old.least;
    values[slots_[own.var]] = *range;
  }
  return values;
}

/// A bound that has moved outwards goes on to the next literal, or to infinity.
Interval ValueProblem::widened(Interval old, Interval now, Interval limits) const {
  const auto above = std::ranges::lower_bound(literals_, now.largest);
  const auto below = std::ranges::upper_bound(literals_, now.least);
  if (now.largest > old.largest)
    old.largest = above != literals_.end() ? std::min(*above, limits.largest) : limits.largest;
  if (now.least < old.least)
    old.least = below != literals_.begin() ? std::max(below[-1], limits.least) : limits.least;
  return old;
}

void ValueProblem::adjust(BlockId block, const State& old, State& entering) {
  const int visit = visits_++;
  if (!onIntervals_ || !widensAt_[block] || !old || !entering || old == entering) return;
  if (!narrows && moves_[block]++ < conventions_.widensAfter) return meet(entering, old);
  for (int slot = 0; slot < std::ssize(tracked); ++slot) {
    const Interval limits = limitsOf(code_.function.variables[tracked[slot]], code_.function.word);
    const Interval was = get<Interval>((*old)[slot]);
    const Interval met = get<Interval>((*entering)[slot]);
    const Interval now = narrows
                             ? Interval{was.least == limits.least ? met.least : was.least,
                                        was.largest == limits.largest ? met.largest : was.largest}
                             : widened(was, met, limits);
    if (now != was && std::ssize(jumps) < kMostDenseInstructions)
      jumps.push_back({visit, slot, met});
    (*entering)[slot] = now;
  }
}

ValueFlow::ValueFlow(const Code& code, Family kind, const Conventions& conventions, const Run& run)
    : family(kind) {
  code.requireRoomFor(std::ssize(code.variables), kMostValueEntries, "variable");
  const bool onIntervals = family == Family::Intervals;
  ValueProblem problem(code, family, conventions);
  facts = solveValues(code, problem, onIntervals, conventions.strategy(), run.trace(recording));
  domain = problem.domain;
  tracked = problem.tracked;
  if (!run.records) return;

  jumps = problem.jumps;
  const auto solvedBy = [&](flow::Strategy strategy) {
    ValueProblem again(code, family, conventions);
    return solveValues(code, again, onIntervals, strategy, {});
  };
  for (const flow::Strategy::Order order : kOrders)
    efforts.push_back({order, solvedBy({order, false, conventions.readsLastSweep}).sweeps,
                       onIntervals ? 0 : solvedBy({order, true}).visits});
}

}  // namespace spillway::analysis
