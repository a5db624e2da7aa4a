// The last few instructions against the cycles: where each issued, how long its result takes, and
// the stalls before it. The clock is the scheduler's machine model, so their charts agree.
#include <fmt/format.h>

#include "views/scenes/machine/figures.h"
#include "views/scenes/machine/sheet.h"

namespace spillway::scenes::running {

Figure drawPipeline(const Moment& moment, const DrawOptions& options) {
  constexpr int kText = 18;
  Sheet sheet(options, kText + 10, kText + 40);
  const int room = sheet.columns() - kText;
  std::span<const Issue> issues = moment.issues;
  if (issues.empty()) {
    sheet.note("Each instruction will get a row here, with its stalls.");
    return std::move(sheet).finish();
  }
  const auto startOf = [](const Issue& issue) { return issue.cycle - issue.stalls; };
  while (issues.size() > 1 && issues.back().cycle + 2 - startOf(issues[0]) > room)
    issues = issues.subspan(1);
  const Cycle first = std::max(startOf(issues[0]), issues.back().cycle + 2 - room);

  sheet.heading("cycles", fmt::format("{} to {}", first, issues.back().cycle));
  figure::Grid data{{"instruction", "stalls", "issues", "complete"}};
  for (const Issue& issue : issues) {
    const bool isLast = &issue == &issues.back();
    sheet.row(isLast ? Ink::Highlight : Ink::None, subjectOf(Part::Line, issue.line->number));
    if (isLast) sheet.focus();
    sheet.left(0, figure::shortened(issue.line->text, kText - 1)).bold = isLast;
    for (Cycle cycle = std::max(first, startOf(issue));
         cycle < std::min(issue.cycle + issue.latency, first + room); ++cycle) {
      const auto column = static_cast<double>(kText + cycle - first);
      if (cycle < issue.cycle)
        sheet.left(column, "–", Ink::Warn).bold = true;
      else
        sheet.figure().tiles.push_back({sheet.box(column, column + 1).grown(-1),
                                        cycle == issue.cycle ? Ink::Accent : Ink::Faint});
    }
    data.rows.push_back({issue.line->text, std::to_string(issue.stalls),
                         std::to_string(issue.cycle),
                         std::to_string(issue.cycle + issue.latency - 1)});
  }
  const Cycle stalls = issues.back().stalls;
  sheet.note(stalls > 0 ? fmt::format("It stalled for {}.", counted(stalls, "cycle"))
                        : "It did not stall.",
             stalls > 0 ? Ink::Warn : Ink::Muted);
  return std::move(sheet).finish(std::move(data));
}

}  // namespace spillway::scenes::running
