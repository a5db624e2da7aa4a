#include "views/scenes/ssa/structured/growth_views.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/base/text.h"
#include "core/front/structured/printer.h"

namespace spillway::scenes::growing {
namespace {

using namespace figure;
using namespace structured;

constexpr double kCornerRadius = 7;
constexpr double kSmallFont = 13;
// From the left of a chip: the line to its `next`, and the one to the lists inside it.
constexpr double kNextInset = 7;
constexpr double kTrunkInset = 17;

Subject subjectOf(int row) { return {Subject::Kind::Instruction, row}; }

class Artist {
 public:
  Artist(const Growth& growth, const Layout& layout, const Selection& selection)
      : growth_(growth),
        body_(growth.body()),
        layout_(layout),
        selection_(selection),
        order_(body_.nodes.size()) {
    if (const auto* finished = growth.fact<Finished>())
      for (std::size_t i = 0; i < finished->order.size(); ++i)
        order_[finished->order[i]] = std::to_string(i + 1);
  }

  Figure run() && {
    figure_.bounds = layout_.bounds;
    figure_.minScale = 0.85;
    figure_.maxScale = 1.5;
    if (layout_.parts == Parts::Both) drawHeadings();
    for (int row = 0; row < std::ssize(layout_.rows); ++row) {
      if (!growth_.exists(growth_.rows()[row])) continue;
      if (layout_.parts != Parts::Graph) drawStatement(row);
      if (layout_.parts != Parts::Tree && growth_.rows()[row].node.valid()) drawNode(row);
    }
    // The current edges come last, since they may share a lane with others.
    for (const bool current : {false, true})
      for (int edge = 0; edge < std::ssize(layout_.edges); ++edge)
        if (isCurrent(layout_.edges[edge]) == current) drawEdge(edge);
    return std::move(figure_);
  }

 private:
  bool isCurrent(int row) const {
    const NodeId node = growth_.currentNode();
    if (!node.valid()) return false;
    const bool opensLoop =
        growth_.fact<Joined>() != nullptr && body_.nodes[node].meeting == Meeting::Header;
    return row == growth_.rowOf(node) || (opensLoop && row == growth_.rowOf(node) - 1);
  }

  void drawHeadings() {
    const Layout::Row& first = layout_.rows[0];
    for (const auto& [left, title] :
         {std::pair{first.chip.left, "tree"}, {first.node.left, "graph"}})
      figure_.texts.push_back({.at = {left + 8, first.node.top - 12},
                               .text = title,
                               .size = kSmallFont,
                               .ink = Ink::Muted,
                               .bold = true});
  }

  // The tree.

  void drawStatement(int index) {
    const OutlineRow& row = growth_.rows()[index];
    const Layout::Row& placed = layout_.rows[index];
    const Box& chip = placed.chip;
    const bool isSimple = body_.statements[row.statement].kind == Statement::Kind::Simple;
    const bool isQuiet = isSimple || row.isLoopTest;
    figure_.shapes.push_back({.key = keyOf('s', index),
                              .box = chip,
                              .label = std::string(chipLabelOf(body_, row)),
                              .fontSize = isQuiet ? kTagFont : kFont - 1,
                              .ink = isCurrent(index) ? Ink::Accent
                                     : isQuiet        ? Ink::Muted
                                                      : Ink::Text,
                              .fill = isQuiet ? Ink::Paper : Ink::Panel,
                              .lineWidth = isCurrent(index) ? 2.5
                                           : isQuiet        ? 1.2
                                                            : 2,
                              .dashed = row.isLoopTest,
                              .subject = subjectOf(index)});

    const Link branch{.ink = Ink::Muted, .width = 1.5};
    const double y = chip.centre().y;
    if (row.previous >= 0) {
      const double x = chip.left + kNextInset;
      drawPath({{x, layout_.rows[row.previous].chip.bottom - 1}, {x, chip.top + 1}}, branch, 't',
               index);
    } else if (row.parent >= 0) {
      const Box& parent = layout_.rows[row.parent].chip;
      const double x = parent.left + kTrunkInset;
      drawPath({{x, parent.bottom}, {x, y}, {chip.left, y}}, branch, 't', index);
      figure_.texts.push_back({.at = {chip.left + 3, chip.top - 9},
                               .text = std::string(row.list),
                               .size = kSmallFont,
                               .ink = Ink::Muted,
                               .key = keyOf('r', index)});
    }

    if (layout_.parts == Parts::Tree) {
      figure_.texts.push_back({.at = {chip.right + kCaptionGap, y},
                               .text = captionOf(growth_, row),
                               .size = kFont,
                               .ink = isCurrent(index) ? Ink::Accent : Ink::Text,
                               .subject = subjectOf(index),
                               .key = keyOf('c', index)});
      if (isCurrent(index)) figure_.focus = chip;
      if (row.node.valid()) drawOrder(row.node, {chip.right + kCaptionGap / 2, y});
    }
    if (layout_.parts == Parts::Tree || !row.node.valid())
      drawLineNumber(spanOf(body_, row).line, y, keyOf('n', index));
    else
      figure_.links.push_back(
          {.key = keyOf('o', index),
           .curve = Curve::between({chip.right + 4, y}, {placed.node.left - 3, y}),
           .ink = isCurrent(index) ? Ink::Accent : Ink::Faint,
           .width = 1,
           .dashed = true});
  }

