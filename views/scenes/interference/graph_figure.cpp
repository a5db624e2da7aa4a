#include "views/scenes/interference/graph_views.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>

#include "views/figure/routing.h"
#include "views/scenes/common/words.h"
#include "views/scenes/interference/graph_frame.h"

namespace spillway::scenes {
namespace {

using namespace figure;
using regalloc::MoveState;
using regalloc::NodeState;
using Phase = GraphState::Phase;

constexpr std::size_t kMostLinks = 400;  // Past this many, plain edges become strands.
constexpr double kFrameHeight = 500;     // A picture this tall has its stack at natural size.

template <class List, class Item>
bool has(const List& list, const Item& item) {
  return std::ranges::find(list, item) != list.end();
}

class GraphPainter {
 public:
  GraphPainter(const GraphState& state, const RoundLayout& layout, Arrangement arrangement,
               const DrawOptions& options)
      : state_(state),
        layout_(layout),
        arrangement_(std::move(arrangement)),
        unit_(std::max(1.0, arrangement_.bounds.height() / kFrameHeight)),
        homes_(state.nodes.size()) {
    if (const NodeId picked = state.nodeOf(options.selection.value); picked.valid())
      picked_ = shownAs(picked);
    for (const NodeId node : state.spotlight.nodes) current_.push_back(shownAs(node));
    for (const NodeId node : state.nodes.ids()) {
      if (!arrangement_.places[node]) continue;
      homes_[node] = nodeShape(node);
      if (layout.isSmall()) router_.avoid(homes_[node].box.centre(), layout.sizes[node]);
    }
  }

  Figure draw() && {
    figure_.bounds = arrangement_.bounds.grown(kGraphMargin);
    figure_.squeeze = arrangement_.squeeze;
    drawEdges();
    drawMoves();
    drawNodes();
    if (arrangement_.hasWell && state_.phase == Phase::Spilling)
      drawFrame();
    else if (arrangement_.hasWell && state_.phase != Phase::Building && state_.hasStack())
      drawStack();
    if (!arrangement_.note.empty()) {
      figure_.texts.push_back({.at = {arrangement_.bounds.centre().x, figure_.bounds.bottom + 6},
                               .text = arrangement_.note,
                               .size = 15,
                               .ink = Ink::Muted,
                               .align = Text::Align::Centre});
      figure_.bounds.bottom += 20;
    }
    return std::move(figure_);
  }

 private:
  NodeId shownAs(NodeId node) const { return layout_.drawnAs[state_.resolve(node)]; }
  bool isShown(NodeId node) const { return node.valid() && arrangement_.places[node]; }
  bool isCentral(NodeId node) const {
    return node == picked_ || (current_.size() <= 3 && has(current_, node));
  }
  Key keyOf(char family, NodeId node) const {
    return figure::keyOf(family, state_.problem().nodes[node].reg.index);
  }

  Shape nodeShape(NodeId node) const {
    const regalloc::NodeFacts& facts = state_.nodes[node];
    const bool isMachine = state_.problem().isPrecoloured(node);
    const bool isGroup = layout_.groupSize[node] > 1;
    const regalloc::Problem::Node& given = state_.problem().nodes[node];
    Shape shape{
        .key = keyOf('n', node), .square = isMachine || given.isInMemory(), .fontSize = kNodeFont};
    shape.label = isGroup ? groupLabel(layout_.groupSize[node]) : nodeLabel(state_.names(node));
    const bool hasSlot = facts.slot.valid() && !given.isInMemory();
    shape.box =
        Box::around(*arrangement_.places[node], nodeSize(shape.label, given.pair || hasSlot));
    shape.reg = isGroup ? kNoRegister : facts.colour.index;
    if (given.pair) shape.sublabel = "pair";
    if (!isMachine && facts.colour.valid()) shape.sublabel = state_.colourName(node, facts.colour);
    if (hasSlot) shape.sublabel = slotName(facts.slot, given.width());
    if (facts.state == NodeState::Dead) shape.sublabel = "dead";
    shape.hatched = facts.state == NodeState::Spilled || facts.slot.valid();
    if (facts.state == NodeState::Pseudo && state_.phase <= Phase::Simplifying) {
      shape.badge = std::to_string(facts.degree);
      shape.badgeInk = state_.isHigh(node) ? Ink::Warn : Ink::Muted;
    }
    shape.ringed = has(current_, node);
    shape.picked = node == picked_;
    shape.draggable = arrangement_.whole;
    shape.subject = state_.subjectOf(node);
    return shape;
  }

