// The gen/kill problems, in words.
#include <fmt/ranges.h>

#include "views/scenes/analysis/flow_story.h"
#include "views/scenes/common/words.h"

namespace spillway::scenes::worked {
namespace {

using analysis::Bits;
using analysis::GenKill;

/// What it means that a fact holds, and what a statement does to make it so or not.
struct Terms {
  std::string_view analysis;
  const char* meaning;
  const char* holds;
  const char* fails;
  const char* gens;
  const char* kills;
};
constexpr auto kTerms = std::to_array<Terms>({
    {"reaching-definitions",
     "A definition reaches a point if some path from it gets there without another assignment to "
     "its variable.",
     "reaches", "does not reach", "makes it", "overwrites it"},
    {"live-variables",
     "A variable is live at a point if some path from there reads it before writing it.",
     "is live at", "is dead at", "reads it", "overwrites it"},
    {"available-expressions",
     "An expression is available at a point if every path there computes it, and then leaves its "
     "operands alone.",
     "is available at", "is not available at", "computes it", "spoils it"},
    {"very-busy-expressions",
     "An expression is very busy at a point if every path from there computes it before an operand "
     "changes.",
     "is very busy at", "is not very busy at", "computes it", "spoils it"},
    {"", nullptr, "holds at", "does not hold at", "generates it", "kills it"},
});

const Terms& termsOf(const Report& report) {
  return *std::ranges::find(kTerms.begin(), kTerms.end() - 1, report.info->name, &Terms::analysis);
}

Why whyOf(const Report& report, const GenKill& found, analysis::Point point,
          const std::string& item) {
  const Code& code = report.code;
  const Terms& terms = termsOf(report);
  const analysis::SetProblem& problem = found.solved.problem;
  const auto fact =
      std::ranges::find(found.facts, item, &GenKill::Fact::name) - found.facts.begin();
  if (fact == std::ssize(found.facts)) return {fmt::format("The code has no {}.", item)};
  const bool holds =
      (point.isOut ? found.solved.facts.out : found.solved.facts.in)[point.block][fact];
  Why why{fmt::format("{}{} {} the {} of {}: ",
                      found.rules.facts == analysis::FactKind::Definitions ? "Definition " : "",
                      item, holds ? terms.holds : terms.fails, point.isOut ? "end" : "start",
                      code.names[point.block]),
          whySo(code, found, static_cast<int>(fact), point)};
  const auto& [deciders, hasBoundary, path] = why.reason;
  Strings causes = mapped(deciders, [&](Place at) {
    return fmt::format("{} (“{}”) {}", code.numberOf(code[at]), code.spell(code[at]),
                       holds ? terms.gens : terms.kills);
  });
  if (hasBoundary) {
    const bool isNearest =
        deciders.empty() || deciders[0].block != (problem.isForward() ? path.front() : path.back());
    causes.insert(isNearest ? causes.begin() : causes.end(),
                  fmt::format("it is {}so at the {}", holds ? "" : "not ",
                              problem.isForward() ? "entry" : "exit"));
  }
  const std::string along = path.size() > 1 ? " along " + pathInWords(code, path) : "";
  if (causes.empty())
    why.text += fmt::format("no path has anything that {}.", holds ? terms.kills : terms.gens);
  else if (holds != problem.isMust || causes.size() == 1)  // One path is enough to tell.
    why.text += fmt::format(
        "{}{}{}.", holds == problem.isMust && path.size() > 1 ? "on every path, " : "", causes[0],
        along.empty() ? ""
                      : fmt::format(", and nothing {}{}", holds ? terms.kills : terms.gens, along));
  else
    why.text += fmt::format(
        "on every path, {}.",
        fmt::to_string(
            fmt::join(std::span(causes).first(std::min<std::size_t>(3, causes.size())), ", or ")) +
            (causes.size() > 3 ? ", or the like" : ""));
  return why;
}

void tellEffects(Worksheet& sheet, const GenKill& found) {
  const Code& code = sheet.code;
  const analysis::SetProblem& problem = found.solved.problem;
  for (const BlockId block : code.names.ids()) {
    const Strings gen = teach::itemsOf(found, problem.effects[block].gen);
    const Strings kill = teach::itemsOf(found, problem.effects[block].kill);
    Beat& beat =
        sheet.add("effect", block,
                  fmt::format("The statements of {0} kill {3}. Taken {1}, what they generate and "
                              "do not then kill is {2}. Those are kill[{0}] and gen[{0}].",
                              code.names[block], problem.isForward() ? "downwards" : "upwards",
                              gen.empty() ? "nothing" : inBraces(gen),
                              kill.empty() ? "nothing" : inBraces(kill)));
    beat.entries = {{block.index, Gen, gen}, {block.index, Kill, kill}};
    if (block.index > 0)
      beat.ask = Ask{fmt::format("What is gen[{}]?", code.names[block]), gen,
                     fmt::format("Go {} through the block. Each statement takes away what it "
                                 "kills, and adds what it generates.",
                                 problem.isForward() ? "down" : "up"),
                     fmt::format("A statement generates a fact if it {}, and kills one if it {}.",
                                 termsOf(sheet.report).gens, termsOf(sheet.report).kills),
                     "gen"};
  }
}

/// All the sets if they are few, and else those that occur.
void drawLattice(Worksheet& sheet, const GenKill& found, int step) {
  const analysis::SetProblem& problem = found.solved.problem;
  std::vector<Bits> values = {problem.top()};
  const auto indexOf = [&](const Bits& value) {
    if (std::ranges::count(values, value) == 0) values.push_back(value);
    return static_cast<int>(std::ranges::find(values, value) - values.begin());
  };
  indexOf(~problem.top());
  for (unsigned long set = 0; found.facts.size() <= 3 && set < 1U << found.facts.size(); ++set)
    indexOf(Bits(found.facts.size(), set));
  std::vector<Move> moves;
  for (const auto& event : found.solved.recording.events) {
    if (const auto* visit = std::get_if<flow::Visited<Bits>>(&event))
      moves.push_back({step, visit->block, indexOf(visit->leaving)});
    ++step;
  }
  addLattice(
      sheet, "",
      mapped(values, [&](const Bits& set) { return inBraces(teach::itemsOf(found, set)); }),
      [&](int upper, int lower) {
        return problem.isMust ? values[lower].is_subset_of(values[upper])
                              : values[upper].is_subset_of(values[lower]);
      },
      moves);
}

}  // namespace

void tell(Worksheet& sheet, const GenKill& found) {
  const analysis::SetProblem& problem = found.solved.problem;
  const Terms& terms = termsOf(sheet.report);
  const auto setOf = [&](const Bits& set) { return inBraces(teach::itemsOf(found, set)); };
  const FlowWords words{
      problem.isForward(),
      problem.isMust ? "∩" : "∪",
      problem.isMust ? "all facts" : "∅",
      problem.isMust ? "∅" : "all facts",
      false,
      [&](BlockId block) {
        const auto& [gen, kill] = problem.effects[block];
        return gen.none() && kill.none() ? "The block changes nothing, so"
               : kill.none()             ? fmt::format("Add {}:", setOf(gen))
               : gen.none()              ? fmt::format("Take away {}:", setOf(kill))
                            : fmt::format("Take away {}, and add {}:", setOf(kill), setOf(gen));
      }};
  beginFlow(sheet, words, fmt::format("gen ∪ ({}[b] − kill)", problem.isForward() ? "in" : "out"));
  sheet.columns.insert(sheet.columns.end(), {{"gen"}, {"kill"}});
  sheet.universe = mapped(found.facts, &GenKill::Fact::name);
  sheet.efforts = found.efforts;
  sheet.why = [&report = sheet.report, &found](int row, int column, const std::string& item) {
    return column > Out ? Why() : whyOf(report, found, {BlockId(row), column == Out}, item);
  };
  sheet.outlines.push_back(
      mapped(found.rules.rules, [](const auto& rule) { return figure::shortened(rule.text, 38); }));
  const char* const kind =
      std::array{"variables", "definitions", "expressions"}.at(static_cast<int>(found.rules.facts));
  sheet
      .add(
          "start",
          fmt::format("{} The facts are the {} {}. They flow {}, and where paths meet take the {}.",
                      terms.meaning != nullptr ? terms.meaning : found.rules.name + ".", kind,
                      inBraces(sheet.universe), problem.isForward() ? "forwards" : "backwards",
                      problem.isMust ? "intersection" : "union"),
          "Gen and kill")
      .outline = 1;
  tellEffects(sheet, found);

  const int firstVisit = sheet.latest() + 2;
  tellVisits(sheet, words, mapped(found.solved.recording.events, [&](const auto& event) {
               const auto* visit = std::get_if<flow::Visited<Bits>>(&event);
               if (visit == nullptr)
                 return Visit{.changed = std::get<flow::IterationEnded>(event).changed};
               return Visit{
                   visit->block,
                   visit->changed,
                   teach::itemsOf(found, visit->entering),
                   teach::itemsOf(found, visit->leaving),
                   visit->worklist,
                   problem.isCutOff(visit->block)
                       ? "But the loop has no way out, so nothing is sure to follow: take ∅."
                       : ""};
             }));
  for (Beat& beat : std::span(sheet.beats).subspan(firstVisit - 1)) beat.outline = 0;
  drawLattice(sheet, found, firstVisit);
}

}  // namespace spillway::scenes::worked