  /// Only where the line changes.
  void drawLineNumber(int line, double y, Key key) {
    const bool isPicked = line == selection_.line && selection_.name.empty();
    if (isPicked)
      figure_.tiles.push_back(
          {{2, y - kLineHeight / 2, kGutter - 3, y + kLineHeight / 2}, Ink::Picked});
    if (std::exchange(lastLine_, line) == line || !growth_.record().sourceLines) return;
    figure_.texts.push_back({.at = {kGutter - 5, y},
                             .text = std::to_string(line),
                             .size = line < 1000 ? kSmallFont : 9,
                             .ink = Ink::Muted,
                             .align = Text::Align::Right,
                             .key = key});
  }

  void drawOrder(NodeId node, Point at) {
    if (order_[node].empty()) return;
    const double width = std::max(18.0, textWidth(order_[node], kSmallFont) + 7);
    figure_.shapes.push_back({.key = keyOf('#', node.index),
                              .box = Box::around(at, {width, 18}),
                              .label = order_[node],
                              .fontSize = kSmallFont,
                              .ink = Ink::Accent,
                              .fill = Ink::Highlight});
  }

  // The graph.

  void drawNode(int index) {
    const NodeId id = growth_.rows()[index].node;
    const Node& node = body_.nodes[id];
    const Layout::Row& placed = layout_.rows[index];
    const std::vector<Line> lines = growth_.linesOf(id);
    const auto middleOfLine = [&](std::size_t i) {
      return placed.node.top + kNodePadding + (static_cast<double>(i) + 0.5) * kLineHeight;
    };

    // A JOIN has its full height at once, since the edges that leave it are already in place.
    Box box = placed.node;
    if (node.kind == Node::Kind::Block && !lines.empty())
      box.bottom = middleOfLine(lines.size() - 1) + kLineHeight / 2 + kNodePadding;
    figure_.shapes.push_back({.key = keyOf('b', index),
                              .box = box,
                              .square = true,
                              .ink = isCurrent(index) ? Ink::Accent : Ink::Text,
                              .fill = Ink::None,
                              .lineWidth = isCurrent(index) ? 2.5 : 1.3});
    figure_.tiles.push_back({.box = box.grown(-1),
                             .ink = node.kind == Node::Kind::Block ? Ink::Paper : Ink::Panel,
                             .subject = subjectOf(index),
                             .key = keyOf('b', index)});
    figure_.texts.push_back({.at = {box.left + 8, middleOfLine(0)},
                             .text = std::string(nameOf(node.kind)),
                             .size = kTagFont,
                             .ink = isCurrent(index) ? Ink::Accent : Ink::Muted,
                             .bold = true,
                             .key = keyOf('g', index)});
    if (isCurrent(index))
      figure_.focus =
          Box{box.left, std::max(box.top, box.bottom - 8 * kLineHeight), box.right, box.bottom};
    drawOrder(id, {box.right - 17, box.top - 5});
    if (lines.empty()) drawLineNumber(node.span.line, middleOfLine(0), keyOf('n', index));
    for (std::size_t i = 0; i < lines.size(); ++i) {
      const double y = middleOfLine(i);
      const int number = static_cast<int>(i);
      const Box band{placed.textLeft - 4, y - kLineHeight / 2, box.right - 4, y + kLineHeight / 2};
      if (lines[i].isCurrent)
        figure_.tiles.push_back({.box = band, .ink = Ink::Highlight, .subject = subjectOf(index)});
      if (lines[i].isCurrent && isCurrent(index) && node.kind == Node::Kind::Join)
        figure_.focus = band;
      drawLineNumber(lines[i].sourceLine, y, keyOf('n', index, number));
      drawLine(lines[i], {placed.textLeft, y}, band.right, index, number);
    }
  }