  void drawNodes() {
    for (const NodeId node : state_.spotlight.evidence) {
      if (!isShown(shownAs(node))) continue;
      homes_[shownAs(node)].ink = Ink::Warn;
      homes_[shownAs(node)].lineWidth = 3.5;
    }
    for (const NodeId node : state_.nodes.ids()) {
      if (!isShown(node)) continue;
      Shape shape = homes_[node];
      if (shownAs(node) != node) {  // It has slid into its survivor.
        if (!layout_.isSmall()) continue;
        shape = {.key = shape.key,
                 .box = Box::around(homes_[shownAs(node)].box.centre(), shape.box.size()),
                 .label = shape.label,
                 .fontSize = kNodeFont,
                 .opacity = 0};
      } else if (state_.isGone(node)) {  // It has left a ghost.
        if (state_.stacked[node]) shape.key = keyOf('g', node);
        shape.ink = Ink::Faint;
        shape.lineWidth = 1.5;
        shape.dashed = true;
        shape.hatched = shape.hatched && !state_.stacked[node];
      }
      figure_.shapes.push_back(std::move(shape));
    }
  }

  /// Draws the column beside the graph. Returns the places, from the bottom up, of the last of
  /// `count` entries: as many as fit.
  std::vector<Box> drawWell(const std::string& title, std::size_t count, double height) {
    const Box& area = arrangement_.bounds;
    const Box well{area.right + 2 * kGraphMargin * unit_, area.top + 18 * unit_,
                   area.right + (2 * kGraphMargin + kWellWidth) * unit_, area.bottom};
    figure_.bounds.right = well.right + kGraphMargin / 2;
    figure_.tiles.push_back({well});
    const auto caption = [&](std::string text, double y) {
      figure_.texts.push_back(
          {{well.centre().x, y}, std::move(text), 14 * unit_, Ink::Muted, Text::Align::Centre});
    };
    caption(title, area.top + 4 * unit_);

    const double pitch = (height + 6) * unit_;
    const auto room = static_cast<std::size_t>(well.height() / pitch);
    const std::size_t hidden = count <= room ? 0 : count - room + 1;
    double y = well.bottom - pitch / 2 - 2 * unit_;
    if (hidden > 0) {
      caption(fmt::format("+{}", hidden), y);
      y -= pitch;
    }
    std::vector<Box> places;
    for (std::size_t i = hidden; i < count; ++i, y -= pitch)
      places.push_back(
          Box::around({well.centre().x, y}, {well.width() - 8 * unit_, height * unit_}));
    return places;
  }

  double fontInWell(const std::string& label) const {
    return (textWidth(label, 15) < kWellWidth - 18 ? 15 : 13) * unit_;
  }

  void drawFrame() {
    const std::vector<FrameSlot> frame = frameOf(state_);
    const std::vector<Box> places = drawWell("frame", frame.size(), 42);
    for (std::size_t i = 0; i < places.size(); ++i) {
      const FrameSlot& slot = frame[frame.size() - places.size() + i];
      const std::string label = shortened(fmt::to_string(fmt::join(slot.names(state_), " ")), 9);
      const auto newcomer = std::ranges::find_first_of(slot.nodes, current_);
      Shape shape{.key = figure::keyOf('f', slot.slot.index),
                  .box = places[i],
                  .square = true,
                  .label = label,
                  .sublabel = slotName(slot.slot),
                  .fontSize = fontInWell(label),
                  .lineWidth = 1.5 * unit_};
      if (newcomer != slot.nodes.end()) {
        shape.ink = Ink::Accent;
        shape.lineWidth *= 2;
        shape.subject = state_.subjectOf(*newcomer);
        if (isShown(*newcomer)) shape.origin = homes_[*newcomer].box.centre();
      }
      figure_.shapes.push_back(std::move(shape));
    }
  }

