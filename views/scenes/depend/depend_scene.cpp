#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <map>

#include "core/base/text.h"
#include "views/scenes/common/words.h"
#include "views/scenes/depend/region_scene.h"

namespace spillway::scenes {
namespace {

using namespace schedule;

constexpr std::array<std::string_view, 8> kPseudoCode = {
    "for each block, in topological order:",
    "  for each instruction, first to last:",
    "    CTRL, if it cannot move up",
    "    ANTI and OUTPUT, for what it defines",
    "    FLOW, for what it uses",
    "    edges for memory and for traps",
    "    enter it in the tables",
    "  LIVEOUT and CTRL, into the sink",
};

int lineFor(const Edge& edge) {
  if (edge.cause == Edge::Cause::CannotMoveUp) return 2;
  if (edge.cause == Edge::Cause::EndsTheBlock || edge.kind == Edge::Kind::LiveOut) return 7;
  if (edge.kind == Edge::Kind::Anti || edge.kind == Edge::Kind::Output) return 3;
  return edge.kind == Edge::Kind::Flow || edge.kind == Edge::Kind::LiveIn ? 4 : 5;
}

class DependScene final : public RegionScene {
 public:
  explicit DependScene(std::span<const Record> passes)
      : RegionScene(passes, &RegionRecord::building) {}

  std::string_view kindOf(int step) const override {
    const Position position = positionOf(step);
    const RegionRecord& region = regionAt(position);
    if (position.event == std::ssize(region.building.events)) return "done";
    const auto* scanned = std::get_if<NodeScanned>(&region.building.events[position.event]);
    return scanned == nullptr                                           ? "edge"
           : region.ddg.nodes[scanned->node].kind == Node::Kind::Source ? "block"
                                                                        : "scan";
  }

  std::vector<View> views() const override {
    std::vector<View> views = graphViews();
    views.push_back({std::string(kCodeView), "Code"});
    views.push_back({std::string(kStateView), "State"});
    return views;
  }

 private:
  Step fold(int target) override {
    const std::vector<DdgEvent>& events = view().region.building.events;
    marks_ = {};
    tables_.clear();
    for (int i = 0; i <= target && i < std::ssize(events); ++i) apply(events[i]);

    Step step;
    if (target == std::ssize(events)) {
      marks_ = {.edgesKnown = marks_.edgesKnown, .litCriticalPath = true};
      changed_.clear();
      line_ = -1;
      step.text = summary();
    } else if (const auto* scanned = std::get_if<NodeScanned>(&events[target])) {
      step.nodes = {view().numberOf(scanned->node)};
      step.text = describe(*scanned);
    } else {
      const Edge& edge = view().ddg.edges[marks_.edge];
      step.nodes = {view().numberOf(edge.from), view().numberOf(edge.to)};
      step.words["edge"] = nameOf(edge.kind);
      step.numbers["delay"] = edge.delay;
      if (edge.reg.valid()) step.reg = view().nameOf(edge.reg);
      step.text = view().reasonFor(marks_.edge);
    }
    if (marks_.node.valid()) step.line = view().lineOf(marks_.node);
    return step;
  }

  void apply(const DdgEvent& event) {
    changed_.clear();
    if (const auto* added = std::get_if<EdgeAdded>(&event)) {
      const Edge& edge = view().ddg.edges[added->edge];
      marks_ = {added->edge.index + 1, edge.to, added->edge};
      changed_ = {edge.reg};
      line_ = lineFor(edge);
      return;
    }
    const auto& [node, rows] = std::get<NodeScanned>(event);
    const bool isSource = view().ddg.nodes[node].kind == Node::Kind::Source;
    marks_ = {marks_.edgesKnown, node};
    line_ = isSource ? 0 : 6;
    for (const TableRow& row : rows) {
      tables_[row.reg] = row;
      if (!isSource) changed_.push_back(row.reg);
    }
  }

