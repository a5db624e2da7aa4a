#include "views/scenes/ssa/structured/structured_scene.h"

#include <fmt/format.h>

#include "views/scenes/common/panel.h"
#include "views/scenes/ssa/structured/growth_views.h"

namespace spillway::scenes {
namespace {

using namespace growing;

constexpr std::array<std::string_view, 13> kPseudoCode = {
    "env := the parameters, or the state",
    "x = e: emit e; env[x] := its result",
    "if: COND; build the then arm",
    "  restore env; build the else arm",
    "loop: JOIN",
    "  a phi for each variable it assigns",
    "  COND; build the body",
    "  back edge: complete the phis",
    "  restore env; take the false edge",
    "switch: take env to each case",
    "where ways meet: JOIN",
    "  a phi for each name they differ on",
    "remove each phi with only one choice",
};

/// -1 for a step that only adds a node.
int lineOfPseudoCode(const Growth& growth, std::string_view kind) {
  static const std::map<std::string_view, int> lines = {
      {"entry", 0}, {"assign", 1},    {"cond", 2},       {"else", 3},
      {"loop", 4},  {"back-edge", 7}, {"after-loop", 8}, {"switch", 9},
      {"join", 10}, {"phi", 11},      {"remove-phi", 12}};
  const NodeId node = growth.currentNode();
  if (kind == "phi" && growth.body().nodes[node].meeting == structured::Meeting::Header) return 5;
  if (kind == "cond" && growth.statementOf(node).kind == structured::Statement::Kind::Loop)
    return 6;
  return lines.contains(kind) ? lines.at(kind) : -1;
}

class StructuredScene final : public Scene {
 public:
  explicit StructuredScene(const structured::Record& record) : record_(record), growth_(record) {}

  int stepCount() const override { return static_cast<int>(record_.recording.events.size()); }
  std::string_view kindOf(int step) const override { return growing::kindOf(record_, step); }

  Step seek(int step) override {
    growth_.seek(step);
    return describe(growth_);
  }

  std::vector<View> views() const override {
    return {{"both", "Tree and graph"},
            {"tree", "Tree"},
            {"graph", "Graph"},
            {std::string(kStateView), "State"}};
  }

  Figure draw(std::string_view view, const DrawOptions& options) const override {
    if (view == kStateView) return drawState(options);
    const Parts parts = view == "tree" ? Parts::Tree : view == "graph" ? Parts::Graph : Parts::Both;
    if (!layouts_.contains(parts)) layouts_.emplace(parts, layOut(record_, parts));
    return growing::draw(growth_, layouts_.at(parts), options.selection);
  }

  figure::Diagram diagram(const DrawOptions&) const override { return diagramOf(growth_); }
  Explanation explain(Subject subject) const override { return growing::explain(growth_, subject); }

 private:
  Figure drawState(const DrawOptions& options) const {
    Panel panel(options);
    panel.heading("SSA in one pass");
    panel.pseudoCode(kPseudoCode, lineOfPseudoCode(growth_, kindOf(growth_.step())));
    panel.heading("env: each variable's current name");

    std::vector<SourceId> shown;
    for (const SourceId source : growth_.env().ids())
      if (growth_.env()[source].valid() && !growth_.body().sourceVariables[source].name.empty())
        shown.push_back(source);
    const int room = std::max(panel.linesLeft(), 4);
    const int hidden = std::ssize(shown) > room ? static_cast<int>(shown.size()) - room + 1 : 0;
    if (hidden > 0) {  // Keep those that were named last.
      std::ranges::stable_sort(shown, std::greater(), [&](SourceId source) {
        return std::pair(changeOf(source) != nullptr, growth_.env()[source]);
      });
      shown.resize(shown.size() - hidden);
      std::ranges::sort(shown);
    }
    for (const SourceId source : shown)
      panel.row(figure::shortened(growth_.body().sourceVariables[source].name, 11),
                chipsFor(source, options.selection), 1);
    if (hidden > 0) panel.row(fmt::format("and {} more", hidden), {}, 1);
    if (shown.empty()) panel.row("(empty)", {}, 1);
    return std::move(panel).finish();
  }

  /// Its name, and the one that the step has just replaced.
  std::vector<figure::Shape> chipsFor(SourceId source, const Selection& selection) const {
    const auto chipFor = [&](VarId var) {
      figure::Shape chip = Panel::chip(figure::keyOf('v', source.index, var.index),
                                       growth_.nameOf(var), {Subject::Kind::Value, var.index});
      chip.picked = growth_.nameOf(var) == selection.name;
      return chip;
    };
    std::vector<figure::Shape> chips = {chipFor(growth_.current(growth_.env()[source]))};
    const Growth::Change* change = changeOf(source);
    if (change != nullptr) Panel::light(chips[0]);
    if (change != nullptr && change->before.valid()) {
      chips.push_back(chipFor(change->before));
      chips.back().ink = Ink::Faint;
      chips.back().dashed = true;
    }
    return chips;
  }

  const Growth::Change* changeOf(SourceId source) const {
    const auto found =
        std::ranges::lower_bound(growth_.changes(), source, {}, &Growth::Change::source);
    return found != growth_.changes().end() && found->source == source ? &*found : nullptr;
  }

  const structured::Record& record_;
  Growth growth_;
  mutable std::map<Parts, Layout> layouts_;  // Each is made when it is first drawn.
};

}  // namespace

std::unique_ptr<Scene> structuredScene(const structured::Record& record) {
  return std::make_unique<StructuredScene>(record);
}

}  // namespace spillway::scenes
