#include "views/scenes/ssa/structured/growth_layout.h"

#include "core/base/text.h"
#include "core/front/structured/printer.h"
#include "views/figure/figure.h"
#include "views/scenes/ssa/structured/growth_views.h"

namespace spillway::scenes::growing {
namespace {

using namespace structured;
using figure::textWidth;

constexpr double kMargin = 15;
constexpr double kRowGap = 21;
constexpr double kLeastHeight = kLineHeight + 2 * kNodePadding;
constexpr double kLeastWidth = 88;
constexpr double kHeadingHeight = 10;
constexpr double kChipWidth = 58;
constexpr double kChipHeight = 21;
constexpr double kTreeIndent = 27;
constexpr double kGraphIndent = 26;
constexpr double kLaneGap = 13;
// From the left of a node, to where edges leave it.
constexpr double kFalseEdgeInset = 10;
constexpr double kEdgeInset = 26;

/// A line of a node is widest either before phis are removed, or after.
double widestLine(const Growth& before, const Growth& after, NodeId node, int longest) {
  int characters = 0;
  for (const Growth* growth : {&before, &after})
    for (const Line& line : growth->linesOf(node))
      characters = std::max(characters, codePointCount(line.text()));
  return std::min(characters, longest) * textWidth("x", kFont);
}

class Planner {
 public:
  Planner(const Record& record, Parts parts)
      : built_(record), finished_(record), body_(record.built), rows_(built_.rows()) {
    const std::vector<Event>& events = record.recording.events;
    const auto removal = std::ranges::find_if(
        events, [](const Event& e) { return std::holds_alternative<PhiRemoved>(e.fact); });
    built_.seek(static_cast<int>(removal - events.begin()) - 1);
    finished_.seek(static_cast<int>(events.size()) - 1);
    layout_ = {.parts = parts, .longestLine = parts == Parts::Both ? 34 : 56};
  }

  Layout run() && {
    placeRows();
    if (layout_.parts != Parts::Tree) routeEdges();
    layout_.bounds.right = *std::ranges::max_element(rightOfRow_) + kMargin;
    return std::move(layout_);
  }

 private:
  void placeRows() {
    const int deepest = std::ranges::max(rows_, {}, &OutlineRow::depth).depth;
    const double treeWidth = deepest * kTreeIndent + kChipWidth + 24;
    const double graphLeft = kGutter + (layout_.parts == Parts::Both ? treeWidth : 6);
    std::vector<double> listLeft;  // Where the nodes of each row's list begin.
    double y = kMargin + (layout_.parts == Parts::Both ? kHeadingHeight : 0);
    for (const OutlineRow& row : rows_) {
      // A loop's header and its test are not indented, since control always passes through them.
      const bool isIndented = row.list != "header" && !row.isLoopTest;
      listLeft.push_back(row.previous >= 0 ? listLeft[row.previous]
                         : row.parent >= 0 ? listLeft[row.parent] + (isIndented ? kGraphIndent : 0)
                                           : graphLeft);
      if (layout_.parts == Parts::Graph && !row.node.valid()) {
        add({.node = {0, y, 0, y}});
        continue;
      }
      Layout::Row placed{.chip = Box::around({kGutter + row.depth * kTreeIndent + kChipWidth / 2,
                                              y + kLeastHeight / 2},
                                             {kChipWidth, kChipHeight})};
      placed.node = {placed.chip.right, y, placed.chip.right, y + kLeastHeight};
      if (layout_.parts == Parts::Tree) {
        placed.node.right += kCaptionGap + textWidth(captionOf(built_, row), kFont);
      } else if (row.node.valid()) {
        sizeNode(placed, row.node, listLeft.back());
      }
      const bool isTight = layout_.parts == Parts::Tree || !row.node.valid();
      y = placed.node.bottom + (isTight ? kRowGap - 8 : kRowGap);
      add(placed);
    }
    layout_.bounds.bottom = layout_.rows.back().node.bottom + kMargin;
  }