  std::string describe(const NodeScanned& event) const {
    const Node& node = view().ddg.nodes[event.node];
    const auto names = [&](const flow::Regs& regs) {
      std::vector<std::string> list;
      for (const machine::Reg reg : regs) list.push_back(view().nameOf(reg));
      return listed(list);
    };
    const std::string block = view().nameOfBlock(node.block);
    if (node.kind == Node::Kind::Sink) return fmt::format("The sink closes {}.", block);
    if (node.kind == Node::Kind::Source && node.block > 0)
      return fmt::format("The scan enters {}. Its tables start as {}.", block,
                         view().region.region.blocks[node.block].predecessors.size() == 1
                             ? "its predecessor left them"
                             : "the union of its predecessors'");
    if (node.kind == Node::Kind::Source)
      return fmt::format(
          "{}, begins at {}. {}", title(), block,
          node.defs.empty()
              ? "It reads nothing from outside, so the tables start empty."
              : fmt::format("Its source defines what arrives from outside: {}.", names(node.defs)));

    flow::Regs stillRead = node.uses;
    std::erase_if(stillRead,
                  [&](machine::Reg reg) { return std::ranges::count(node.defs, reg) > 0; });
    std::vector<std::string> entries;
    if (!node.defs.empty())
      entries.push_back(fmt::format("the one def of {}, with no use since", names(node.defs)));
    if (!stillRead.empty()) entries.push_back(fmt::format("a use of {}", names(stillRead)));
    const std::string name = capitalized(view().nameOf(event.node));
    if (entries.empty())
      return fmt::format("{} has all its edges, and mentions no register.", name);
    return fmt::format("{} has all its edges. It enters the tables as {}.", name,
                       fmt::join(entries, ", and as "));
  }

  std::string summary() const {
    const Ddg& ddg = view().ddg;
    int between = 0;
    for (const EdgeId edge : ddg.edges.ids()) between += view().touchesAnchor(edge) ? 0 : 1;
    std::vector<std::string> path = {view().numberOf(view().highestNode())};
    for (const EdgeId edge : view().criticalPath())
      if (!ddg.nodes[ddg.edges[edge].to].isAnchor())
        path.push_back(view().numberOf(ddg.edges[edge].to));
    if (path.size() > 9) path.erase(path.begin() + 5, path.end() - 3), path[4] = "…";
    return fmt::format(
        "The graph is whole, with {} besides those of the sources and sinks. Its critical path, "
        "{}, takes {}.",
        counted(between, "edge"), fmt::join(path, " → "),
        counted(view().heightOf(view().highestNode()), "cycle"));
  }

  DdgMarks marks() const override {
    DdgMarks marks = marks_;
    for (const NodeId node : view().ddg.nodes.ids())
      marks.faded.add(marks_.node.valid() && node > marks_.node);
    return marks;
  }

  void drawState(Panel& panel) const override {
    panel.pseudoCode(kPseudoCode, line_);
    panel.heading("Register   defs        uses since");
    std::vector<const TableRow*> rows;
    for (const auto& [reg, row] : tables_)
      if (!row.defs.empty() || !row.uses.empty()) rows.push_back(&row);
    const auto isChanged = [&](const TableRow* row) {
      return std::ranges::count(changed_, row->reg) > 0;
    };
    const auto room = static_cast<std::size_t>(std::max(panel.linesLeft(), 4));
    const std::size_t left = rows.size() > room ? rows.size() - room + 1 : 0;
    if (left > 0) std::ranges::stable_partition(rows, isChanged);
    rows.resize(rows.size() - left);

    const auto numbers = [&](const std::vector<NodeId>& nodes, int length) {
      std::string text;
      for (const NodeId node : nodes) text += (text.empty() ? "" : " ") + view().numberOf(node);
      return figure::shortened(text, length);
    };
    for (const TableRow* row : rows) {
      const Box box = panel.band(Panel::kLine);
      if (isChanged(row)) panel.figure().tiles.push_back({box, Ink::Highlight});
      const auto put = [&](int column, std::string text) {
        panel.figure().texts.push_back(
            {{box.left + column * figure::textWidth("x", 13), box.centre().y},
             std::move(text),
             13});
      };
      put(0, figure::shortened(view().nameOf(row->reg), 9));
      put(11, numbers(row->defs, 10));
      put(23, numbers(row->uses, static_cast<int>(box.width() / figure::textWidth("x", 13)) - 23));
    }
    if (left > 0) panel.paragraph(fmt::format("and {} more", left), Ink::Muted);
  }

  DdgMarks marks_;
  std::map<machine::Reg, TableRow> tables_;
  flow::Regs changed_;
  int line_ = -1;
};

}  // namespace

std::unique_ptr<Scene> dependScene(std::span<const Record> passes) {
  return std::make_unique<DependScene>(passes);
}

}  // namespace spillway::scenes