  void drawLine(const Line& line, Point at, double right, int row, int number) {
    constexpr int kMostPieces = 64;  // More than fit the longest line.
    const Point start = at;
    const double advance = textWidth("x", kFont);
    const int room = static_cast<int>((right - at.x) / advance);
    const bool isCut = codePointCount(line.text()) > room;
    int used = 0;
    for (int i = 0; i < std::ssize(line.pieces) && used < room; ++i) {
      const auto& [whole, var] = line.pieces[i];
      if (whole.empty()) continue;
      const std::string text = isCut && used + codePointCount(whole) >= room
                                   ? shortened(whole + "…", room - used)
                                   : whole;
      const bool isUsers = var.valid() && body_.variables[var].source.valid();
      const bool isPicked = var.valid() && whole == selection_.name;
      figure_.texts.push_back(
          {.at = at,
           .text = text,
           .size = kFont,
           .ink = line.isRemoved || (var.valid() && !isUsers) ? Ink::Muted : Ink::Text,
           .bold = isUsers && !line.isRemoved,
           .plate = isPicked ? Ink::Picked : Ink::None,
           .subject = var.valid() ? Subject{Subject::Kind::Value, var.index} : Subject(),
           .key = keyOf('x', row, number * kMostPieces + i)});
      used += codePointCount(text);
      at.x = start.x + used * advance;
    }
    if (line.isRemoved)
      figure_.links.push_back({.key = keyOf('k', row, number),
                               .curve = Curve::between(start, at),
                               .ink = Ink::Warn,
                               .width = 1.5});
  }

  bool isCurrent(const Layout::Edge& edge) const {
    if (const auto* closed = growth_.fact<LoopClosed>())
      return edge.to == closed->header && edge.from >= edge.to;
    const bool isAboutWaysIn =
        growth_.fact<Joined>() != nullptr || growth_.fact<PhiPlaced>() != nullptr;
    return isAboutWaysIn ? edge.to == growth_.currentNode()
                         : growth_.fact<FalseEdgeTaken>() != nullptr &&
                               edge.from == growth_.currentNode() && isFalse(edge);
  }

  bool isFalse(const Layout::Edge& edge) const {
    return body_.nodes[edge.from].successors[0] != edge.to;
  }

  void drawEdge(int index) {
    const Layout::Edge& edge = layout_.edges[index];
    const bool current = isCurrent(edge);
    // A false edge is taken before the node at its end is made.
    const bool isAwaited = current && growth_.fact<FalseEdgeTaken>() != nullptr;
    if (!growth_.exists(edge.from, edge.to) && !isAwaited) return;
    drawPath(edge.points,
             {.ink = current ? Ink::Accent : Ink::Text,
              .width = current ? 2.6 : 1.6,
              .arrow = true,
              .subject = {Subject::Kind::Edge, edge.from.index, edge.to.index}},
             'e', index);

    const Box& source = layout_.rows[growth_.rowOf(edge.from)].node;
    const Point beside{edge.points[0].x + 7, source.bottom + 10};
    if (body_.nodes[edge.from].kind == Node::Kind::Cond)
      figure_.texts.push_back({.at = beside,
                               .text = isFalse(edge) ? "F" : "T",
                               .size = kSmallFont,
                               .ink = current ? Ink::Accent : Ink::Muted,
                               .bold = true,
                               .key = keyOf('f', index)});
    if (isAwaited || (current && growth_.fact<LoopClosed>() != nullptr))
      figure_.focus = Box::around(isAwaited ? edge.points.back() : edge.points[0], {40, 40});

    if (const auto* placed = growth_.fact<PhiPlaced>(); placed != nullptr && current) {
      const Node& join = body_.nodes[edge.to];
      const auto k = std::ranges::find(join.predecessors, edge.from) - join.predecessors.begin();
      const bool takesLane = edge.points.size() > 2;
      figure_.texts.push_back(
          {.at = takesLane ? Point{source.right, beside.y + 1} : beside + Point{3, 1},
           .text = shortened(growth_.nameOf(join.phis[placed->phi].args[k]), 14),
           .size = kFont - 1,
           .ink = Ink::Accent,
           .align = takesLane ? Text::Align::Right : Text::Align::Left,
           .bold = true,
           .plate = Ink::Paper});
    }
  }

