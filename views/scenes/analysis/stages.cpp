// The rows of the analyses' stages, with the words of their sheets.
#include "views/scenes/stages.h"

#include <list>

#include "views/scenes/analysis/analysis.h"

namespace spillway::scenes {
namespace {

void legendOfWorksheets(Legend& legend, std::string_view) {
  legend.node({.square = true, .ink = Ink::Accent, .lineWidth = 3}, "the block that is visited");
  legend.node({.square = true, .ink = Ink::Good, .lineWidth = 3}, "a block that has a part in it");
  legend.node({.square = true, .ink = Ink::Muted, .dashed = true}, "added, or not reached yet");
  legend.line({.ink = Ink::Accent, .width = 3.5, .arrow = true}, "the step's edge, or why's path");
  legend.line({.ink = Ink::Warn, .arrow = true}, "irreducible; or only Steensgaard's");
}

constexpr std::string_view kSetsTask =
    "Give gen and kill for each block, and then what holds into it and out of it once nothing "
    "changes any more. Give the number of sweeps too, or with a worklist the visits in order.";

std::list<Exercise>& exercises() {
  static std::list<Exercise> all;
  return all;
}

}  // namespace

StageInfo worked::stageOn(std::string_view name, std::string_view title, std::string_view purpose,
                          std::string_view task, std::string_view form, bool hasBlanks) {
  std::vector<figure::StepMark> marks = {{"start", Ink::Text, 4}, {"sweep", Ink::Text, 3},
                                         {"done", Ink::Good, 4},  {"stray", Ink::Warn, 3},
                                         {"tree", Ink::Text, 3},  {"store", Ink::Warn, 2},
                                         {"evict", Ink::Warn, 3}, {"varies", Ink::Warn, 2}};
  for (const char* kind : {"change", "leader", "idom", "back", "reuse", "constant", "insert",
                           "join", "rewrite", "bound", "gap"})
    marks.push_back({kind, Ink::Accent, 3});
  return {
      .name = name,
      .title = title,
      .group = StageInfo::Group::Analysing,
      .marks = std::move(marks),
      .isTooLarge =
          [](const pipeline::Unit& unit) { return unit.report && !unit.report->isRecorded; },
      .prepare = [](Showing& showing,
                    const std::stop_token&) { showing.layouts.set(worked::laidOutIn(showing)); },
      .makeScene = worked::sceneOf,
      .legend = legendOfWorksheets,
      .exercise = &exercises().emplace_back(worked::exerciseOf(name, title, task, form, hasBlanks)),
      .outline = {.purpose = purpose,
                  .beside = kStateView,
                  .routine = {"visit", "same", "name", "sweep"},
                  .phaseOf = [](const Step& step, const std::string&) { return step.state; },
                  .headline =
                      [](const pipeline::Unit&, std::span<const Step> steps) {
                        return Headline{steps.back().text, static_cast<int>(steps.size()) - 1};
                      }}};
}

Exercise& worked::exerciseIn(const StageInfo& stage) {
  return *std::ranges::find(exercises(), stage.exercise,
                            [](const Exercise& each) { return &each; });
}

using worked::stageOn;

// clang-format off
const StageInfo kBlocksStage = stageOn(
    "blocks", "Basic blocks", "Finds the leaders, and the edges between their blocks.",
    "Give the leaders of this code, and the edges of its flow graph.",
    "Write \"leaders: 1, 4\" and \"edges: 1->4, 4->4\", where a block is known by its leader's line. To call "
    "blocks by names of your own, add \"blocks: A = 1-3, B = 4-6\".");
const StageInfo kDominatorsStage = stageOn(
    "dominators", "Dominators", "Finds what must run before a block, after it, and because of it.",
    "For each block give its dominators, its immediate dominator, its dominance frontier, its immediate "
    "post-dominator, and the edges on which it is control dependent.",
    "Write one fact a line, as in \"idom B9: B8\" and \"depends B9: B7->B8\". The exit is called exit. A table with "
    "these headings will do too.");
const StageInfo kLoopsStage = stageOn(
    "loops", "Natural loops", "Finds the back edges and their loops, and whether the graph is reducible.",
    "Give the back edges, the blocks of each natural loop, and whether the graph is reducible.",
    "Write \"back: B98->B97\", then \"loop B97: B97, B98\" for each header, and \"reducible:\" with yes or no. Where "
    "each back edge has its own loop, write \"loop B98->B97:\".", false);
const StageInfo kReachingStage = stageOn(
    "reaching-definitions", "Reaching definitions", "Finds the assignments that may have given a variable its value.",
    kSetsTask, "Write one set a line, as in \"in B9: 1, 4\", where a definition is known by its line. A table will do too.");
const StageInfo kLiveVariablesStage = stageOn(
    "live-variables", "Live variables", "Finds the variables that may still be read, block by block.",
    kSetsTask, "Write one set a line, as in \"in B9: x, y\". A table will do too.");
const StageInfo kAvailableStage = stageOn(
    "available-expressions", "Available expressions", "Finds what has been computed on every path.",
    kSetsTask, "Write one set a line, as in \"in B9: p + q, p * r\". A table will do too.");
const StageInfo kVeryBusyStage = stageOn(
    "very-busy-expressions", "Very busy expressions", "Finds what will be computed on every path.",
    kSetsTask, "Write one set a line, as in \"in B9: p + q, p * r\". A table will do too.");
const StageInfo kDataflowStage = stageOn(
    "dataflow", "Your own problem", "Solves a gen/kill problem that you type.",
    kSetsTask, "Write one set a line, as in \"in B9: x, y\". A definition is known by its line. A table will do too.");
const StageInfo kConstantsStage = stageOn(
    "constants", "Constants", "Finds the variables that have one value on every path.",
    "Give the variables that are constant into each block, and out of it, once nothing changes any more.",
    "Write one block's end a line, as in \"in B9: p = 3, q = 4\". Leave out what varies.");
const StageInfo kSignsStage = stageOn(
    "signs", "Signs", "Finds whether a variable can be negative, zero or positive.",
    "Give the signs that each variable may have into each block, and out of it, once nothing changes any more.",
    "Write one block's end a line, as in \"in B9: p = +, q = -0\". Leave out what may have any sign.");
const StageInfo kIntervalsStage = stageOn(
    "intervals", "Intervals", "Bounds each variable, by widening and narrowing.",
    "Give the interval of each variable into each block, and out of it, after widening and then narrowing.",
    "Write one block's end a line, as in \"in B9: p = [0, 9], q = [1, inf]\", or \"unreached\". Leave out what may be anything.");
const StageInfo kPointsToStage = stageOn(
    "points-to", "Points-to", "Finds what pointers may point to, by Andersen's and Steensgaard's methods.",
    "Give what each pointer may point to, by Andersen's analysis and by Steensgaard's.",
    "Write one set a line, as in \"andersen w: x, y\". Or write the method as a heading, with arrows such as \"w -> x\" below it.");
const StageInfo kLvnStage = stageOn(
    "lvn", "Value numbering", "Finds the values that a block computes twice, with its DAG.",
    "Number the values of this block. Give the number of each statement's result, and what its right side becomes if it "
    "need not be computed.",
    "Write \"number 99: 4\" and \"becomes 99: w\", by the statement's line. Any numbers will do, so long as equal values share one.");
const StageInfo kSccpStage = stageOn(
    "sccp", "Conditional constants", "Finds constants and the edges that can be taken, together, in SSA form.",
    "Run sparse conditional constant propagation. Give the last value of each name that is computed, and the blocks that "
    "are never visited.",
    "Write \"value w.1:\" with a literal, varies or undefined, and \"dead:\" with the blocks.");
const StageInfo kLcmStage = stageOn(
    "lcm", "Lazy code motion", "Removes partial redundancy, and computes nothing earlier than it must.",
    "Apply lazy code motion to a * b. There is an empty node called entry, and one on every edge into a join. Give the "
    "nodes at which it is anticipated, available and postponable on entry, earliest, latest, and used on exit. Then give "
    "those where it is inserted, and those where it is replaced.",
    "Write one set a line, as in \"latest: 98, 97->99\". A statement is known by its line, and an edge's node by its two ends.");
// clang-format on

}  // namespace spillway::scenes
