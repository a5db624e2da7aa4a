#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "core/base/text.h"
#include "core/teach/dependence/dependence.h"
#include "views/scenes/schedule/schedule.h"
#include "views/scenes/teach/exercise.h"

namespace spillway::scenes {
namespace {

Sentences working(const Showing& showing) {
  const pipeline::Unit& unit = showing.unit;
  const schedule::Record& record = unit.schedules.at(0);
  const schedule::RegionRecord& region = record.regions.at(0);
  const std::vector<teach::Dependence> edges = teach::dependences(unit);
  std::map<int, int> cycles;  // By line.
  Sentences sentences;
  int now = 0;
  for (const auto [node, cycle] : region.scheduled.at(0).entries) {
    if (region.ddg.nodes[node].isAnchor()) continue;
    while (++now < cycle)
      sentences.push_back(fmt::format("Cycle {}: nothing is ready, so stall.", now));
    const int line = record.instruction(region, node).span.line;
    cycles[line] = cycle;
    std::string reason = "which depends on no other";
    for (int ready = 0; const teach::Dependence& edge : edges) {
      if (edge.to != line || cycles[edge.from] + std::max(1, edge.delay) <= ready) continue;
      ready = cycles[edge.from] + std::max(1, edge.delay);
      reason = fmt::format("ready from cycle {} by its {} dependence on line {}", ready,
                           nameOf(edge.kind), edge.from);
    }
    sentences.push_back(fmt::format("Cycle {}: issue line {}, {}.", cycle, line, reason));
  }
  sentences.push_back(fmt::format(
      "It takes {}, and the written order {}. Where several lines were ready, the one with the "
      "longest path to the end went first.",
      counted(totalLength(region.scheduled), "cycle"), totalLength(region.written)));
  return sentences;
}

std::string distanceOf(const teach::Distance& distance) {
  return fmt::format("It takes {}; the scheduler's own order takes {}.",
                     counted(distance.cost, "cycle"), distance.best);
}

std::string explainReordering(const teach::Finding& finding) {
  if (!finding.names.empty())
    return fmt::format("{} does not end with the value that the program gives it",
                       finding.names[0]);
  return "this is the first that does what the program does not: it has been moved past something "
         "that it depends on, or that depends on it";
}

std::string outcomeOf(const play::Bill& yours, const play::Bill& own) {
  if (!yours.scheduled || !own.scheduled) return "";
  return fmt::format(" Your schedule takes {}; the scheduler's own takes {}.",
                     counted(*yours.scheduled, "cycle"), *own.scheduled);
}

}  // namespace

const Exercise kSchedulingExercise{
    .name = "Scheduling",
    .title = "List scheduling",
    .task =
        "Schedule this block. One line issues in a cycle. What it writes can be read 3 cycles "
        "later "
        "if it is a load or a store, 2 if it is a multiply, and else 1. A line that overwrites a "
        "variable or a cell need only issue after the earlier lines that read or write it. Cells "
        "at "
        "different offsets from p are different cells. In each cycle issue any line that is ready, "
        "and stall only if none is.",
    .form =
        "Write the lines in the order of issue, one a line, as in \"issue 3\". Stalls need not be "
        "written.",
    .item = "line that is issued when it should be",
    .working = working,
    .explain = explainReordering,
    .distance = distanceOf,
    .choices = {ChoiceKind::Issue},
    .choicePoint = scheduleChoicePoint,
    .outcome = outcomeOf,
    .views = {"graph", "chart"},
};

}  // namespace spillway::scenes