  /// Straight pieces with round corners between them. Only the last piece has the arrow.
  void drawPath(const std::vector<Point>& points, const Link& style, char family, int number) {
    int piece = 0;
    const auto add = [&](Curve curve, bool isLast) {
      Link& link = figure_.links.emplace_back(style);
      link.key = keyOf(family, number, piece++);
      link.curve = curve;
      link.arrow = style.arrow && isLast;
    };
    Point from = points[0];
    for (std::size_t i = 1; i + 1 < points.size(); ++i) {
      const auto towards = [&](Point other) {
        const double length = std::max((other - points[i]).length(), 1.0);
        return mix(points[i], other, std::min(kCornerRadius / length, 0.4));
      };
      add(Curve::between(from, towards(points[i - 1])), false);
      from = towards(points[i + 1]);
      add({towards(points[i - 1]), points[i], from}, false);
    }
    add(Curve::between(from, points.back()), true);
  }

  const Growth& growth_;
  const Body& body_;
  const Layout& layout_;
  const Selection& selection_;
  IdVector<NodeId, std::string> order_;  // Each node's place in it, at the last step.
  Figure figure_;
  int lastLine_ = 0;
};

}  // namespace

Figure draw(const Growth& growth, const Layout& layout, const Selection& selection) {
  return Artist(growth, layout, selection).run();
}

Diagram diagramOf(const Growth& growth) {
  const Body& body = growth.body();
  Diagram diagram{.directed = true};
  for (const NodeId id : body.nodes.ids()) {
    if (!growth.exists(id)) break;
    std::string label(nameOf(body.nodes[id].kind));
    for (const Line& line : growth.linesOf(id))
      if (!line.isRemoved) label += '\n' + line.text();
    diagram.nodes.push_back({fmt::format("node{}", id.index),
                             {{"shape", "box"},
                              {"label", label},
                              {"penwidth", id == growth.currentNode() ? "3" : "1"}}});

    const std::vector<NodeId>& successors = body.nodes[id].successors;
    for (std::size_t i = 0; i < successors.size(); ++i) {
      if (!growth.exists(id, successors[i])) continue;
      Diagram::Edge& edge =
          diagram.edges.emplace_back(Diagram::Edge{id.index, successors[i].index});
      if (body.nodes[id].kind == Node::Kind::Switch)
        edge.attributes = {{"label", casesFor(body.nodes[id], successors[i])}};
      if (body.nodes[id].kind == Node::Kind::Cond)
        edge.attributes = {{"label", i == 0 ? "true" : "false"}};
    }
  }

  const int firstRow = static_cast<int>(diagram.nodes.size());
  for (int index = 0; index < std::ssize(growth.rows()) && growth.exists(growth.rows()[index]);
       ++index) {
    const OutlineRow& row = growth.rows()[index];
    const bool isSimple = body.statements[row.statement].kind == Statement::Kind::Simple;
    diagram.nodes.push_back(
        {fmt::format("statement{}", index),
         {{"label", fmt::format("{}{}{}\nline {}", chipLabelOf(body, row), isSimple ? " " : "",
                                isSimple ? nameOf(body.nodes[row.node].kind) : "",
                                spanOf(body, row).line)}}});
    if (row.previous >= 0)
      diagram.edges.push_back({firstRow + row.previous, firstRow + index, {{"label", "next"}}});
    else if (row.parent >= 0)
      diagram.edges.push_back(
          {firstRow + row.parent, firstRow + index, {{"label", std::string(row.list)}}});
  }
  return diagram;
}

}  // namespace spillway::scenes::growing
