#include "views/scenes/common/stage.h"

#include "core/pipeline/studies.h"
#include "views/scenes/common/words.h"

namespace spillway::scenes {

Headline tallied(std::span<const Step> steps, std::initializer_list<Tally> tallies,
                 std::string none) {
  Headline headline{std::move(none), static_cast<int>(steps.size()) - 1};
  std::vector<std::string> parts;
  for (const auto& [kinds, noun, verb] : tallies) {
    const auto isOne = [&](const Step& step) { return std::ranges::count(kinds, step.kind) > 0; };
    const auto count = std::ranges::count_if(steps, isOne);
    if (count == 0) continue;
    if (parts.empty())
      headline.step = static_cast<int>(std::ranges::find_if(steps, isOne) - steps.begin());
    parts.push_back(counted(count, noun).append(" ").append(verb));
  }
  if (!parts.empty()) headline.text = listed(parts) + ".";
  return headline;
}

bool isSwitchedOff(const Showing& showing, Stage stage) {
  if (!whyIdle(showing.unit, stage)) return false;
  const pipeline::Compilation& compilation = *showing.compilation;
  if (stage->group == StageInfo::Group::Analysing)
    return compilation.program() != nullptr && compilation.options.analysis != stage->name;
  if (stage->group == StageInfo::Group::Scheduling)
    return compilation.hasCode() && compilation.passes.scheduling == pipeline::Scheduling::None;
  return stage->group == StageInfo::Group::Optimising && compilation.program() != nullptr &&
         (!compilation.passes.optimises() || !compilation.options.reduce ||
          compilation.options.passes);
}

void askFor(Stage stage, pipeline::Options& options) {
  if (stage->group == StageInfo::Group::Analysing) pipeline::askForAnalysis(stage->name, options);
  if (stage->group == StageInfo::Group::Optimising && !options.level) options.level = 1;
  if (stage->group == StageInfo::Group::Scheduling) options.wantsSchedule = true;
}

bool isTooLarge(const pipeline::Unit& unit, Stage stage) {
  return stage->isTooLarge != nullptr && stage->isTooLarge(unit);
}

Idle whyIdle(const pipeline::Unit& unit, Stage stage) {
  const regalloc::History& history = unit.history;
  if (stage->group == StageInfo::Group::Analysing &&
      (!unit.report || unit.report->info->name != stage->name))
    return unit.lowered.blocks.empty()   ? "only textbook code, Bril and C can be analysed"
           : unit.whyNotAnalysed.empty() ? "it has not been asked for"
                                         : unit.whyNotAnalysed;
  if (isTooLarge(unit, stage)) return "it has too many steps to record";
  if (history.rounds.empty() && stage->group != StageInfo::Group::Scheduling &&
      stage->group != StageInfo::Group::Running)
    return "assembly has its registers already";
  if (!history.rounds.empty() && !history.original && !stage->takesGraphs)
    return "a bare graph has no code";
  return stage->whyIdle != nullptr ? stage->whyIdle(unit) : std::nullopt;
}

figure::StepMark markOf(Stage stage, std::string_view kind) {
  const auto mark = std::ranges::find(stage->marks, kind, &figure::StepMark::kind);
  return mark != stage->marks.end() ? *mark : figure::StepMark{kind};
}

Figure drawLegend(Stage stage, std::string_view view) {
  Legend legend;
  legend.node({.label = "a", .ringed = true}, "what this step is about");
  legend.node({.label = "a", .picked = true}, "what you have selected");
  if (stage->legend != nullptr) stage->legend(legend, view);
  return legend.figure;
}

}  // namespace spillway::scenes
