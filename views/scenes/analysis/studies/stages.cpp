// The rows of the studies' stages, with the words of their sheets.
#include "views/scenes/stages.h"

#include <fmt/format.h>

#include "core/base/overloaded.h"
#include "views/scenes/allocate/allocate.h"
#include "views/scenes/analysis/analysis.h"
#include "views/scenes/analysis/studies/studies.h"
#include "views/scenes/interference/graph_scene.h"
#include "views/scenes/interference/interference.h"

namespace spillway::scenes {

void worked::tell(Worksheet& sheet, const std::shared_ptr<const pipeline::Study>& study) {
  // The chordal allocator is shown by its own scene.
  std::visit(
      Overloaded{[](std::monostate) {}, [](const pipeline::ChordalStudy&) {},
                 [&](const pipeline::OrderStudy& found) { tell(sheet, study->function, found); },
                 [&](const pipeline::TileStudy& found) { tell(sheet, study->function, found); },
                 [&](const auto& found) { tell(sheet, found); }},
      study->found);
}

namespace {

void legendOfTrees(Legend& legend, std::string_view) {
  legend.node({.label = "+", .badge = "3"}, "an operator, with its number");
  legend.node({.label = "+", .sublabel = "2"}, "what it needs, or costs");
  legend.node({.label = "+", .reg = 1}, "its register, or its tile");
  legend.line({.ink = Ink::Text, .width = 7}, "within one tile");
}

void legendOfLoops(Legend& legend, std::string_view) {
  legend.line({.arrow = true}, "within an iteration");
  legend.line({.ink = Ink::Warn, .arrow = true}, "to a later iteration");
}

StageInfo onTrees(StageInfo stage) {
  stage.legend = legendOfTrees;
  worked::exerciseIn(stage).figures = worked::figuresOnTrees;
  return stage;
}

StageInfo withLegend(StageInfo stage, decltype(StageInfo::legend) legend) {
  stage.legend = legend;
  return stage;
}

StageInfo withoutExercise(StageInfo stage) {
  stage.exercise = nullptr;
  return stage;
}

StageInfo onTheAllocator(StageInfo stage) {
  stage.marks = {{"build", Ink::Text, 4},
                 {"spill", Ink::Warn, 4},
                 {"pick", Ink::Accent, 2},
                 {"order", Ink::Text, 3},
                 {"done", Ink::Good, 4}};
  stage.prepare = layOutGraphs;
  stage.makeScene = [](const Showing& showing) { return kAllocateStage.makeScene(showing); };
  stage.legend = graphLegend;
  stage.outline.phaseOf = [](const Step& step, const std::string& present) {
    return kAllocateStage.outline.phaseOf(step, present);
  };
  Exercise& exercise = worked::exerciseIn(stage);
  exercise.working = [](const Showing& showing) { return stepsOf(showing, &kChordalStage); };
  exercise.quiz = worked::quizOnChordal;
  exercise.views = {"", kCodeView};
  return stage;
}

}  // namespace

using worked::stageOn;

// clang-format off
const StageInfo kSethiUllmanStage = onTrees(stageOn(
    "sethi-ullman", "Order of evaluation", "Finds the order that needs fewest registers, by Sethi and Ullman's numbers.",
    "Give the registers that each operator's subtree needs. Then give the order in which the operators are done with "
    "{0} registers, and the number of stores that this takes. On a tie either child may go first.",
    "A node is known by the number beside it. Write \"need 99: 3\", \"order: 98 99\" and \"stores:\" with a number."));
const StageInfo kSelectStage = onTrees(stageOn(
    "select", "Instruction selection", "Covers each tree with tiles, by munch and at the least cost.",
    "Cover the tree by maximal munch, and give the total cost. Then give the least cost of each numbered node, and a cover "
    "of the least cost. A tile's size counts its operators and literals. Where tiles tie, any of them will do.",
    "A node is known by the number beside it. Write \"munch 99: 6\" for the tile whose root is that node, and leave a node "
    "that is inside a tile blank. Likewise write \"total:\", \"cost 99:\" and \"optimum 99:\"."));
const StageInfo kWebsStage = stageOn(
    "webs", "Webs and splitting", "Parts a variable's unrelated values, and splits ranges round loops.",
    "Give the definitions that reach each line's uses, and name the web of each definition. For a web that is live through a "
    "loop that does not mention it, give the cost of spilling it, and of splitting it round the first such loop. A definition, "
    "a use or an edge weighs 10 to the power of the number of loops that hold it.",
    "A definition is known by its line, and an input by its name. Write \"reach 99: 97, 98\" and \"web 98: A\", with any "
    "names. Write \"spill 97:\" and \"split 97:\" by the web's first definition.");
const StageInfo kRenameStage = withoutExercise(stageOn(
    "rename", "Renaming", "Gives each value a name of its own, so that the scheduler is free to move it.", "", ""));
const StageInfo kModuloStage = withLegend(stageOn(
    "modulo", "Modulo scheduling", "Overlaps the iterations of a loop.",
    "Modulo schedule this loop, without its branch. The machine has one memory unit, one multiplier and one ALU. A load takes 3 "
    "cycles, a multiplication 2, and all else 1. A load may share a cycle with a later store to its cell. Give the two bounds, the "
    "least interval that you can reach, a time for each statement, and the number of stages. Any valid schedule will do.",
    "Write \"resmii:\", \"recmii:\", \"ii:\" and \"stages:\" with a number, and \"time 99: 4\" by the statement's line. Times "
    "count from 0."), legendOfLoops);
const StageInfo kLocalStage = withLegend(stageOn(
    "local", "Local allocation", "Allocates one block at a time, top-down and bottom-up.",
    "Allocate {0} registers to this block, top-down and then bottom-up. Top-down, give the variables that keep a register; a "
    "tie goes to the first that is mentioned. Bottom-up, give what is loaded and what is evicted for each line; on a tie any "
    "victim will do. For both, count the loads and the stores.",
    "Write \"keep: w\", \"loads top-down:\" and \"stores bottom-up:\" with numbers, and \"load 99: w\" and \"evict 99: x\". Leave a "
    "line blank where nothing happens."), nullptr);
const StageInfo kChordalStage = onTheAllocator(stageOn(
    "chordal", "Chordal allocation", "Colours the graph of SSA form with no more registers than are live at once.",
    "Give MAXLIVE. Order the interference graph by maximum cardinality search, where any heaviest node may be next. Give each "
    "node's weight as it is picked, and colour in that order, each with the lowest register that is free.",
    "Write \"maxlive:\" with a number, \"order: w x\" as picked, \"weight w: 1\" and \"colour w: r1\". For the reverse order, "
    "write \"elimination:\" instead."));
const StageInfo kFramesStage = withLegend(stageOn(
    "frames", "Frames and calls", "Shows who puts what where on the stack, and why.",
    "Lay out this function's frame, where a word has 8 bytes and sp is a multiple of 16 at a call. A variable whose address is "
    "taken is in the frame. Of the others that outlive the call, the first three by name have callee-saved registers, and the "
    "rest have slots. Upwards from sp come outgoing arguments, slots, addressed variables, padding, saved registers and the "
    "return address. Variables go upwards by name, and saved registers downwards: s1, s2 and s3, or on x86-64 rbx, r12 and r13.",
    "Write \"outlive: w, x\", then \"offset w: 16\" for each word, and \"size:\" with what the prologue takes from sp. The ninth "
    "argument is arg9, and the return address is ra.", false), nullptr);
// clang-format on

}  // namespace spillway::scenes