  void drawStack() {
    const std::vector<Box> places = drawWell("stack", state_.stack.size(), 26);
    for (std::size_t i = 0; i < places.size(); ++i) {
      const NodeId node = state_.stack[state_.stack.size() - places.size() + i];
      const std::string label = shortened(state_.name(node), 9);
      figure_.shapes.push_back({.key = keyOf('n', node),
                                .box = places[i],
                                .label = label,
                                .badge = state_.potentialSpill[node] ? "?" : "",
                                .fontSize = fontInWell(label),
                                .badgeInk = Ink::Warn,
                                .lineWidth = (has(current_, node) ? 3 : 1.5) * unit_,
                                .hatched = state_.nodes[node].state == NodeState::Spilled,
                                .picked = node == picked_,
                                .subject = state_.subjectOf(node)});
    }
  }

  /// The problem's edges with their ends read through aliases, each pair once: (pair, first edge).
  /// They are in the order of their pairs.
  std::vector<std::pair<Key, int>> resolvedEdges() const {
    IdVector<NodeId, NodeId> shown;
    for (const NodeId node : state_.nodes.ids()) shown.add(shownAs(node));
    const auto endsOf = [&](int index) -> std::pair<NodeId, NodeId> {
      const regalloc::Problem::Edge& edge = state_.problem().edges[index];
      return std::minmax(shown[edge.defined], shown[edge.live]);
    };
    // Only the edges that a merge or a group has moved are out of the layout's order.
    std::vector<std::pair<Key, int>> edges;
    std::vector<std::pair<Key, int>> moved;
    edges.reserve(state_.edgesKnown);
    for (const auto& [key, index] : layout_.sortedEdges) {
      const auto [a, b] = endsOf(index);
      if (index >= state_.edgesKnown || !isShown(a) || !isShown(b) ||
          state_.problem().isPrecoloured(b))
        continue;
      if (arrangement_.whole || isCentral(a) || isCentral(b))
        (pairKey(a, b) == key ? edges : moved).emplace_back(pairKey(a, b), index);
    }
    std::ranges::sort(moved);
    const auto firstMoved = edges.insert(edges.end(), moved.begin(), moved.end());
    std::ranges::inplace_merge(edges, firstMoved);
    const auto repeats = std::ranges::unique(edges, {}, &std::pair<Key, int>::first);
    edges.erase(repeats.begin(), repeats.end());
    return edges;
  }

  void drawEdges() {
    std::set<Key> added;
    for (const auto& [a, b] : state_.spotlight.edges) added.insert(pairKey(shownAs(a), shownAs(b)));
    std::set<Key> blocking;
    for (const NodeId obstacle : state_.spotlight.evidence)
      for (const NodeId node : current_) blocking.insert(pairKey(shownAs(obstacle), node));

    const std::vector<std::pair<Key, int>> edges = resolvedEdges();
    const bool dense = edges.size() > kMostLinks;
    if (dense) figure_.strands.reserve(edges.size());
    std::vector<Link> lit;
    for (const auto& [pair, index] : edges) {
      const regalloc::Problem::Edge& edge = state_.problem().edges[index];
      const NodeId a = shownAs(edge.defined);
      const NodeId b = shownAs(edge.live);
      const bool counts = state_.phase == Phase::Building || state_.phase == Phase::Spilling ||
                          state_.problem().weight(a, b) > 0;
      // An edge to memory has no part in colouring, so it is drawn only when it is asked about.
      if (!counts && a != picked_ && b != picked_) continue;
      const bool gone = state_.isGone(a) || state_.isGone(b);
      const bool ofCurrent =
          (has(current_, a) && !state_.stacked[b]) || (has(current_, b) && !state_.stacked[a]);
      Link link{.ink = gone ? Ink::Faint : Ink::Muted, .width = gone ? 1.2 : 2};
      if (blocking.contains(pair))
        link = {.ink = Ink::Warn, .width = 3.5};
      else if (added.contains(pair))
        link = {.ink = Ink::Accent, .width = 3.5};
      else if (!gone && (a == picked_ || b == picked_))
        link = {.ink = Ink::Text, .width = 3.5};
      else if (ofCurrent && state_.phase != Phase::Building && !state_.spotlight.at.block.valid())
        link = {.ink = gone ? Ink::Muted : Ink::Text, .width = gone ? 1.2 : 2.5};
      const bool plain = link.ink == (gone ? Ink::Faint : Ink::Muted);

      if (dense && !gone)
        figure_.strands.push_back(
            {pair, homes_[std::min(a, b)].box.centre(), homes_[std::max(a, b)].box.centre()});
      if (dense && plain) continue;
      const auto& nodes = state_.problem().nodes;
      link.key = figure::keyOf('e', nodes[edge.defined].reg.index, nodes[edge.live].reg.index);
      link.subject = {Subject::Kind::Edge, edge.defined.index, edge.live.index};
      link.curve = route(a, b);
      (gone ? figure_.links : lit).push_back(link);
    }
    std::ranges::stable_sort(lit, {}, &Link::width);
    figure_.links.insert(figure_.links.end(), lit.begin(), lit.end());
  }

