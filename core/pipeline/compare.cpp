#include "core/pipeline/compare.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "core/flow/order.h"
#include "core/pipeline/run.h"
#include "core/regalloc/rivals/events.h"

namespace spillway::pipeline {
namespace {

using regalloc::Cost;
using regalloc::NodeId;
using regalloc::Round;
using regalloc::rivals::Colouring;
using regalloc::rivals::Score;

Colouring colouringOf(const Round& round) {
  return regalloc::rivals::colouringOf(round.problem, round.colouring.events);
}

Cost estimateOf(const Unit& unit) {
  if (unit.allocated.blocks.empty()) {
    const Round& round = unit.history.rounds.front();
    if (round.colouring.overflowed())
      throw InputError({}, fmt::format("{} has too many steps to be compared", unit.name));
    const Score score = regalloc::rivals::scoreOf(round.problem, colouringOf(round));
    return score.spills + score.moves;
  }
  const IdVector<BlockId, Cost> weights = flow::blockWeights(unit.allocated);
  Cost total = 0;
  for (const BlockId block : weights.ids()) {
    for (const machine::Instruction& instruction : unit.allocated.blocks[block].code) {
      const Cost slots = std::ranges::count_if(instruction.defs, &machine::Operand::isSlot) +
                         std::ranges::count_if(instruction.uses, &machine::Operand::isSlot);
      total += weights[block] * (slots == 0 && instruction.isCopy() ? 1 : slots);
    }
  }
  return total;
}

Standing enter(const Contest& contest, const Entrant& entrant, bool record) {
  Standing standing{entrant};
  Options options = contest.optionsOf(entrant);
  options.record = record || std::holds_alternative<Graphs>(contest.input);
  options.measureSavings = false;
  try {
    standing.compilation = std::make_shared<const Compilation>(compile(contest.input, options));
    for (const Unit& unit : standing.compilation->units) {
      if (!options.function.empty() && unit.name != options.function) continue;
      standing.rounds = std::max(standing.rounds, unit.rounds);
      standing.spills += unit.spills;
      standing.moves += unit.moves;
      standing.movesLeft += unit.movesRemaining;
      standing.estimate += estimateOf(unit);
      if (unit.proven) standing.proven = standing.proven.value_or(true) && *unit.proven;
    }
  } catch (const InputError& error) {
    return {entrant, error.diagnostic()};
  }
  return standing;
}

/// Runs programs on the simulator, each distinct one once.
class Runner {
 public:
  Runner(const Contest& contest, std::vector<std::string> arguments)
      : contest_(contest), arguments_(std::move(arguments)) {}

  /// Throws `InputError` if the program cannot be run or does not end, and `UsageError` for
  /// arguments that do not fit.
  RunStats run(const Compilation& compilation) {
    if (const auto known = known_.find(compilation.assembly); known != known_.end())
      return known->second;
    const auto discard = [](std::string_view) {};
    Notes notes;
    const RunResult result =
        pipeline::run(compilation, Engine::Simulator, arguments_,
                      {discard, discard, contest_.options.stop, contest_.instructionLimit}, notes);
    if (result.fault) throw InputError(result.fault->span, result.fault->message);
    return known_[compilation.assembly] = result.stats;
  }

