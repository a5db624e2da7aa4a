#include "views/scenes/interference/graph_layout.h"

#include <fmt/ranges.h>

#include <set>

#include "views/scenes/interference/graph_state.h"

namespace spillway::scenes {
namespace {

using regalloc::Problem;

constexpr int kLongestName = 14;
constexpr std::size_t kSmallestGroup = 4;
constexpr std::size_t kMostNodesPlaced = 3'000;
constexpr std::size_t kMostEdgesPlaced = 100'000;
// Even a tiny graph gets this much, for the stack beside it and for room to drag its nodes.
constexpr Size kLeastBounds{380, 340};

void groupMachineRegisters(const Problem& problem, RoundLayout& layout) {
  IdVector<NodeId, std::vector<NodeId>> neighbours(problem.k);
  IdVector<NodeId, bool> hasMoves(problem.nodes.size(), false);
  for (const Problem::Edge& edge : problem.edges) {
    const auto [low, high] = std::minmax(edge.defined, edge.live);
    if (problem.isPrecoloured(low)) neighbours[low].push_back(high);
  }
  for (const Problem::Move& move : problem.moves) hasMoves[move.dst] = hasMoves[move.src] = true;

  for (const NodeId node : problem.nodes.ids()) layout.drawnAs.add(node);
  layout.groupSize = IdVector<NodeId, int>(problem.nodes.size(), 1);
  std::map<std::vector<NodeId>, std::vector<NodeId>> groups;
  for (const NodeId reg : neighbours.ids()) {
    std::ranges::sort(neighbours[reg]);
    if (!hasMoves[reg]) groups[neighbours[reg]].push_back(reg);
  }
  for (const auto& [shared, group] : groups) {
    if (!shared.empty() && group.size() < kSmallestGroup) continue;
    for (const NodeId reg : group) layout.drawnAs[reg] = shared.empty() ? NodeId() : group[0];
    layout.groupSize[group[0]] = static_cast<int>(group.size());
  }
}

void measureNodes(const regalloc::Round& round, RoundLayout& layout) {
  GraphState state(round);
  for (const NodeId node : state.nodes.ids())
    layout.sizes.add(nodeSize(layout.groupSize[node] > 1 ? groupLabel(layout.groupSize[node])
                                                         : nodeLabel(state.names(node)),
                              round.problem.nodes[node].pair));
  for (const regalloc::Event& event : round.colouring.events) {
    state.apply(event);
    NodeId grown;
    if (const auto* merge = std::get_if<regalloc::Coalesced>(&event.what))
      grown = merge->verdict.survivor;
    if (const auto* merge = std::get_if<regalloc::SlotsMerged>(&event.what))
      grown = merge->survivor;
    const auto* given = std::get_if<regalloc::SlotGiven>(&event.what);
    if (given != nullptr) grown = given->node;
    if (!grown.valid()) continue;
    const Size now = nodeSize(nodeLabel(state.names(grown)), given != nullptr);
    Size& most = layout.sizes[grown];
    most = {std::max(most.width, now.width), std::max(most.height, now.height)};
  }
}

/// The sketch's nodes are `order`, in that order. It has the edges between them.
figure::Sketch sketchOf(const Problem& problem, const RoundLayout& layout,
                        const std::vector<NodeId>& order) {
  figure::Sketch sketch;
  IdVector<NodeId, int> index(problem.nodes.size(), -1);
  for (const NodeId node : order) {
    index[node] = static_cast<int>(sketch.sizes.size());
    sketch.sizes.push_back(layout.sizes[node]);
  }
  std::set<std::pair<NodeId, NodeId>> moved;
  for (const Problem::Move& move : problem.moves)
    if (move.dst != move.src && moved.insert(std::minmax(move.dst, move.src)).second)
      sketch.edges.push_back({index[move.dst], index[move.src], true});
  for (const Problem::Edge& edge : problem.edges)
    if (index[edge.defined] >= 0 && index[edge.live] >= 0 &&
        !moved.contains(std::minmax(edge.defined, edge.live)))
      sketch.edges.push_back({index[edge.defined], index[edge.live]});
  return sketch;
}

/// Places the variables, and the machine registers that they have moves with. K decides which
/// other registers there are, and how far merges make nodes grow, so neither has a say here.
void placeFirst(const Problem& problem, RoundLayout layout, const figure::Layouter& layouter,
                std::map<machine::Reg, Point>& known) {
  constexpr double kRoomToGrow = 16;
  IdVector<NodeId, bool> hasMoves(problem.nodes.size(), false);
  for (const Problem::Move& move : problem.moves) hasMoves[move.dst] = hasMoves[move.src] = true;
  std::vector<NodeId> order;
  for (const NodeId node : problem.nodes.ids()) {
    if (problem.isPrecoloured(node) && !hasMoves[node]) continue;
    order.push_back(node);
    layout.sizes[node] = nodeSize(nodeLabel({problem.nodes[node].name}), problem.nodes[node].pair);
    layout.sizes[node].width += kRoomToGrow;
  }
  figure::Sketch sketch = sketchOf(problem, layout, order);
  std::ranges::stable_sort(sketch.edges, {},
                           [](const auto& edge) { return std::minmax({edge.a, edge.b}); });
  std::vector<Point> places = figure::fitToFrame(sketch, layouter(sketch));
  figure::untangle(sketch, places, 0);
  for (std::size_t i = 0; i < order.size(); ++i) known[problem.nodes[order[i]].reg] = places[i];
}

/// `known` has the last place of every register that earlier rounds of this class drew.
RoundLayout layOut(const regalloc::Round& round, const figure::Layouter& layouter,
                   std::map<machine::Reg, Point>& known, const Box& earlierBounds) {
  const Problem& problem = round.problem;
  RoundLayout layout;
  groupMachineRegisters(problem, layout);
  measureNodes(round, layout);
  for (int i = 0; i < std::ssize(problem.edges); ++i)
    layout.sortedEdges.emplace_back(pairKey(problem.edges[i].defined, problem.edges[i].live), i);
  std::ranges::sort(layout.sortedEdges);

  std::vector<NodeId> order;
  for (const NodeId node : problem.nodes.ids())
    if (layout.drawnAs[node] == node) order.push_back(node);
  layout.drawnCount = static_cast<int>(order.size());
  layout.places = IdVector<NodeId, Point>(problem.nodes.size());
  layout.bounds = Box::around({}, kLeastBounds);
  layout.placed = order.size() <= kMostNodesPlaced && problem.edges.size() <= kMostEdgesPlaced;
  if (!layout.placed) return layout;

  const auto isKnown = [&](NodeId node) { return known.contains(problem.nodes[node].reg); };
  const bool isFirst = std::ranges::none_of(order, isKnown);
  if (isFirst) placeFirst(problem, layout, layouter, known);
  // A node that grows into another must find room again, as a new one does.
  std::vector<Box> taken;
  const auto stays = [&](NodeId node) {
    if (!isKnown(node)) return false;
    const Box box = Box::around(known[problem.nodes[node].reg], layout.sizes[node]);
    if (layout.isSmall() &&
        std::ranges::any_of(taken, [&](const Box& other) { return box.grown(8).meets(other); }))
      return false;
    taken.push_back(box);
    return true;
  };
  std::vector<NodeId> moving;
  for (const NodeId node : std::exchange(order, {})) (stays(node) ? order : moving).push_back(node);
  const auto firstNew = static_cast<int>(order.size());
  order.insert(order.end(), moving.begin(), moving.end());
  const figure::Sketch sketch = sketchOf(problem, layout, order);
  layout.drawnEdges = static_cast<int>(sketch.edges.size());

  std::vector<Point> places;
  for (const NodeId node : order) {
    const machine::Reg reg = problem.nodes[node].reg;
    const auto near =
        known.find(isKnown(node) || isFirst ? reg : round.code->function.regs[reg].parent);
    places.push_back(near != known.end() ? near->second : Point());
  }
  figure::makeRoom(sketch, places, firstNew);
  figure::untangle(sketch, places, firstNew);

  for (std::size_t i = 0; i < order.size(); ++i)
    known[problem.nodes[order[i]].reg] = layout.places[order[i]] = places[i];
  layout.bounds = figure::boundsOf(sketch, places);
  layout.bounds = layout.bounds.united(isFirst ? Box::around(layout.bounds.centre(), kLeastBounds)
                                               : earlierBounds);
  return layout;
}

}  // namespace

RoundLayouts layOutRounds(const regalloc::History& history, const figure::Layouter& layouter,
                          const std::stop_token& stop) {
  RoundLayouts layouts;
  std::map<machine::Reg, Point> known;
  for (const regalloc::Round& round : history.rounds) {
    throwIfStopped(stop);
    layouts.push_back(
        layOut(round, layouter, known, layouts.empty() ? Box() : layouts.back().bounds));
  }
  return layouts;
}

std::string nodeLabel(const std::vector<std::string>& names) {
  constexpr int kLine = 8;
  std::vector<std::string> lines = {figure::shortened(names[0], kLongestName)};
  for (std::size_t i = 1; i < names.size(); ++i) {
    const std::string name = figure::shortened(names[i], kLongestName);
    if (codePointCount(lines.back()) + codePointCount(name) < kLine)
      lines.back() += "·" + name;
    else if (lines.size() == 1)
      lines.push_back("·" + name);
    else
      return fmt::format("{}\n{} +{}", lines[0], lines[1], names.size() - i);
  }
  return fmt::to_string(fmt::join(lines, "\n"));
}

Size nodeSize(const std::string& label, bool wide) {
  constexpr double kWide = 80;
  const bool twoLines = label.find('\n') != std::string::npos;
  const double height = twoLines ? 64 : 48;
  return {
      std::max(wide ? kWide : height, figure::textWidth(label, kNodeFont) + (twoLines ? 28 : 22)),
      height};
}

std::string groupLabel(int registers) { return fmt::format("{} regs", registers); }

}  // namespace spillway::scenes
