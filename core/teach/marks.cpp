#include "core/teach/marks.h"

#include "core/teach/allocation/marking.h"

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

}  // namespace

Marks mark(const Marking& marking, std::string_view answer) {
  Attempt attempt{marking, marking.rubric.value_or(Rubric()), answer,
                  marking.topic.value_or(&kAllocation)};
  // An allocation may also be an allocator's JSON, or rewritten code.
  std::optional<Tally> tally = attempt.topic == &kAllocation ? markIfJson(attempt) : std::nullopt;
  if (!tally) {
    attempt.lines = linesOf(answer, wholeNamesOf(marking.input));
    attempt.topic = marking.topic.value_or(guessTopic(attempt.lines));
    if (attempt.topic == &kAllocation) tally = markIfCode(attempt);
  }
  if (!tally) tally = onTheProblem([&] { return attempt.topic->mark(attempt); });

  using enum Finding::Kind;
  const std::vector<Finding>& findings = tally->findings;
  if (!findings.empty() && (findings[0].kind == Differs || findings[0].kind == Reordered))
    return {.verdict = Marks::Verdict::Unverified, .form = tally->form, .findings = findings};
  Marks marks = marksOf(*tally, attempt.margin, attempt.rubric);
  marks.topic = attempt.topic;
  for (Finding& finding : marks.findings) finding.topic = attempt.topic;
  return marks;
}

}  // namespace spillway::teach
