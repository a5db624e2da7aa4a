#include "views/scenes/interference/graph_arrangement.h"

#include <fmt/format.h>

#include <set>

namespace spillway::scenes {
namespace {

Arrangement arrangeWhole(const GraphState& state, const RoundLayout& layout, const Pins& pins) {
  Arrangement arrangement{.bounds = layout.bounds};
  if (!layout.placed) arrangement.note = "This graph is too large to draw whole";
  for (const NodeId node : state.nodes.ids())
    arrangement.places.add(layout.placed && layout.drawnAs[node] == node
                               ? std::optional(homeOf(state, layout, pins, node))
                               : std::nullopt);
  return arrangement;
}

/// Brings the nodes closer together, so that the picture fits with its text no smaller, but never
/// so far that two of them meet. The user's dragging has no say, or the others would move with it.
void squeezeInto(Size room, const RoundLayout& layout, Arrangement& arrangement) {
  const auto boxAt = [&](NodeId node, Point place, Point by) {
    return Box::around({place.x * by.x, place.y * by.y}, layout.sizes[node]);
  };
  std::vector<NodeId> nodes;
  for (const NodeId node : arrangement.places.ids())
    if (arrangement.places[node]) nodes.push_back(node);
  const auto boundsAt = [&](Point by) {
    const Box& all = layout.bounds;
    Box bounds{all.left * by.x, all.top * by.y, all.right * by.x, all.bottom * by.y};
    for (const NodeId node : nodes) bounds = bounds.united(boxAt(node, layout.places[node], by));
    return bounds;
  };
  const auto isCrowded = [&](Point by) {
    for (const NodeId a : nodes)
      for (const NodeId b : nodes)
        if (a < b && boxAt(a, layout.places[a], by).grown(7).meets(boxAt(b, layout.places[b], by)))
          return true;
    return false;
  };
  Point& by = arrangement.squeeze;
  for (bool moved = true; std::exchange(moved, false);) {
    constexpr double kNotch = 0.97;
    for (const Point closer : {Point{by.x * kNotch, by.y}, Point{by.x, by.y * kNotch}}) {
      const bool across = closer.y == by.y && closer.x < by.x;
      const bool isNeeded =
          across ? boundsAt(by).width() > room.width : boundsAt(by).height() > room.height;
      const Point wanted = across ? closer : Point{by.x, closer.y};
      if (!isNeeded || std::min(wanted.x, wanted.y) < 0.5 || isCrowded(wanted)) continue;
      by = wanted;
      moved = true;
    }
  }
  arrangement.bounds = boundsAt(by);
  for (const NodeId node : nodes) {
    const Box box = boxAt(node, *arrangement.places[node], by);
    arrangement.places[node] = box.centre();
    arrangement.bounds = arrangement.bounds.united(box);
  }
}

/// The step's own nodes down the middle, and their neighbours in an arc on either side.
Arrangement arrangeNeighbourhood(const GraphState& state, const RoundLayout& layout, Size room,
                                 NodeId picked) {
  constexpr double kRow = 56;
  const Size size{std::clamp(room.width, 500.0, 620.0),
                  std::clamp(room.height - 20, 4 * kRow, 580.0)};
  const auto mostShown = 2 * static_cast<std::size_t>(size.height / kRow);
  const Spotlight& spotlight = state.spotlight;
  std::vector<NodeId> middle =
      spotlight.nodes.size() <= 3 ? spotlight.nodes : std::vector<NodeId>();
  if (middle.empty() && picked.valid() &&
      layout.drawnAs[state.resolve(picked)] == state.resolve(picked))
    middle = {state.resolve(picked)};
  std::vector<NodeId> around;
  IdVector<NodeId, bool> seen(state.nodes.size(), false);
  for (const NodeId node : middle) seen[node] = true;
  const auto consider = [&](NodeId node) {
    node = layout.drawnAs[node];
    if (!node.valid() || seen[node] || state.stacked[node]) return;
    seen[node] = true;
    around.push_back(node);
  };
  std::ranges::for_each(spotlight.evidence, consider);
  for (const auto& [a, b] : spotlight.edges) consider(a), consider(b);
  for (const MoveId move : spotlight.moves) consider(state.dst(move)), consider(state.src(move));
  // Each register that a neighbour holds must be seen, or it would look free.
  for (std::set<int> held; const NodeId node : middle)
    for (const NodeId neighbour : state.neighbours(node))
      if (const auto colour = state.nodes[state.resolve(neighbour)].colour;
          colour.valid() && held.insert(colour.index).second)
        consider(neighbour);
  for (const NodeId node : middle) std::ranges::for_each(state.neighbours(node), consider);
  if (middle.empty()) {
    std::ranges::for_each(spotlight.nodes, consider);
    std::vector<NodeId> all;
    for (const NodeId node : state.nodes.ids())
      if (state.resolve(node) == node && !state.problem().isPrecoloured(node)) all.push_back(node);
    std::ranges::stable_sort(all, std::greater(),
                             [&](NodeId node) { return state.nodes[node].degree; });
    std::ranges::for_each(all, consider);
  }

  Arrangement arrangement{IdVector<NodeId, std::optional<Point>>(state.nodes.size()),
                          Box::around({}, size), false,
                          room.width >= size.width + kWellWidth + 2 * kGraphMargin};
  const std::size_t shown = std::min(around.size(), mostShown);
  arrangement.note =
      middle.empty()
          ? fmt::format("{} of {} nodes. Select one to see its edges", shown, around.size())
      : shown == around.size()
          ? "This step's neighbourhood only"
          : fmt::format("This step's neighbourhood: {} of {} nodes", shown, around.size());
  around.resize(shown);
  std::ranges::sort(around);
  const auto spread = [](std::size_t index, std::size_t count, double pitch) {
    return (static_cast<double>(index) - static_cast<double>(count - 1) / 2) * pitch;
  };
  for (std::size_t i = 0; i < middle.size(); ++i)
    arrangement.places[middle[i]] = Point{0, spread(i, middle.size(), size.height / 3)};
  const std::size_t onLeft = (around.size() + 1) / 2;
  for (std::size_t i = 0; i < around.size(); ++i) {
    const bool left = i < onLeft;
    const std::size_t count = left ? onLeft : around.size() - onLeft;
    const double y = spread(left ? i : i - onLeft, count,
                            std::min(110.0, size.height / static_cast<double>(count)));
    const double half = std::min(layout.sizes[around[i]].width / 2, 90.0);
    arrangement.places[around[i]] = Point{
        (left ? -1 : 1) * (size.width / 2 - 5 - half - y * y / (size.width < 600 ? 3000 : 900)), y};
  }
  return arrangement;
}

}  // namespace

Arrangement arrange(const GraphState& state, const RoundLayout& layout, Extent extent,
                    const DrawOptions& options) {
  const Size pane = options.room.value_or(Size{HUGE_VAL, HUGE_VAL});
  const Size room{pane.width - 2 * kGraphMargin, pane.height - 2 * kGraphMargin - 2};
  Arrangement whole = arrangeWhole(state, layout, options.pins);
  if (layout.isSmall() && options.room)
    squeezeInto({room.width - kWellWidth - 1.5 * kGraphMargin, room.height}, layout, whole);
  const bool fits =
      layout.isAlwaysWhole() ||
      (layout.isSmall() && !(options.room && layout.isDense()) &&
       whole.bounds.width() + kWellWidth <= room.width && whole.bounds.height() <= room.height);
  const bool near = (extent == Extent::NearTheStep || !layout.placed) && !fits &&
                    std::ranges::all_of(state.spotlight.nodes,
                                        [&](NodeId node) { return layout.drawnAs[node] == node; });
  return near ? arrangeNeighbourhood(state, layout, room, state.nodeOf(options.selection.value))
              : whole;
}

Point homeOf(const GraphState& state, const RoundLayout& layout, const Pins& pins, NodeId node) {
  const auto pin = pins.find(state.uniqueName(node));
  if (pin == pins.end()) return layout.places[node];
  const Size size = layout.sizes[node];
  const Box& bounds = layout.bounds;
  return {std::max(bounds.left + size.width / 2,
                   std::min(pin->second.x, bounds.right - size.width / 2)),
          std::max(bounds.top + size.height / 2,
                   std::min(pin->second.y, bounds.bottom - size.height / 2))};
}

}  // namespace spillway::scenes
