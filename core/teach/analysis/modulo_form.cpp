// The form on modulo scheduling, which is about the first loop. Any times are right that meet every
// edge and the table, at an interval no longer than the key's. They are judged here, and not by the
// scheduler.
#include "core/teach/analysis/study_forms.h"

namespace spillway::teach {
namespace {

using Times = std::vector<std::optional<int>>;

/// Beside the times that have been accepted.
bool fits(const schedule::LoopGraph& graph, const MachineModel& model, bool hasBranch, int ii,
          const Times& times, int operation) {
  for (const auto& [from, to, delay, distance, var] : graph.edges)
    if (const std::optional<int> a = times[from], b = times[to];
        a && b && *b < *a + delay - ii * distance)
      return false;
  const int row = times[operation].value_or(0) % ii;
  std::vector<Work> work(hasBranch && row == ii - 1 ? 1 : 0, Work::Branch);
  for (int i = 0; i < graph.size(); ++i)
    if (const std::optional<int> time = times[i]; time && *time % ii == row)
      work.push_back(graph.work[i]);
  const int unit = model[graph.work[operation]].unit;
  return std::ssize(work) <= model.width &&
         (unit < 0 ||
          std::ranges::count(
              work, unit, [&](Work each) { return model[each].unit; }) <= model.units[unit].count);
}

}  // namespace

Form formOn(const analysis::Code& code, const pipeline::ModuloStudy& study) {
  if (study.pipelining.loops.empty()) return {};
  const schedule::PipelinedLoop& loop = study.pipelining.loops[0];
  const schedule::ModuloSchedule& own = loop.schedule;
  const Strings numbers = mapped(loop.graph.operations, [&](const ir::Instruction& in) {
    return std::to_string(code.numberOf(in));
  });
  Form form{.parts = {{"resmii", {"res mii", "res_mii"}, numberIn(), false},
                      {"recmii", {"rec mii", "rec_mii"}, numberIn(), false},
                      {"ii", {"interval"}, numberIn(), false},
                      {"time", {"t", "cycle"}, numberIn()},
                      {"stages", {}, numberIn(), false}},
            .subjects = Phrases(numbers)};
  form.blanksFor = [&, numbers](const Form::Answer& answer) {
    std::vector<Form::Blank> blanks = {{{"resmii", ""}, asItems(own.resMii)},
                                       {{"recmii", ""}, asItems(own.recMii)}};
    if (!own.ii || Names(numbers.begin(), numbers.end()).size() < numbers.size()) return blanks;
    const std::optional<int> interval = numberOf(givenIn(answer, {"ii", ""}));
    const int ii =
        std::clamp(interval.value_or(*own.ii), std::max(own.resMii, own.recMii), *own.ii);
    Times times(numbers.size());
    blanks.push_back({{"ii", ""}, asItems(ii)});
    for (int i = 0; i < loop.graph.size(); ++i) {
      const std::optional<int> given = numberOf(givenIn(answer, {"time", numbers[i]}));
      times[i] = given;
      // Without an interval other times than the key's cannot be judged.
      if (given.value_or(-1) < 0 || (!interval && given != own.times[i]) ||
          !fits(loop.graph, study.model, study.branchTakesSlot, ii, times, i))
        times[i].reset();
      blanks.push_back({{"time", numbers[i]},
                        times[i] ? asItems(given.value_or(0))
                        : given  ? Strings{"another"}
                                 : asItems(own.times[i]),
                        loop.graph.operations[i].span.line});
    }
    const bool isWhole = std::ranges::count(times, std::optional<int>()) == 0;
    if (!isWhole) blanks[2].truth = asItems(*own.ii);
    blanks.push_back(
        {{"stages", ""},
         asItems(isWhole ? std::ranges::max(times).value_or(0) / ii + 1 : own.stages())});
    return blanks;
  };
  form.blanks = form.blanksFor({});
  return form;
}

}  // namespace spillway::teach
