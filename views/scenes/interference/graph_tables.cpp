#include "views/scenes/interference/graph_views.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "views/scenes/common/table.h"
#include "views/scenes/common/words.h"

namespace spillway::scenes {
namespace {

using namespace figure;
using regalloc::NodeState;

/// Every edge that the allocator holds: those of the build, and then those that merges added.
std::vector<std::pair<NodeId, NodeId>> storedEdges(const GraphState& state) {
  std::vector<std::pair<NodeId, NodeId>> edges;
  edges.reserve(state.edgesKnown + state.mergeEdges.size());
  for (int i = 0; i < state.edgesKnown; ++i)
    edges.emplace_back(state.problem().edges[i].defined, state.problem().edges[i].live);
  edges.insert(edges.end(), state.mergeEdges.begin(), state.mergeEdges.end());
  return edges;
}

bool isInGraph(const GraphState& state, NodeId node) {
  return !state.isGone(node) && state.nodes[node].state != NodeState::Aliased;
}

bool isCurrent(const GraphState& state, NodeId node) {
  return std::ranges::count(state.spotlight.nodes, node) > 0;
}

int focusOf(const GraphState& state) {
  return state.spotlight.nodes.empty() ? 0 : state.spotlight.nodes[0].index;
}

Table::Piece pieceOf(const GraphState& state, NodeId node, const DrawOptions& options) {
  const bool blocks = std::ranges::count(state.spotlight.evidence, node) > 0;
  const bool current = isCurrent(state, node);
  return {options.unabridged ? state.ownName(node) : shortened(state.ownName(node), 14),
          blocks                   ? Ink::Warn
          : current                ? Ink::Accent
          : isInGraph(state, node) ? Ink::Text
                                   : Ink::Faint,
          blocks || current, state.problem().nodes[node].reg == options.selection.value,
          state.subjectOf(node)};
}

Grid matrixOf(const GraphState& state, const std::vector<NodeId>& shown,
              const std::vector<std::pair<NodeId, NodeId>>& edges) {
  Grid grid{{""}};
  IdVector<NodeId, int> place(state.nodes.size(), -1);
  for (const NodeId node : shown) {
    place[node] = static_cast<int>(grid.rows.size());
    grid.columns.push_back(state.ownName(node));
    grid.rows.emplace_back(shown.size() + 1, "0").front() = state.ownName(node);
  }
  for (const auto& [a, b] : edges)
    if (place[a] >= 0 && place[b] >= 0)
      grid.rows[place[a]][place[b] + 1] = grid.rows[place[b]][place[a] + 1] = "1";
  return grid;
}

}  // namespace

Figure drawBitMatrix(const GraphState& state, const RoundLayout& layout,
                     const DrawOptions& options) {
  constexpr double kCell = 26;
  IdVector<NodeId, double> offset(state.nodes.size(), -1);
  std::vector<NodeId> shown;
  double margin = 0;
  const Excerpt rows(focusOf(state), state.nodes.size(), layout.placed ? state.nodes.size() : 100);
  for (NodeId node(rows.first); node.index < rows.end; ++node.index) {
    if (!layout.drawnAs[node].valid()) continue;
    offset[node] = kCell * static_cast<double>(shown.size());
    shown.push_back(node);
    margin = std::max(margin, textWidth(shortened(state.ownName(node), 14), 15) + 12);
  }
  const double side = kCell * static_cast<double>(shown.size());
  const bool upright = margin < kCell + 8;
  Figure figure{.bounds = Box{-margin, upright ? -kCell : -margin, side, side}.grown(6),
                .maxScale = 1.6};
  if (!rows.note.empty()) {
    figure.texts.push_back({{0, side + 50}, rows.note, 64, Ink::Muted});
    figure.bounds.bottom += 100;
  }

  for (const NodeId node : shown) {
    const Table::Piece name = pieceOf(state, node, options);
    const double at = offset[node];
    if (name.picked || isCurrent(state, node))
      for (const Box& band : {Box{0, at, side, at + kCell}, Box{at, 0, at + kCell, side}})
        figure.tiles.push_back({band, name.picked ? Ink::Picked : Ink::Highlight});
    figure.texts.push_back({{-7, at + kCell / 2},
                            name.text,
                            15,
                            name.ink,
                            Text::Align::Right,
                            name.bold,
                            Ink::None,
                            name.subject});
    figure.texts.push_back({{at + kCell / 2, upright ? -kCell / 2 : -7},
                            name.text,
                            15,
                            name.ink,
                            upright ? Text::Align::Centre : Text::Align::Upwards,
                            name.bold,
                            Ink::None,
                            name.subject});
  }
  const bool ruled = shown.size() <= 100;
  for (std::size_t i = 0; i <= shown.size(); i += ruled ? 1 : shown.size()) {
    const double at = kCell * static_cast<double>(i);
    const double half = ruled ? 0.5 : side / 1000;
    figure.tiles.push_back({{0, at - half, side, at + half}, Ink::Faint});
    figure.tiles.push_back({{at - half, 0, at + half, side}, Ink::Faint});
  }

  std::vector<std::pair<NodeId, NodeId>> edges = storedEdges(state);
  for (const NodeId a : shown)
    for (const NodeId b : shown) {
      if (b >= a || !state.problem().isPrecoloured(a)) break;
      edges.emplace_back(a, b);
    }
  if (options.unabridged) {
    figure.tables.push_back(matrixOf(state, shown, edges));
    figure.tables.back().note = rows.note;
  }
  const std::set<std::pair<NodeId, NodeId>> added(state.spotlight.edges.begin(),
                                                  state.spotlight.edges.end());
  for (const auto& edge : edges) {
    const auto [a, b] = edge;
    if (offset[a] < 0 || offset[b] < 0) continue;
    const Ink ink = added.contains(edge)                         ? Ink::Accent
                    : isInGraph(state, a) && isInGraph(state, b) ? Ink::Text
                                                                 : Ink::Faint;
    for (const auto& [row, column] : {edge, std::pair(b, a)}) {
      const Box cell{offset[column], offset[row], offset[column] + kCell, offset[row] + kCell};
      const Subject subject{Subject::Kind::Edge, a.index, b.index};
      if (layout.isSmall())
        figure.texts.push_back(
            {cell.centre(), "1", 17, ink, Text::Align::Centre, true, Ink::None, subject});
      else
        figure.tiles.push_back({ruled ? cell.grown(-3) : cell, ink, kNoRegister, subject});
    }
  }
  return figure;
}

Figure drawAdjacencyLists(const GraphState& state, const DrawOptions& options) {
  constexpr std::size_t kLongestList = 60;
  IdVector<NodeId, std::vector<NodeId>> lists(state.nodes.size());
  for (const auto& [a, b] : storedEdges(state)) {
    lists[a].push_back(b);
    lists[b].push_back(a);
  }
  Table table{
      {{"node"}, {"state", "", 7}, {"degree"}, {"cost"}, {"list (faint: out of the graph)"}}};
  const bool spans = state.round->settings.spans;
  if (spans) table.columns.insert(table.columns.end() - 1, {"span"});
  const int k = state.problem().k;
  const Excerpt rows(focusOf(state) - k, state.nodes.size() - k, options);
  table.note = rows.note;
  for (NodeId node(k + rows.first); node.index < k + rows.end; ++node.index) {
    const regalloc::NodeFacts& facts = state.nodes[node];
    Table::Cell entries;
    for (const NodeId other : lists[node]) {
      if (entries.size() == kLongestList && !options.unabridged &&
          node != state.nodeOf(options.selection.value)) {
        entries.push_back({fmt::format("+{}", lists[node].size() - kLongestList), Ink::Muted});
        break;
      }
      entries.push_back(pieceOf(state, other, options));
    }
    const bool building = state.phase == GraphState::Phase::Building;
    const bool counted =
        facts.state == NodeState::Pseudo && state.phase <= GraphState::Phase::Simplifying;
    table.rows.push_back(
        {{{pieceOf(state, node, options)},
          {{std::string(nameOf(facts.state)), Ink::Muted}},
          {{counted ? std::to_string(facts.degree) : "",
            state.isHigh(node) ? Ink::Warn : Ink::Text}},
          {{std::to_string(building ? state.problem().nodes[node].pri : facts.pri)}},
          std::move(entries)},
         isCurrent(state, node),
         false,
         state.subjectOf(node)});
    std::vector<Table::Cell>& cells = table.rows.back().cells;
    if (spans) cells.insert(cells.end() - 1, {{std::to_string(state.problem().nodes[node].span)}});
  }
  return drawTable(table);
}

Figure drawMoveTable(const GraphState& state, const DrawOptions& options) {
  Table table{{{"move"}, {"line"}, {"cost"}, {"state", "", 11}, {"hicount"}}};
  const bool kinds = std::ranges::any_of(state.problem().nodes, &regalloc::Problem::Node::pair);
  if (kinds) table.columns.push_back({"kind"});
  const auto endOf = [&](NodeId node, regalloc::Half half) {
    Table::Piece piece = pieceOf(state, node, options);
    if (half != regalloc::Half::None) piece.text = state.ownName(node, half);
    return piece;
  };
  const Excerpt rows(state.spotlight.moves.empty() ? 0 : state.spotlight.moves[0].index,
                     state.moves.size(), options);
  table.note = rows.note;
  for (MoveId id(rows.first); id.index < rows.end; ++id.index) {
    const regalloc::Problem::Move& move = state.problem().moves[id];
    const machine::Instruction* copy = state.instructionAt(move.at);
    const int line = copy != nullptr ? copy->span.line : 0;
    const int hicount = state.moves[id].hicount;
    table.rows.push_back(
        {{{endOf(move.dst, move.dstHalf), {"←"}, endOf(move.src, move.srcHalf)},
          {{line > 0 ? std::to_string(line) : "", Ink::Muted}},
          {{std::to_string(move.cost)}},
          {{std::string(state.stateName(id))}},
          {{hicount > 0 && state.phase == GraphState::Phase::Simplifying ? std::to_string(hicount)
                                                                         : ""}}},
         std::ranges::count(state.spotlight.moves, id) > 0,
         line > 0 && line == options.selection.line,
         {Subject::Kind::Move, id.index}});
    if (kinds)
      table.rows.back().cells.push_back({{std::string(nameOf(state.problem().kindOf(id)))}});
  }
  return drawTable(table);
}

}  // namespace spillway::scenes
