// Constants, signs and intervals, in words.
#include <fmt/format.h>

#include "views/scenes/analysis/flow_story.h"
#include "views/scenes/common/words.h"

namespace spillway::scenes::worked {
namespace {

using analysis::Family;
using analysis::State;
using analysis::Value;
using analysis::ValueFlow;

Why whyOf(const Code& code, const ValueFlow& found, analysis::Point point,
          const std::string& item) {
  const std::string name = item.substr(0, item.find(" = "));
  const auto var =
      std::ranges::find(found.tracked, name, [&](ir::VarId each) { return code.nameOf(each); });
  const State& state = (point.isOut ? found.facts.out : found.facts.in)[point.block];
  const std::string where =
      fmt::format("the {} of {}", point.isOut ? "end" : "start", code.names[point.block]);
  if (!state)
    return {
        fmt::format("Nothing reaches {}: on every way there is a test that cannot hold.", where)};
  if (var == found.tracked.end()) return {fmt::format("The code has no {}.", name)};
  const ir::Variable& variable = code.function.variables[*var];
  const auto spelled = [&](const State& at) {
    return found.domain->spell(at.value()[var - found.tracked.begin()], variable);
  };

  Why why{{}, whySo(code, found, *var, point)};
  Strings causes = mapped(why.reason.deciders, [&](Place at) {
    return fmt::format("{} (“{}”){}", code.numberOf(code[at]), code.spell(code[at]),
                       why.reason.deciders.size() + why.reason.hasBoundary > 1
                           ? " as " + spelled(found.facts.out[at.block])
                           : "");
  });
  if (why.reason.hasBoundary) causes.emplace_back("the entry");
  why.text =
      fmt::format("At {}, {} is {}. It comes from {}{}{}.", where, name,
                  spelled(state) == "varies" ? "no constant" : spelled(state), listed(causes, 3),
                  causes.size() == 1 && why.reason.path.size() > 1
                      ? ", along " + pathInWords(code, why.reason.path)
                      : "",
                  found.family == Family::Intervals
                      ? "; tests and widening on the way may have moved its bounds"
                      : "");
  return why;
}

std::string jumpsInWords(const Code& code, const ValueFlow& found, int visit, const State& entering,
                         bool narrows) {
  Strings parts;
  for (const auto& [when, slot, met] : found.jumps) {
    const ir::Variable& variable = code.function.variables[found.tracked[slot]];
    if (when != visit || variable.temporary) continue;
    const std::string now = found.domain->spell(entering.value()[slot], variable);
    parts.push_back(narrows ? fmt::format("{} is narrowed to {}", variable.name, now)
                            : fmt::format("{} has grown to {}, and is widened to {}", variable.name,
                                          found.domain->spell(met, variable), now));
  }
  return parts.empty() ? "" : fmt::format("Here {}.", listed(parts, 2));
}

void drawLattices(Worksheet& sheet, const ValueFlow& found, int firstStep) {
  constexpr std::size_t kMostLattices = 30;
  const analysis::Domain& domain = *found.domain;
  for (std::size_t slot = 0; slot < found.tracked.size() && sheet.drawings.size() < kMostLattices;
       ++slot) {
    const ir::Variable& variable = sheet.code.function.variables[found.tracked[slot]];
    if (variable.temporary) continue;
    std::vector<Value> values = {domain.undefined(), domain.unknown(variable)};
    const auto indexOf = [&](const Value& value) {
      if (std::ranges::count(values, value) == 0) values.push_back(value);
      return static_cast<int>(std::ranges::find(values, value) - values.begin());
    };
    for (const Word a : {-1, 0, 1})
      for (const Word b : {-1, 0, 1})
        if (found.family == Family::Signs)
          indexOf(domain.meet(domain.literal(a), domain.literal(b)));
    std::vector<Move> moves;
    for (int step = firstStep; const auto& event : found.recording.events) {
      if (const auto* visit = std::get_if<flow::Visited<State>>(&event))
        moves.push_back(
            {step, visit->block, visit->leaving ? indexOf((*visit->leaving)[slot]) : 0});
      ++step;
    }
    Strings names =
        mapped(values, [&](const Value& value) { return domain.spell(value, variable); });
    names[0] = sheet.report.conventions.undefinedInputs ? "undefined" : "unreached";
    addLattice(
        sheet, variable.name, names,
        [&](int upper, int lower) {
          return domain.meet(values[upper], values[lower]) == values[lower];
        },
        moves);
  }
}

}  // namespace

void tell(Worksheet& sheet, const ValueFlow& found) {
  const Code& code = sheet.code;
  const bool onIntervals = found.family == Family::Intervals;
  const FlowWords words{true,        sheet.report.conventions.joins ? "⊔" : "⊓",
                        "unreached", "nothing known",
                        onIntervals, [](BlockId) { return "Through the block,"; }};
  beginFlow(sheet, words, "in[b] through its statements");
  for (Column& column : sheet.columns) column.none = "nothing known";
  for (const ir::VarId var : found.tracked)
    if (!code.function.variables[var].temporary) sheet.universe.push_back(code.nameOf(var));
  sheet.efforts = found.efforts;
  sheet.why = [&code, &found](int row, int column, const std::string& item) {
    return whyOf(code, found, {BlockId(row), column == Out}, item);
  };
  const char* const wraps =
      sheet.report.conventions.unbounded
          ? ""
          : " Integers wrap, so a result that could overflow may be anything.";
  sheet.add("start",
            onIntervals ? fmt::format("Each variable gets the least and the largest value that it "
                                      "may have. Where paths meet, the interval covers both.{}",
                                      wraps)
            : found.family == Family::Signs
                ? fmt::format("Each variable gets the signs that it may have: -, 0 or +. Where "
                              "paths meet, it may have those of either.{}",
                              wraps)
                : "A variable is constant at a point if every path there gives it the same "
                  "literal. Where two literals meet, it varies. "
                  "One of which nothing is known is left out.",
            "Start");

  int count = 0;
  bool narrows = false;
  IdVector<BlockId, State> known(code.graph.size());
  std::vector<Strings> changed;  // The variables, at each event.
  const std::vector<Visit> visits = mapped(found.recording.events, [&](const auto& event) {
    Strings& names = changed.emplace_back();
    const auto* visit = std::get_if<flow::Visited<State>>(&event);
    if (visit == nullptr) narrows = narrows || !std::get<flow::IterationEnded>(event).changed;
    if (visit == nullptr) return Visit{.changed = std::get<flow::IterationEnded>(event).changed};
    const State old = std::exchange(known[visit->block], visit->leaving);
    for (std::size_t slot = 0; visit->leaving && slot < found.tracked.size(); ++slot)
      if ((old ? old : visit->entering).value()[slot] != (*visit->leaving)[slot])
        names.push_back(code.nameOf(found.tracked[slot]));
    return Visit{visit->block,
                 visit->changed,
                 teach::itemsOf(code, found, visit->entering),
                 teach::itemsOf(code, found, visit->leaving),
                 visit->worklist,
                 jumpsInWords(code, found, count++, visit->entering, narrows)};
  });
  tellVisits(sheet, words, visits);
  for (std::size_t i = 0; i < changed.size(); ++i)
    std::ranges::copy(changed[i], std::back_inserter(sheet.beats[i + 2].step.nodes));
  drawLattices(sheet, found, 2);
}

}  // namespace spillway::scenes::worked