 private:
  const Contest& contest_;
  std::vector<std::string> arguments_;
  std::map<std::string, RunStats> known_;
};

void execute(const Contest& contest, Comparison& comparison) {
  const auto* program = std::get_if<ir::Program>(&contest.input);
  comparison.arguments = contest.arguments.value_or(
      program != nullptr ? program->suggestedArguments : std::vector<std::string>());
  Runner runner(contest, comparison.arguments);
  try {
    for (Standing& standing : comparison.standings)
      if (!standing.failure) standing.executed = runner.run(*standing.compilation);
  } catch (const InputError& error) {
    comparison.whyNotRun = error.what();
  } catch (const UsageError& error) {
    if (contest.arguments) throw;
    comparison.whyNotRun = error.what();
  }
  if (!comparison.whyNotRun.empty())
    for (Standing& standing : comparison.standings) standing.executed.reset();
}

/// One round's answer, carried over to another's problem by the registers that the nodes stand for.
Colouring carried(const Round& from, const regalloc::Problem& to) {
  std::map<machine::Reg, NodeId> places;
  Colouring result;
  for (const NodeId node : to.nodes.ids()) places[to.nodes[node].reg] = result.add(node);
  const auto placeOf = [&](NodeId node) {
    const auto found = node.valid() ? places.find(from.problem.nodes[node].reg) : places.end();
    return found == places.end() ? NodeId() : found->second;
  };
  const Colouring given = colouringOf(from);
  for (const NodeId node : given.ids())
    if (placeOf(node).valid()) result[placeOf(node)] = placeOf(given[node]);
  return result;
}

/// Later rounds colour different graphs, so only first rounds can be held against the optimum.
std::optional<Score> scoreAgainst(const Compilation& run, const Compilation& optimal) {
  Score total;
  for (std::size_t i = 0; i < run.units.size(); ++i) {
    const std::vector<Round>& rounds = run.units[i].history.rounds;
    for (const Round& best : optimal.units[i].history.rounds) {
      const auto own = std::ranges::find(rounds, best.cls, &Round::cls);
      if (best.number > 1 || own == rounds.end()) continue;
      if (own->colouring.overflowed() || best.colouring.overflowed()) return std::nullopt;
      total += regalloc::rivals::scoreOf(best.problem, carried(*own, best.problem));
    }
  }
  return total;
}

bool areFirstRoundsProven(const Compilation& optimal) {
  using regalloc::rivals::Solved;
  for (const Unit& unit : optimal.units)
    for (const Round& round : unit.history.rounds)
      for (const regalloc::Event& event : round.colouring.events)
        if (const auto* solved = regalloc::rivals::eventIn<Solved>(event);
            solved != nullptr && round.number == 1 && solved->outcome != Solved::Outcome::Proven)
          return false;
  return true;
}

void holdAgainstOptimum(const Contest& contest, Comparison& comparison) {
  const Entrant optimal = readEntrant("optimal");
  const auto entered = std::ranges::find_if(comparison.standings, [&](const Standing& standing) {
    return standing.entrant.allocation.at("allocator") == optimal.name;
  });
  const Standing best =
      entered != comparison.standings.end() ? *entered : enter(contest, optimal, true);
  if (best.failure) return;
  comparison.optimum = scoreAgainst(*best.compilation, *best.compilation);
  comparison.proven = comparison.optimum && areFirstRoundsProven(*best.compilation);
  for (Standing& standing : comparison.standings)
    if (!standing.failure) standing.score = scoreAgainst(*standing.compilation, *best.compilation);
}

void checkContest(const Contest& contest) {
  if (std::holds_alternative<AssemblyFile>(contest.input))
    throw InputError({}, "assembly has its registers already, so there is nothing to compare");
  if (contest.entrants.empty() || std::ssize(contest.entrants) > kMostEntrants)
    throw UsageError(fmt::format("a comparison takes from 1 to {} runs", kMostEntrants));
  for (const auto& [name, value] : contest.options.allocation) {
    const auto takesIt = [&](const Entrant& entrant) {
      return settingsOf(entrant, {{name, value}}).contains(name);
    };
    if (!takesIt(readEntrant("optimal")) && std::ranges::none_of(contest.entrants, takesIt))
      throw UsageError(fmt::format("none of the allocators compared has the setting {}", name));
  }
}

std::pair<int, int> rangeOf(const Contest& contest, const Comparison& comparison) {
  // Few programs spill with all of a real machine's registers, so the interest is far below that.
  if (comparison.target != TargetName::Textbook && !contest.options.k) return {3, 12};
  return {std::max(1, comparison.k - 5), std::min(comparison.k + 4, limits::kRegisters)};
}

}  // namespace

Options Contest::optionsOf(const Entrant& entrant) const {
  Options own = options;
  own.allocation = settingsOf(entrant, options.allocation);
  own.choices = entrant.choices;
  return own;
}

Comparison compare(const Contest& contest) {
  checkContest(contest);
  Comparison comparison{.target = targetFor(contest.input, contest.options)};
  for (const Entrant& entrant : contest.entrants)
    comparison.standings.push_back(enter(contest, entrant, true));

  const auto good =
      std::ranges::find_if(comparison.standings, [](const Standing& one) { return !one.failure; });
  if (good == comparison.standings.end()) {
    const Diagnostic& failure = *comparison.standings.front().failure;
    throw InputError(failure.span, failure.message);
  }
  for (const Unit& unit : good->compilation->units) comparison.k = std::max(comparison.k, unit.k);
  execute(contest, comparison);
  holdAgainstOptimum(contest, comparison);
  return comparison;
}

Sweep sweep(const Contest& contest, const Comparison& comparison, const SweepRequest& request) {
  const bool canRun = comparison.whyNotRun.empty();
  Sweep result{request.measure.value_or(canRun ? Measure::Overhead : Measure::Estimate)};
  const bool runs = result.measure == Measure::Overhead || result.measure == Measure::Cycles;
  if (runs && !canRun) throw InputError({}, "this cost needs a run, but " + comparison.whyNotRun);
  const auto [first, last] = result.range = request.range.value_or(rangeOf(contest, comparison));
  if (first < 1 || last < first || last > limits::kRegisters || last - first >= kMostPlottedKs)
    throw UsageError(fmt::format("a plot takes up to {} values of K, rising, from 1 to {}",
                                 kMostPlottedKs, limits::kRegisters));

  Contest varied = contest;
  varied.options.allocation.emplace("solver-time", "1");  // For each K.
  Runner runner(contest, comparison.arguments);
  const auto costOf = [&](const Standing& standing) -> std::int64_t {
    if (!runs) return result.measure == Measure::Spills ? standing.spills : standing.estimate;
    const RunStats stats = runner.run(*standing.compilation);
    return result.measure == Measure::Cycles ? stats.cycles : overheadOf(stats);
  };
  for (const Entrant& entrant : contest.entrants) {
    Sweep::Series& series = result.series.emplace_back(Sweep::Series{entrant.name});
    for (int k = first; k <= last; ++k) {
      varied.options.k = k;
      try {
        const Standing standing = enter(varied, entrant, false);
        if (!standing.failure)
          series.points.push_back({k, costOf(standing), !standing.proven.value_or(true)});
      } catch (const InputError&) {
        continue;  // With this K it runs past the limit.
      } catch (const UsageError&) {
        continue;  // The target has no such K.
      }
    }
  }
  if (std::ranges::all_of(result.series, [](const auto& series) { return series.points.empty(); }))
    throw InputError({}, fmt::format("no run succeeds with any K from {} to {}", first, last));
  return result;
}

}  // namespace spillway::pipeline
