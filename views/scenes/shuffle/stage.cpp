#include "views/scenes/shuffle/shuffle.h"
#include "views/scenes/stages.h"

#include <fmt/format.h>

namespace spillway::scenes {
namespace {

void shuffleLegend(Legend& legend, std::string_view) {
  legend.node({.square = true, .label = "r1", .reg = 0}, "a register, with its value");
  legend.line({.ink = Ink::Text, .dashed = true, .arrow = true}, "a move that is pending");
  legend.line({.ink = Ink::Accent, .width = 3.5, .arrow = true}, "the move just made");
}

}  // namespace

const StageInfo kShuffleStage{
    .name = "shuffle",
    .title = "Shuffle",
    .group = StageInfo::Group::Allocating,
    .marks = {{"copy", Ink::Text, 4}, {"move", Ink::Muted, 1}, {"break", Ink::Warn, 3}},
    .whyIdle =
        [](const pipeline::Unit& unit) {
          return unit.history.copies.empty() ? "there is no parallel copy" : Idle();
        },
    .makeScene = [](const Showing& showing) { return shuffleScene(showing.unit.history); },
    .legend = shuffleLegend,
    .exercise = &kShuffleExercise,
    .outline = {.purpose = "Turns each parallel copy into moves, one after another.",
                .beside = kStateView,
                .routine = {"move"},
                .phaseOf =
                    [](const Step& step, const std::string& present) {
                      return step.kind != "copy" ? present
                             : step.line > 0     ? fmt::format("Line {}", step.line)
                                                 : "Copies";
                    },
                .headline =
                    [](const pipeline::Unit&, std::span<const Step> steps) {
                      return tallied(
                          steps, {{{"break"}, "cycle", "broken"}, {{"move"}, "move", "ordered"}},
                          "No move is needed.");
                    }},
};

}  // namespace spillway::scenes
