#include "core/teach/marks.h"
#include "core/ir/printer.h"

#include "core/teach/allocation/marking.h"
#include "core/teach/scheduling/scheduling.h"

namespace spillway::teach {
namespace {

WholeNames wholeNamesOf(const pipeline::Input& input) {
  const auto* program = std::get_if<ir::Program>(&input);
  if (program == nullptr || program->convention != ir::Convention::C) return {};
  WholeNames names;
  for (const ir::Function& function : program->functions)
    for (const ir::Variable& variable : function.variables)
      if (variable.name.find_first_of("[-*&@") != std::string::npos) names.insert(variable.name);
  return names;
}

bool isUnverified(const Tally& tally) {
  return !tally.findings.empty() && (tally.findings[0].kind == Finding::Kind::Differs ||
                                     tally.findings[0].kind == Finding::Kind::Reordered);
}

/// An allocator would have taken the names of the program's variables away, and a scheduler would
/// have moved something. In ILOC those look like registers, so there it is K that tells.
bool looksScheduled(const Marking& marking, const ir::Program& answer) {
  const auto& program = std::get<ir::Program>(marking.input);
  const pipeline::Options& options = marking.options;
  if (options.machine || options.scheduling || !options.latencies.empty()) return true;
  if (options.k || answer.functions.empty() ||
      (!program.isIloc && !program.machine.registers.empty()))
    return false;
  const auto isKept = [&](const ir::Variable& variable) {
    return std::ranges::count(answer.functions[0].variables, variable.name, &ir::Variable::name) >
           0;
  };
  const ir::Function& given = program.functions[0];
  return program.isIloc ||
         (2 * std::ranges::count_if(given.variables, isKept) > given.variables.size() &&
          ir::print(given) != ir::print(answer.functions[0]));
}

// Homework on scheduling asks for the list scheduler's steps, so there code is read as those.
std::optional<Tally> markIfCode(Attempt& attempt) {
  const Marking& marking = attempt.marking;
  const bool mayBeSchedule =
      !marking.rubric && marking.topic.value_or(&kScheduling) == &kScheduling;
  if (attempt.topic != &kAllocation && !(mayBeSchedule && marking.topic)) return std::nullopt;
  const std::optional<ir::Program> code = asCode(attempt);
  if (!code) return std::nullopt;
  const auto asSchedule = [&] {
    return attempt.topic = &kScheduling, markReordered(attempt, *code);
  };
  if (attempt.topic != &kAllocation) return asSchedule();
  Tally tally = onTheProblem([&] { return markCode(attempt, *code); });
  if (tally.findings.empty() || !mayBeSchedule || !looksScheduled(marking, *code)) return tally;
  Tally other = asSchedule();
  if (other.findings.empty() || (isUnverified(tally) && !isUnverified(other))) return other;
  return attempt.topic = &kAllocation, tally;
}

}  // namespace

Marks mark(const Marking& marking, std::string_view answer) {
  Attempt attempt{marking, marking.rubric.value_or(Rubric()), answer,
                  marking.topic.value_or(&kAllocation)};
  // An allocation may also be an allocator's JSON, or rewritten code.
  std::optional<Tally> tally = attempt.topic == &kAllocation ? markIfJson(attempt) : std::nullopt;
  if (!tally) {
    attempt.lines = linesOf(answer, wholeNamesOf(marking.input));
    attempt.topic = marking.topic.value_or(guessTopic(attempt.lines));
    tally = markIfCode(attempt);
  }
  if (!tally) tally = onTheProblem([&] { return attempt.topic->mark(attempt); });

  if (isUnverified(*tally))
    return {
        .verdict = Marks::Verdict::Unverified, .form = tally->form, .findings = tally->findings};
  Marks marks = marksOf(*tally, attempt.margin, attempt.rubric);
  marks.topic = attempt.topic;
  for (Finding& finding : marks.findings) finding.topic = attempt.topic;
  return marks;
}

}  // namespace spillway::teach
