#include "views/scenes/allocate/allocate_panel.h"

#include <fmt/format.h>

#include <ranges>

#include "views/scenes/common/words.h"
#include "views/scenes/interference/graph_frame.h"

namespace spillway::scenes {
namespace {

using namespace figure;
using regalloc::MoveState;
using regalloc::NodeState;

/// The outline has a line for each phase that the settings turn on.
void drawMlriscOutline(const regalloc::Settings& settings, std::string_view kind, Panel& panel) {
  const bool phases = settings.spillCoalescing || settings.spillColouring;
  const auto outline = std::to_array<OutlineLine>({
      {settings.deadCopies ? "build the graph, delete dead copies" : "build the graph",
       "build dead-copy"},
      {"until it is empty, the first of:", ""},
      {"  simplify a low node with no move", "simplify"},
      {"  coalesce a move, or park it", "coalesce park wake constrain"},
      {"  freeze a low node's moves", "freeze"},
      {"  push a potential spill", "potential-spill"},
      {"pop each node, select a register", "select spill"},
      {"if any got none: undo, rewrite, repeat", "uncolour undo rewrite", !phases},
      {"if any got none: undo the trail,", "uncolour undo", phases},
      {"  coalesce the moves in memory", "spill-coalesce", settings.spillCoalescing},
      {"  spill what else is free to spill", "propagate", settings.spillPropagation},
      {"  colour the spills with slots", "slot", settings.spillColouring},
      {"  rewrite, repeat", "rewrite", phases},
  });
  drawOutline(outline, kind, panel);
}

/// The states of a move, with the transitions that this step took lit.
void drawStateDiagram(const GraphState& state, Panel& panel) {
  using enum MoveState;
  const Box area = panel.band(76);
  const double reach = std::min(area.width() / 2, 190.0) - 48;
  const auto shapeOf = [&](MoveState which) {
    const double side = which == Coalesced || which == BriggsMove ? -1
                        : which == Worklist || which == Lost      ? 0
                                                                  : 1;
    const bool upper = which == Worklist || which == Coalesced || which == Constrained;
    const std::string label(nameOf(which));
    return Shape{.box = Box::around(
                     {area.centre().x + side * reach, upper ? area.top + 13 : area.bottom - 14},
                     {textWidth(label, 13) + 8, 20}),
                 .square = true,
                 .label = label,
                 .fontSize = 13,
                 .ink = Ink::Muted,
                 .fill = Ink::Panel,
                 .lineWidth = 1};
  };
  const auto& taken = state.spotlight.transitions;
  for (int i = 0; i <= static_cast<int>(Lost); ++i) {
    Shape shape = shapeOf(static_cast<MoveState>(i));
    if (std::ranges::count(taken, static_cast<MoveState>(i),
                           &std::pair<MoveState, MoveState>::second) > 0)
      Panel::light(shape);
    panel.figure().shapes.push_back(std::move(shape));
  }

  constexpr std::array<std::pair<MoveState, MoveState>, 10> kTransitions = {
      {{Worklist, Coalesced},
       {Worklist, Constrained},
       {Worklist, BriggsMove},
       {BriggsMove, Worklist},
       {Worklist, GeorgeMove},
       {GeorgeMove, Worklist},
       {BriggsMove, Lost},
       {GeorgeMove, Lost},
       {Coalesced, BriggsMove},
       {Worklist, Lost}}};
  for (const auto& transition : kTransitions) {
    const auto [from, to] = transition;
    const bool lit = std::ranges::count(taken, transition) > 0;
    if (from == Worklist && to == Lost && !lit) continue;  // Only a user's choice takes this one.
    const bool twoWay = std::ranges::count(kTransitions, std::pair(to, from)) > 0;
    const Point shift{
        twoWay ? (from == Worklist ? 9.0 : -9.0) * (from == BriggsMove || to == BriggsMove ? -1 : 1)
               : 0,
        0};
    const Shape tail = shapeOf(from);
    const Shape head = shapeOf(to);
    panel.figure().links.push_back(
        {.curve = trimmed(Curve::between(tail.box.centre() + shift, head.box.centre() + shift),
                          tail, head, 1),
         .ink = lit ? Ink::Accent : Ink::Muted,
         .width = lit ? 3 : 1.2,
         .arrow = true});
  }
}

}  // namespace

void drawRoundHeading(const GraphState& state, Panel& panel) {
  const bool isFloat = state.round->cls == machine::RegClass::Float;
  const bool hasPairs = std::ranges::any_of(state.problem().nodes, &regalloc::Problem::Node::pair);
  panel.heading(fmt::format("Round {}{}, K = {}{}", state.round->number,
                            isFloat ? " of the floats" : "", state.problem().k,
                            hasPairs ? fmt::format(", P = {}", state.problem().pairs.size()) : ""));
}

void drawOutline(std::span<const OutlineLine> outline, std::string_view kind, Panel& panel) {
  std::vector<std::string_view> lines;
  int current = -1;
  for (const OutlineLine& line : outline) {
    if (!line.shown) continue;
    if (std::ranges::count(splitWords(line.kinds), kind) > 0)
      current = static_cast<int>(lines.size());
    lines.push_back(line.text);
  }
  panel.pseudoCode(lines, current);
}

void ChipRow::add(Shape chip, bool current) {
  if (current) Panel::light(chip);
  chips.insert(current ? chips.begin() : chips.end(), std::move(chip));
}

std::vector<ChipRow> nodeRows(const GraphState& state, NodeId picked) {
  const bool simplifying = state.phase == GraphState::Phase::Simplifying;
  std::vector<ChipRow> rows = {{simplifying ? "simplify" : "waiting"},
                               {simplifying ? "freeze" : "coloured"},
                               {simplifying ? "spill" : "spilled"}};
  for (NodeId node(state.problem().k); node.index < state.nodes.size(); ++node.index) {
    const regalloc::NodeFacts& facts = state.nodes[node];
    if (facts.state == NodeState::Aliased || facts.state == NodeState::Dead ||
        state.problem().nodes[node].isInMemory() ||
        (simplifying && facts.state != NodeState::Pseudo))
      continue;
    Shape chip = Panel::chip(keyOf('n', state.problem().nodes[node].reg.index), state.name(node),
                             state.subjectOf(node));
    if (facts.colour.valid()) {
      chip = Panel::chip(
          chip.key, shortened(state.name(node), 16) + " " + state.colourName(node, facts.colour),
          chip.subject);
      chip.reg = facts.colour.index;
    }
    if (facts.slot.valid())
      chip = Panel::chip(chip.key, shortened(state.name(node), 14) + " " + slotName(facts.slot),
                         chip.subject);
    chip.hatched = facts.state == NodeState::Spilled || facts.slot.valid();
    chip.picked = node == picked;
    const int row = simplifying ? (state.isHigh(node)  ? 2
                                   : facts.movecnt > 0 ? 1
                                                       : 0)
                                : (chip.hatched           ? 2
                                   : facts.colour.valid() ? 1
                                                          : 0);
    rows[row].add(std::move(chip), std::ranges::count(state.spotlight.nodes, node) > 0);
  }
  return rows;
}

std::vector<ChipRow> moveRows(const GraphState& state, NodeId picked) {
  std::vector<ChipRow> rows;
  for (int i = 0; i <= static_cast<int>(MoveState::Dead); ++i)
    rows.push_back({std::string(nameOf(static_cast<MoveState>(i)))});
  const auto chipOf = [&](char family, MoveId move) {
    const bool counts =
        state.moves[move].hicount > 0 && state.phase == GraphState::Phase::Simplifying;
    const regalloc::Problem::Move& ends = state.problem().moves[move];
    Shape chip =
        Panel::chip(keyOf(family, move.index, state.round->number),
                    fmt::format("{}←{}{}", shortened(state.ownName(ends.dst, ends.dstHalf), 9),
                                shortened(state.ownName(ends.src, ends.srcHalf), 9),
                                counts ? fmt::format(":{}", state.moves[move].hicount) : ""),
                    {Subject::Kind::Move, move.index});
    chip.square = true;
    chip.picked = state.dst(move) == picked || state.src(move) == picked;
    return chip;
  };
  for (const MoveId move : state.moves.ids())
    rows[static_cast<int>(state.moves[move].state)].add(
        chipOf('m', move), std::ranges::count(state.spotlight.moves, move) > 0);
  for (const MoveState rare : {MoveState::Dead, MoveState::Memory})
    if (rows[static_cast<int>(rare)].chips.empty())
      rows.erase(rows.begin() + static_cast<int>(rare));
  ChipRow& trail = rows.emplace_back(ChipRow{"trail"});
  for (auto entry : std::views::reverse(state.trail)) trail.add(chipOf('t', entry.move), false);
  return rows;
}

void shareLines(const Panel& panel, int spare, std::vector<ChipRow>& nodes,
                std::vector<ChipRow>& moves) {
  std::vector<std::pair<ChipRow*, int>> needs;
  for (std::vector<ChipRow>* rows : {&moves, &nodes})
    for (ChipRow& row : *rows) needs.emplace_back(&row, panel.linesNeeded(row.chips));
  for (int given = -1; given != spare;) {
    given = spare;
    for (const auto& [row, needed] : needs) {
      if (spare <= 0 || row->lines >= needed) continue;
      ++row->lines;
      --spare;
    }
  }
}

Figure drawAllocatorState(const GraphState& state, std::string_view kind,
                          const DrawOptions& options) {
  Panel panel(options);
  drawRoundHeading(state, panel);
  drawMlriscOutline(state.round->settings, kind, panel);

  NodeId picked = state.nodeOf(options.selection.value);
  if (picked.valid()) picked = state.resolve(picked);
  std::vector<ChipRow> nodes = nodeRows(state, picked);
  std::vector<ChipRow> moves;
  if (!state.moves.empty()) {
    panel.heading("Moves, with :hicount");
    drawStateDiagram(state, panel);
    moves = moveRows(state, picked);
  }
  shareLines(panel, panel.linesLeft() - static_cast<int>(nodes.size() + moves.size()) - 1, nodes,
             moves);
  for (ChipRow& row : moves) panel.row(row.label, std::move(row.chips), row.lines);
  panel.heading(state.phase == GraphState::Phase::Simplifying ? "Worklists of nodes" : "Nodes");
  for (ChipRow& row : nodes) panel.row(row.label, std::move(row.chips), row.lines);
  return std::move(panel).finish();
}

}  // namespace spillway::scenes
