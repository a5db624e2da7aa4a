#include <algorithm>

#include "core/base/overloaded.h"
#include "core/base/text.h"
#include "views/scenes/allocate/allocate_panel.h"
#include "views/scenes/allocate/allocate_words.h"
#include "views/scenes/allocate/rivals/rivals.h"
#include "views/scenes/interference/graph_frame.h"
#include "views/scenes/interference/graph_scene.h"

namespace spillway::scenes {
namespace {

using rivals::Allocator;

class AllocateScene final : public GraphScene {
 public:
  AllocateScene(const regalloc::History& history, const RoundLayouts& layouts)
      : GraphScene(history, layouts) {
    for (int round = 0; round < std::ssize(history.rounds); ++round)
      addSteps(round, history.rounds[round].colouring.events.size());
  }

  std::string_view kindOf(int step) const override { return kindAt(positionOf(step)); }

  Turn turnAt(int step) const override {
    using namespace regalloc;
    const auto& what = roundAt(positionOf(step)).colouring.events[positionOf(step).event].what;
    if (const auto* spill = std::get_if<ActualSpill>(&what))
      return spill->tried ? Turn::Forced : Turn::None;
    const bool isRivals = std::holds_alternative<RivalStep>(what) &&
                          (kindOf(step) == "select" ||
                           (kindOf(step) == "spill" && allocator() <= Allocator::Optimal));
    return isRivals || holdsAny<Simplified, Coalesced, Parked, Constrained, Frozen, PotentialSpill,
                                Selected>(what)
               ? Turn::Chosen
               : Turn::None;
  }

  std::vector<View> views() const override {
    std::vector<View> views = GraphScene::views();
    if (allocator() == Allocator::LinearScan)
      views.insert(views.begin(), {"intervals", "Intervals"});
    if (!history().rounds[0].problem.moves.empty()) views.push_back({"moves", "Moves"});
    if (hasFrame(history())) views.push_back({"frame", "Frame"});
    return views;
  }

  // The step that rewrites the code shows the code as rewritten.
  Figure draw(std::string_view view, const DrawOptions& options) const override {
    if (view == "intervals")
      return rivals::drawIntervals(state(), rivals::Scan(state(), eventsSoFar()), options);
    if (view != kCodeView || kindAt(position()) != "rewrite")
      return GraphScene::draw(view, options);
    const regalloc::Snapshot& next = *history().rounds[position().round + 1].code;
    CodeMarks marks = marksOf(state(), options.selection);
    marks.isLit = [&](machine::Reg reg) {
      return reg.index >= state().round->code->function.regs.size();
    };
    return drawCode(Listing(next), marks, options.room);
  }

 private:
  Allocator allocator() const { return history().rounds[0].settings.allocator; }
  std::span<const regalloc::Event> eventsSoFar() const {
    return std::span(state().round->colouring.events).first(position().event + 1);
  }
  std::string_view kindAt(Position position) const {
    return rivals::kindOf(roundAt(position).colouring.events[position.event]);
  }

  void apply(GraphState& state, int event) const override {
    state.apply(state.round->colouring.events[event]);
  }
  Step describe(const GraphState& before, int event) const override {
    const regalloc::Event& what = before.round->colouring.events[event];
    return allocator() == Allocator::Mlrisc ? scenes::describe(before, what)
                                            : rivals::describe(before, what);
  }
  Figure drawState(const DrawOptions& options) const override {
    if (allocator() != Allocator::Mlrisc) return rivals::drawState(state(), eventsSoFar(), options);
    return drawAllocatorState(state(), kindAt(position()), options);
  }
};

}  // namespace

std::unique_ptr<GraphScene> allocateScene(const regalloc::History& history,
                                          const RoundLayouts& layouts) {
  return std::make_unique<AllocateScene>(history, layouts);
}

}  // namespace spillway::scenes
