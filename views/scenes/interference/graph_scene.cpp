#include "views/scenes/interference/graph_scene.h"

#include "views/scenes/interference/graph_frame.h"
#include "views/scenes/interference/graph_views.h"

namespace spillway::scenes {

void GraphScene::addSteps(int round, std::size_t count) {
  for (int event = 0; event < static_cast<int>(count); ++event) steps_.push_back({round, event});
}

// Going back is folding again from the start of the round, so there is no undo to get wrong.
Step GraphScene::seek(int step) {
  const Position target = steps_[step];
  if (target.round != position_.round) listing_.reset();
  if (target.round != position_.round || target.event <= position_.event) {
    state_.emplace(roundAt(target));
    position_ = {target.round, -1};
  }
  while (++position_.event < target.event) apply(*state_, position_.event);
  Step described = describe(*state_, target.event);
  apply(*state_, target.event);
  return described;
}

std::vector<View> GraphScene::views() const {
  std::vector<View> views = {{"graph", "Graph"}};
  if (!std::ranges::all_of(layouts_, &RoundLayout::isAlwaysWhole))
    views.push_back({"whole", "Whole graph"});
  views.push_back({"matrix", "Bit matrix"});
  views.push_back({"lists", "Adjacency lists"});
  if (history_.original) views.push_back({std::string(kCodeView), "Code"});
  views.push_back({std::string(kStateView), "State"});
  return views;
}

Figure GraphScene::draw(std::string_view view, const DrawOptions& options) const {
  const RoundLayout& layout = layouts_[position_.round];
  if (view == "matrix") return drawBitMatrix(*state_, layout, options);
  if (view == "lists") return drawAdjacencyLists(*state_, options);
  if (view == "moves") return drawMoveTable(*state_, options);
  if (view == "frame") return drawFrameTable(*state_, options);
  if (view == kStateView) return drawState(options);
  if (view == kCodeView) {
    if (!listing_) listing_.emplace(*state_->round->code);
    return drawCode(*listing_, marksOf(*state_, options.selection), options.room);
  }
  return drawGraph(*state_, layout, view == "whole" ? Extent::Whole : Extent::NearTheStep, options);
}

figure::Diagram GraphScene::diagram(const DrawOptions& options) const {
  return diagramOf(*state_, layouts_[position_.round], options.pins);
}

Explanation GraphScene::explain(Subject subject) const {
  return explainPart(*state_, layouts_[position_.round], subject);
}

CodeMarks marksOf(const GraphState& state, const Selection& selection) {
  const auto resolved = [&state](machine::Reg reg) {
    const NodeId node = state.nodeOf(reg);
    return node.valid() ? state.resolve(node) : node;
  };
  const NodeId picked = resolved(selection.value);
  return {
      state.round->cls,
      state.spotlight.at,
      [&state, resolved](machine::Reg reg) {
        return std::ranges::count(state.spotlight.nodes, resolved(reg)) > 0;
      },
      [=](machine::Reg reg) {
        return reg == selection.value || (picked.valid() && resolved(reg) == picked);
      },
      [&state, resolved](machine::Reg reg) {
        if (!resolved(reg).valid()) return figure::kNoRegister;
        return state.registerOf(resolved(reg), state.round->code->function.regs[reg].half).index;
      },
      selection.line};
}

}  // namespace spillway::scenes
