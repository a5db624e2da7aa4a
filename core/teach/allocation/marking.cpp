// Tells which form an allocation takes, and compiles the problem to suit.
#include "core/teach/allocation/marking.h"

#include "core/front/readers.h"

namespace spillway::teach {
namespace {

using enum ChoiceKind;
using Kind = Finding::Kind;
using Result = Tally::Result;

std::int64_t addedTo(const machine::Function& allocated) {
  const IdVector<BlockId, std::int64_t> weights = flow::blockWeights(flow::Graph(allocated));
  std::int64_t added = 0;
  for (const BlockId block : weights.ids())
    added += weights[block] *
             std::ranges::count_if(allocated.blocks[block].code, &machine::Instruction::isCopy);
  return added;
}

/// Whether they take a graph apart, and do not only say where each variable goes.
bool takesApart(const std::vector<Step>& steps) {
  return std::ranges::any_of(steps, [](const Step& step) { return step.kind < ChoiceKind::Spill; });
}

/// Registers called r1, r2 and so on are those of the textbook's machine.
bool isNumbered(std::string_view place) {
  return parseInteger(place.substr(place.starts_with('r') || place.starts_with('R'))).has_value();
}

pipeline::Options onTextbook(pipeline::Options options) {
  if (!options.target) options.target = pipeline::TargetName::Textbook;
  return options;
}

/// Pops what was pushed, and deals out so many registers in turn, if any.
Steps withSelects(Steps steps, const regalloc::Problem& problem, int registers, bool asPushed) {
  const int pushes = static_cast<int>(steps.size());
  for (int i = pushes - 1; i >= 0 && registers > 0; --i) {
    const regalloc::NodeId colour((asPushed ? i : pushes - 1 - i) % registers);
    steps.push_back({Select, {steps[i].names[0], problem.nodes[colour].name}});
  }
  return steps;
}

Tally markSteps(const Attempt& attempt, const pipeline::Unit& unit, const Steps& steps) {
  const std::unique_ptr<Judge> judge =
      allocationJudge(unit, attempt.rubric.holds(Rule::Order) ? Order::Book : Order::Free);
  const Outcome outcome = judge->play(steps, Reading::OnPaper);
  Tally tally = tallyOf(steps, outcome);
  if (tally.findings.empty()) {
    const pipeline::Unit played = attempt.replay(unit, outcome.script);
    Steps places;
    for (const auto& [name, place] : played.assignment)
      places.push_back({Select, {name, place.substr(0, place.find(':'))}});
    for (const std::string& name : played.spilled) places.push_back({Spill, {name}});
    tally.distance = distanceOf(unit, places, attempt.marking.options.stop);
  }

  const regalloc::Problem& problem = unit.history.rounds[0].problem;
  Steps pushes;
  for (regalloc::NodeId node(problem.k); node.index < problem.nodes.size(); ++node.index)
    pushes.push_back({Simplify, {problem.nodes[node].name}});
  for (const auto& dealing : {std::pair(0, true), {1, true}, {problem.k, true}, {problem.k, false}})
    compareWithOrder(tally, pushes, [&](const Steps& order) {
      const Steps guess = withSelects(order, problem, dealing.first, dealing.second);
      return tallyOf(guess, judge->play(guess, Reading::OnPaper));
    });
  return tally;
}

/// The marks for selecting, and none for the steps that a bare assignment leaves out.
Tally amongSteps(const pipeline::Unit& unit, Tally assignment) {
  // A merged node is selected once, so there may be fewer marks than variables.
  std::vector<Tally::Item> places = std::move(assignment.items);
  std::ranges::stable_sort(places, std::greater(), &Tally::Item::result);
  assignment.items.clear();
  auto place = places.begin();
  for (const Step& step : allocationJudge(unit)->play({}, Reading::OnPaper).missing)
    assignment.items.push_back(
        step.kind == Select && place != places.end() ? *place++ : itemOf(step, Result::Omitted));
  assignment.findings.insert(assignment.findings.begin(), {Kind::NoSteps});
  return assignment;
}

bool wantsSteps(const Attempt& attempt) {
  return attempt.rubric.asksForSteps && attempt.rubric.holds(Rule::Steps);
}
bool mindsSpills(const Attempt& attempt) {
  return attempt.marking.rubric && attempt.rubric.holds(Rule::Spills);
}

Tally assignment(const Attempt& attempt, const pipeline::Unit& unit,
                 const std::vector<Step>& places) {
  Tally tally = markAssignment(unit, places, mindsSpills(attempt), attempt.marking.options.stop);
  return wantsSteps(attempt) ? amongSteps(unit, std::move(tally)) : tally;
}

Tally allocsJson(const Attempt& attempt, const std::string& json, pipeline::Options options) {
  if (json.find("\"r1\"") != std::string::npos) options = onTextbook(options);
  Tally all{.form = Marks::Form::Assignment, .distance = Distance(), .blank = true};
  int guessed = 0;  // Items.
  for (const pipeline::Unit& unit : onTheProblem([&] { return attempt.compileAll(options); })) {
    if (unit.helper || (!options.function.empty() && unit.name != options.function)) continue;
    const std::vector<Step> places = readAssignmentJson(json, unit.name);
    const Tally one = onTheProblem([&] { return assignment(attempt, unit, places); });
    all.items.insert(all.items.end(), one.items.begin(), one.items.end());
    all.findings.insert(all.findings.end(), one.findings.begin(), one.findings.end());
    all.notes.insert(all.notes.end(), one.notes.begin(), one.notes.end());
    all.blank = all.blank && places.empty();
    guessed += one.guessed ? static_cast<int>(one.items.size()) : 0;
    if (!one.distance) all.distance.reset();
    if (!all.distance) continue;
    all.distance->cost += one.distance->cost;
    all.distance->best += one.distance->best;
    all.distance->moves += one.distance->moves;
    all.distance->bestMoves += one.distance->bestMoves;
    all.distance->proven = all.distance->proven && one.distance->proven;
  }
  all.blank = all.blank && !all.items.empty();
  all.guessed = guessed > std::ssize(all.items) / 2;
  return all;
}

Tally code(const Attempt& attempt, const ir::Program& rewritten) {
  pipeline::Options options = attempt.marking.options;
  options.target = pipeline::TargetName::Textbook;
  options.level = 0;
  const auto allocatedBy = [&](const char* allocator) {
    options.allocation = {{"allocator", allocator}};
    return attempt.compile(options);
  };
  const pipeline::Unit best = allocatedBy("optimal");
  const ir::Function* function = rewritten.find(best.name);
  if (function == nullptr) return {.form = Marks::Form::Code, .blank = true};
  // No allocator of the books is to be called wasteful.
  std::optional<std::int64_t> allowance;
  if (mindsSpills(attempt))
    allowance = std::max({addedTo(best.allocated), addedTo(allocatedBy("mlrisc").allocated),
                          addedTo(allocatedBy("chaitin").allocated)});
  Tally tally = markCode(best, *function, allowance);
  if (tally.distance) {
    tally.distance->best = addedTo(best.allocated);
    tally.distance->proven = best.proven.value_or(true);
  }
  return tally;
}

}  // namespace

bool suggestsAllocation(const Line& line, std::span<const Word> rest) {
  return (rest.size() > 1 && rest[1].sign == Sign::Equals) ||
         hasAny(line, {"simplify", "coalesce", "freeze", "spill", "select"});
}

Tally markAllocation(Attempt& attempt) {
  bool numbered = false;
  bool stepwise = false;
  for (const Line& line : attempt.lines)
    for (const Word& word : line) {
      numbered =
          numbered || (isNumbered(word.text) && (!word.number() || word.sign == Sign::Equals));
      stepwise = stepwise || word.is({"simplify", "coalesce", "freeze"});
    }
  const pipeline::Unit unit = attempt.compile(
      numbered && !stepwise ? onTextbook(attempt.asWritten()) : attempt.asWritten());
  const std::vector<Step> steps = readAllocation(attempt.lines, unit, attempt.margin);
  if (takesApart(steps) || (steps.empty() && wantsSteps(attempt)))
    return markSteps(attempt, unit, steps);
  return assignment(attempt, unit, steps);
}

// If a bare assignment is not quite JSON, it is read as any other text is.
std::optional<Tally> markIfJson(Attempt& attempt) {
  const std::size_t start = attempt.text.find('{');
  if (start == std::string_view::npos) return std::nullopt;
  const std::size_t next = attempt.text.find_first_not_of(" \t\r\n", start + 1);
  const std::size_t last = attempt.text.substr(0, start).find_last_not_of(" \t");
  if (next == std::string_view::npos || attempt.text[next] != '"' ||
      (last != std::string_view::npos && attempt.text[last] != '\n' && attempt.text[last] != '\r'))
    return std::nullopt;
  std::string json(attempt.text);
  std::replace_if(
      json.begin(), json.begin() + static_cast<std::ptrdiff_t>(start),
      [](char c) { return c != '\n' && c != '\r'; }, ' ');

  if (json.find("\"functions\"") == std::string::npos) {
    std::vector<Step> places;
    try {
      places = readAssignmentJson(json, "");
    } catch (const InputError&) {
      return std::nullopt;
    }
    const bool numbered = std::ranges::all_of(places, [](const Step& step) {
      return step.names[1] == kSpilled || isNumbered(step.names[1]);
    });
    return onTheProblem([&] {
      return assignment(
          attempt,
          attempt.compile(numbered ? onTextbook(attempt.asWritten()) : attempt.asWritten()),
          places);
    });
  }
  // What `alloc` printed is about the code as it had optimised it, unless it was told not to.
  Tally tally = allocsJson(attempt, json, attempt.asWritten());
  if (tally.findings.empty() || attempt.marking.options.level ||
      json.find("\"rounds\"") == std::string::npos)
    return tally;
  Tally optimised = allocsJson(attempt, json, attempt.marking.options);
  return optimised.findings.empty() ? optimised : tally;
}

std::optional<ir::Program> asCode(Attempt& attempt) {
  const auto* program = std::get_if<ir::Program>(&attempt.marking.input);
  if (program == nullptr) return std::nullopt;
  const int statements = statementsIn(attempt.lines, *program);
  if (statements == 0) return std::nullopt;
  try {
    return readRewritten(attempt.text, attempt.margin, [&](std::string_view text) {
      Notes notes;
      return attempt.marking.readCode ? attempt.marking.readCode(text)
                                      : front::readTextbook(text, notes);
    });
  } catch (const InputError&) {
    if (statements > 1) throw;
    attempt.margin = {};
    return std::nullopt;
  }
}

Tally markCode(Attempt& attempt, const ir::Program& rewritten) { return code(attempt, rewritten); }

}  // namespace spillway::teach