  void sizeNode(Layout::Row& placed, NodeId node, double left) const {
    const double tagWidth =
        std::max(textWidth("BLOCK", kTagFont), textWidth(nameOf(body_.nodes[node].kind), kTagFont));
    const double width = widestLine(built_, finished_, node, layout_.longestLine);
    const auto lines = static_cast<double>(std::max<std::size_t>(built_.linesOf(node).size(), 1));
    placed.textLeft = left + tagWidth + 18;
    placed.node = {left, placed.node.top,
                   std::max(left + kLeastWidth, placed.textLeft + width + (width > 0 ? 9 : 0)),
                   placed.node.top + lines * kLineHeight + 2 * kNodePadding};
  }

  void add(const Layout::Row& row) {
    rightOfRow_.push_back(row.node.right);
    layout_.rows.push_back(row);
  }

  // Edges.

  const Box& boxOf(NodeId node) const { return layout_.rows[built_.rowOf(node)].node; }

  void routeEdges() {
    std::map<NodeId, std::vector<NodeId>> byLane;  // All the long edges into one JOIN share a lane.
    for (const NodeId from : body_.nodes.ids()) {
      const std::vector<NodeId>& successors = body_.nodes[from].successors;
      for (std::size_t i = 0; i < successors.size(); ++i) {
        const NodeId to = successors[i];
        const Box& a = boxOf(from);
        const Box& b = boxOf(to);
        const double x = std::max(a.left, b.left) + kEdgeInset;
        if (i == 1 && body_.nodes[from].kind == Node::Kind::Cond)
          routeFalseEdge(from, to);
        else if (to.index == from.index + 1 && x + kFalseEdgeInset < std::min(a.right, b.right))
          layout_.edges.push_back({from, to, {{x, a.bottom}, {x, b.top}}});
        else
          byLane[to].push_back(from);
      }
    }

    std::vector<Lane> lanes;
    lanes.reserve(byLane.size());
    for (const auto& [to, sources] : byLane)
      lanes.push_back({to, sources, built_.rowOf(std::min(to, sources.front())),
                       built_.rowOf(std::max(to, sources.back()))});
    std::ranges::stable_sort(lanes, {}, [](const Lane& lane) {
      return std::pair(lane.lastRow - lane.firstRow, lane.to);
    });
    for (const Lane& lane : lanes) routeLane(lane);
  }

  void routeFalseEdge(NodeId from, NodeId to) {
    const Box& a = boxOf(from);
    const Box& b = boxOf(to);
    const double x = a.left + kFalseEdgeInset;
    const double y = b.top + kLeastHeight / 2;
    if (b.left < x)
      layout_.edges.push_back({from, to, {{x, a.bottom}, {x, b.top}}});
    else
      layout_.edges.push_back({from, to, {{x, a.bottom}, {x, y}, {b.left, y}}});
  }

  struct Lane {
    NodeId to;
    std::vector<NodeId> sources;
    int firstRow;
    int lastRow;
  };

  /// Shorter lanes come first, and so lie nearer the nodes.
  void routeLane(const Lane& lane) {
    const auto first = rightOfRow_.begin() + lane.firstRow;
    const auto last = rightOfRow_.begin() + lane.lastRow + 1;
    const double x = *std::max_element(first, last) + kLaneGap + 5;
    std::fill(first, last, x - 5);
    // Edges arrive near the top of a node and leave near its bottom, so a JOIN can have both.
    const Box& b = boxOf(lane.to);
    const double arrival = b.top + 9;
    for (const NodeId from : lane.sources) {
      const Box& a = boxOf(from);
      const double departure =
          a.bottom - (body_.nodes[from].kind == Node::Kind::Join ? 7 : kLeastHeight / 2);
      layout_.edges.push_back(
          {from,
           lane.to,
           {{a.right, departure}, {x, departure}, {x, arrival}, {b.right, arrival}}});
    }
  }

  Growth built_;     // Just before the first phi is removed,
  Growth finished_;  // and at the end.
  const Body& body_;
  const std::vector<OutlineRow>& rows_;
  Layout layout_;
  std::vector<double> rightOfRow_;  // Of all that is in it so far, lanes too.
};

}  // namespace

Layout layOut(const Record& record, Parts parts) { return Planner(record, parts).run(); }

std::string_view chipLabelOf(const Body& body, const OutlineRow& row) {
  return row.isLoopTest ? "COND" : nameOf(body.statements[row.statement].kind);
}

}  // namespace spillway::scenes::growing