  /// Moves in the same direction between the same nodes, in the same state, share one arrow.
  void drawMoves() {
    std::map<std::tuple<NodeId, NodeId, MoveState, int, regalloc::MoveKind>, std::vector<MoveId>>
        arrows;
    for (MoveId move(state_.firstMoveKnown); move.index < state_.moves.size(); ++move.index) {
      const NodeId from = shownAs(state_.src(move));
      const NodeId to = shownAs(state_.dst(move));
      if (from == to || !isShown(from) || !isShown(to)) continue;
      if (arrangement_.whole || isCentral(from) || isCentral(to))
        arrows[{from, to, state_.moves[move].state, state_.moves[move].hicount,
                state_.problem().kindOf(move)}]
            .push_back(move);
    }

    std::vector<std::pair<Curve, Text>> labels;
    for (const auto& [arrow, moves] : arrows) {
      const auto& [from, to, moveState, hicount, kind] = arrow;
      const bool current = std::ranges::find_first_of(moves, state_.spotlight.moves) != moves.end();
      const bool gone = !current && (state_.isGone(from) || state_.isGone(to));
      const Ink ink = current                ? Ink::Accent
                      : gone                 ? Ink::Faint
                      : isPending(moveState) ? Ink::Good
                                             : Ink::Muted;
      const Link link{figure::keyOf('m', moves[0].index, state_.round->number),
                      route(from, to, 3),
                      ink,
                      current ? 3.5 : 2,
                      true,
                      true,
                      {Subject::Kind::Move, moves[0].index}};
      figure_.links.push_back(link);
      if (gone || state_.phase == Phase::Building ||
          !(current || layout_.isSmall() || !arrangement_.whole))
        continue;
      std::string text(state_.stateName(moves[0]));
      if (text.empty()) continue;
      // Its state is the point if this step has changed it, or if it waits for something.
      const bool isThePoint = current || isParked(moveState) || from == picked_ || to == picked_;
      if (isParked(moveState)) text = text.substr(0, text.find('_'));
      if (hicount > 0 && state_.phase == Phase::Simplifying) text += fmt::format(" {}", hicount);
      if (kind == regalloc::MoveKind::PairToPair) text.insert(0, "PAIR ");
      if (!state_.problem().moves[moves[0]].mayMerge()) text = nameOf(kind);
      if (!isThePoint && kind == regalloc::MoveKind::RegToReg) text.clear();
      if (moves.size() > 1) text += fmt::format("{}×{}", text.empty() ? "" : " ", moves.size());
      if (text.empty()) continue;
      labels.emplace(
          current ? labels.begin() : labels.end(), link.curve,
          Text{{}, text, 13, ink, Text::Align::Centre, true, Ink::Paper, link.subject, link.key});
    }

    std::vector<Box> taken;
    for (const NodeId node : state_.nodes.ids())
      if (isShown(node) && shownAs(node) == node) taken.push_back(homes_[node].box.grown(6));
    for (auto& [curve, text] : labels)
      if (placeLabel(text, curve, figure_.bounds, taken)) figure_.texts.push_back(std::move(text));
  }

  Curve route(NodeId from, NodeId to, double gap = 0) {
    const Point start = homes_[from].box.centre();
    const Point end = homes_[to].box.centre();
    const bool careful = layout_.isSmall() || !arrangement_.whole;
    return trimmed(careful ? router_.route(start, end) : Curve::between(start, end), homes_[from],
                   homes_[to], gap);
  }

  const GraphState& state_;
  const RoundLayout& layout_;
  Arrangement arrangement_;
  double unit_;
  IdVector<NodeId, Shape> homes_;
  std::vector<NodeId> current_;
  NodeId picked_;
  Router router_;
  Figure figure_;
};

}  // namespace

Figure drawGraph(const GraphState& state, const RoundLayout& layout, Extent extent,
                 const DrawOptions& options) {
  return GraphPainter(state, layout, arrange(state, layout, extent, options), options).draw();
}

}  // namespace spillway::scenes
