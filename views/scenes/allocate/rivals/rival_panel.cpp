#include "views/scenes/allocate/rivals/rivals.h"

#include <algorithm>
#include <array>

#include "core/regalloc/rivals/registers.h"
#include "views/scenes/allocate/allocate_panel.h"
#include "views/scenes/allocate/rivals/progress.h"
#include "views/scenes/common/panel.h"

namespace spillway::scenes::rivals {
namespace {

using namespace figure;
using namespace regalloc::rivals;
using regalloc::NodeState;
using Events = std::span<const regalloc::Event>;

constexpr double kSpillColumn = 200;
constexpr double kMoveColumn = 300;

constexpr auto kAppel = std::to_array<OutlineLine>({
    {"Build(); MakeWorklist()", "build"},
    {"repeat, for the first that has any:", ""},
    {"  simplifyWorklist: Simplify()", "simplify"},
    {"  worklistMoves:    Coalesce()", "coalesce park constrain"},
    {"  freezeWorklist:   Freeze()", "freeze"},
    {"  spillWorklist:    SelectSpill()", "potential-spill"},
    {"  and as degrees fall, EnableMoves()", "wake"},
    {"AssignColors()", "select spill"},
    {"if spilledNodes: RewriteProgram()", "uncolour undo rewrite"},
});
constexpr auto kBriggs = std::to_array<OutlineLine>({
    {"build the graph", "build"},
    {"coalesce each move that is safe", "coalesce park constrain wake"},
    {"give up the others", "give-up"},
    {"until the graph is empty:", ""},
    {"  simplify a low node, or else", "simplify"},
    {"  push a potential spill", "potential-spill"},
    {"pop each node, select a register", "select spill"},
    {"if any got none: rewrite, repeat", "uncolour rewrite"},
});
constexpr auto kChaitin = std::to_array<OutlineLine>({
    {"build the graph", "build"},
    {"coalesce all that do not interfere", "coalesce park constrain wake give-up"},
    {"until the graph is empty:", ""},
    {"  simplify a low node, or else", "simplify"},
    {"  spill the lowest cost / degree", "spill potential-spill"},
    {"if any was spilled: rewrite, repeat", "uncolour rewrite"},
    {"pop each node, select a register", "select"},
});
constexpr auto kLinearScan = std::to_array<OutlineLine>({
    {"find the live intervals", "build"},
    {"for each, in the order of starts:", "intervals"},
    {"  expire those that have ended", "expire"},
    {"  if a register is free, take it", "select"},
    {"  else spill whichever ends last", "spill"},
    {"if any was spilled: rewrite, repeat", "uncolour rewrite"},
});
constexpr auto kOptimal = std::to_array<OutlineLine>({
    {"build the graph", "build"},
    {"take the best heuristic's answer", "seed"},
    {"for spills, then for moves:", ""},
    {"  raise the lower bound, or", "bound"},
    {"  find a better answer,", "improve"},
    {"  until they meet or time is up", "solve"},
    {"give out the answer's registers", "select spill"},
    {"if any was spilled: rewrite, repeat", "uncolour rewrite"},
});

constexpr auto kChordal = std::to_array<OutlineLine>({
    {"build the graph of SSA form", "build"},
    {"while MAXLIVE > K: spill", "spill"},
    {"if any was spilled: rewrite, repeat", "uncolour rewrite"},
    {"pick the heaviest; its neighbours", "pick"},
    {"  each gain 1, until all are picked", "order"},
    {"in that order, the lowest register", "select"},
});
constexpr auto kPlanned = std::to_array<OutlineLine>({
    {"allocate each block on its own", "build"},
    {"give each piece its register", "select spill"},
    {"if any got none: rewrite, repeat", "uncolour rewrite"},
});

std::span<const OutlineLine> outlineOf(Allocator allocator) {
  switch (allocator) {
    case Allocator::Appel: return kAppel;
    case Allocator::Briggs: return kBriggs;
    case Allocator::Chaitin: return kChaitin;
    case Allocator::LinearScan: return kLinearScan;
    case Allocator::Optimal: return kOptimal;
    case Allocator::Chordal: return kChordal;
    default: return kPlanned;
  }
}

class RivalPanel {
 public:
  RivalPanel(const GraphState& state, Events events, const DrawOptions& options)
      : state_(state),
        events_(events),
        allocator_(state.round->settings.allocator),
        picked_(state.nodeOf(options.selection.value)),
        panel_(options) {
    if (picked_.valid()) picked_ = state.resolve(picked_);
  }

  Figure draw() && {
    drawRoundHeading(state_, panel_);
    drawOutline(outlineOf(allocator_), rivals::kindOf(events_.back()), panel_);
    if (allocator_ == Allocator::LinearScan) {
      listIntervals();
    } else if (allocator_ > Allocator::Optimal) {
      listOrder();
    } else if (allocator_ == Allocator::Appel) {
      listWorklists();
    } else {
      if (allocator_ == Allocator::Optimal) drawBounds();
      listNodesAndMoves();
    }
    shareLines(panel_, panel_.linesLeft() - static_cast<int>(nodes_.size() + moves_.size()) - 2,
               nodes_, moves_);
    panel_.heading(allocator_ == Allocator::LinearScan ? "Intervals" : "Nodes");
    for (ChipRow& row : nodes_) panel_.row(row.label, std::move(row.chips), row.lines);
    if (!moves_.empty())
      panel_.heading(allocator_ == Allocator::LinearScan ? "Registers" : "Moves");
    for (ChipRow& row : moves_) panel_.row(row.label, std::move(row.chips), row.lines);
    return std::move(panel_).finish();
  }

 private:
  void add(ChipRow& row, NodeId node, const std::string& suffix = {}, NodeId colour = {}) const {
    Shape chip = Panel::chip(keyOf('n', state_.problem().nodes[node].reg.index),
                             shortened(state_.name(node), 14) + suffix, state_.subjectOf(node));
    chip.reg = colour.index;
    chip.hatched = state_.nodes[node].state == NodeState::Spilled;
    chip.picked = node == picked_;
    row.add(std::move(chip), std::ranges::count(state_.spotlight.nodes, node) > 0);
  }

  /// The rows for WORKLIST, the parked states together, COALESCED, CONSTRAINED and LOST.
  void listMoves(const std::array<std::string, 5>& labels) {
    if (state_.moves.empty()) return;
    std::vector<ChipRow> rows = moveRows(state_, picked_);
    std::ranges::move(rows[2].chips, std::back_inserter(rows[1].chips));
    rows.erase(rows.begin() + 2);
    for (std::size_t i = 0; i < labels.size(); ++i)
      if (!labels[i].empty()) moves_.push_back({labels[i], std::move(rows[i].chips)});
  }

  /// Every node is in exactly one of the book's sets.
  void listWorklists() {
    panel_.fitLabels("simplifyWorklist");
    const bool simplifying = state_.phase == GraphState::Phase::Simplifying;
    nodes_ = nodeRows(state_, picked_);
    if (simplifying) {
      for (ChipRow& row : nodes_) row.label += "Worklist";
    } else {
      nodes_ = {{"coloredNodes", std::move(nodes_[1].chips)},
                {"spilledNodes", std::move(nodes_[2].chips)}};
    }
    ChipRow coalesced{"coalescedNodes"};
    for (const NodeId node : state_.nodes.ids()) {
      if (state_.nodes[node].state != NodeState::Aliased) continue;
      Shape chip = Panel::chip(keyOf('n', state_.problem().nodes[node].reg.index),
                               state_.ownName(node) + "→" + state_.ownName(state_.resolve(node)),
                               state_.subjectOf(node));
      coalesced.add(std::move(chip), false);
    }
    ChipRow stack{"selectStack"};
    for (const NodeId node : std::views::reverse(state_.stack)) add(stack, node);
    nodes_.push_back(std::move(coalesced));
    nodes_.push_back(std::move(stack));
    listMoves(
        {"worklistMoves", "activeMoves", "coalescedMoves", "constrainedMoves", "frozenMoves"});
  }

  void listNodesAndMoves() {
    nodes_ = nodeRows(state_, picked_);
    if (state_.phase == GraphState::Phase::Simplifying) {
      std::ranges::move(nodes_[1].chips, std::back_inserter(nodes_[0].chips));
      nodes_ = {{"low", std::move(nodes_[0].chips)}, {"high", std::move(nodes_[2].chips)}};
      if (allocator_ == Allocator::Chaitin) nodes_.push_back({"spilled"});
      for (const NodeId node : state_.nodes.ids())
        if (state_.nodes[node].state == NodeState::Spilled) add(nodes_.back(), node);
    }
    if (allocator_ != Allocator::Optimal)
      return listMoves({"untried", "refused", "coalesced", "constrained", "left"});
    nodes_[0] = {"open, :cost"};
    for (const NodeId node : pseudoNodes(state_.problem()))
      if (state_.nodes[node].state == NodeState::Pseudo)
        add(nodes_[0], node, ":" + std::to_string(priceOf(state_.problem().nodes[node]).spills));
    listMoves({"open", "", "vanish", "", "left"});
  }

  void listOrder() {
    const bool searches = allocator_ == Allocator::Chordal;
    nodes_ = {{searches ? "unpicked" : "open"}, {searches ? "picked" : "placed"}, {"spilled"}};
    IdVector<NodeId, bool> isPicked(state_.nodes.size());
    for (const regalloc::Event& event : events_) {
      const auto* picked = eventIn<Picked>(event);
      const auto* given = eventIn<Given>(event);
      const NodeId node = picked != nullptr  ? picked->node
                          : given != nullptr ? given->node
                                             : NodeId();
      if (!node.valid() || isPicked[node] || state_.nodes[node].state == NodeState::Spilled)
        continue;
      isPicked[node] = true;
      add(nodes_[1], node, picked != nullptr ? ":" + std::to_string(picked->earlier.size()) : "",
          state_.nodes[node].colour);
    }
    IdVector<NodeId, int> weights(isPicked.size());
    for (const auto& [a, b, at] : state_.problem().edges) {
      weights[a] += isPicked[b] || state_.problem().isPrecoloured(b) ? 1 : 0;
      weights[b] += isPicked[a] || state_.problem().isPrecoloured(a) ? 1 : 0;
    }
    for (const NodeId node : pseudoNodes(state_.problem()))
      if (const bool isSpilled = state_.nodes[node].state == NodeState::Spilled; !isPicked[node])
        add(nodes_[isSpilled ? 2 : 0], node,
            searches && !isSpilled ? ":" + std::to_string(weights[node]) : "");
    panel_.fitLabels(nodes_[0].label);
  }

  void listIntervals() {
    if (events_.size() < 2) return;
    const Scan scan(state_, events_);
    nodes_ = {{"unhandled"}, {"active"}, {"expired"}, {"spilled"}};
    std::vector<Interval> intervals(scan.intervals.begin(), scan.intervals.end());
    std::ranges::stable_sort(intervals, {}, [&](const Interval& interval) {
      return scan.stands[interval.node] == Scan::Stand::Active ? interval.end : interval.start;
    });
    IdVector<NodeId, bool> held(state_.problem().k, false);
    for (const Interval& interval : intervals) {
      const NodeId node = interval.node;
      const Scan::Stand stand = scan.stands[node];
      const bool holds = stand == Scan::Stand::Active || stand == Scan::Stand::Expired;
      const NodeId colour = holds ? scan.registers[node] : NodeId();
      add(nodes_[static_cast<int>(stand)], node,
          " " + (holds ? state_.colourName(node, colour) : "") +
              (stand == Scan::Stand::Active ? " " : "") +
              (stand == Scan::Stand::Expired ? "" : spanOf(interval)),
          colour);
      for (const regalloc::Half half : halvesOf(state_.problem(), node))
        if (stand == Scan::Stand::Active) held[registerOf(state_.problem(), colour, half)] = true;
    }
    moves_ = {{"free"}};
    for (const NodeId reg : held.ids())
      if (!held[reg]) add(moves_[0], reg, {}, reg);
  }

  /// The heuristics' answers, the best so far, and the bound below it.
  void drawBounds() {
    const Seeded* seeded = latest<Seeded>(events_);
    if (seeded == nullptr) return;
    const auto line = [&](std::string_view name, const Score& score, Ink ink) {
      const Box box = panel_.band(17);
      const auto put = [&](std::string text, double x, Text::Align align) {
        panel_.figure().texts.push_back(
            {{box.left + x, box.centre().y}, std::move(text), 13, ink, align, ink != Ink::Muted});
      };
      put(std::string(name), 0, Text::Align::Left);
      put(std::to_string(score.spills), kSpillColumn, Text::Align::Right);
      put(std::to_string(score.moves), kMoveColumn, Text::Align::Right);
    };
    panel_.heading("Cost of");
    for (const auto& [title, x] : {std::pair("spills", kSpillColumn), {"moves", kMoveColumn}}) {
      Text text = panel_.figure().texts.back();
      text.at.x = panel_.band(0).left + x;
      text.text = title;
      text.align = Text::Align::Right;
      panel_.figure().texts.push_back(std::move(text));
    }
    Score best = seeded->heuristics.front().second;
    for (const auto& [allocator, score] : seeded->heuristics) {
      line(nameOf(allocator), score, Ink::Muted);
      best = std::min(best, score);
    }
    const auto* improved = latest<Improved>(events_);
    const auto* bounded = latest<Bounded>(events_);
    const auto* solved = latest<Solved>(events_);
    const bool proven = solved != nullptr && solved->outcome == Solved::Outcome::Proven;
    line(proven ? "optimum" : "best found", improved != nullptr ? improved->score : best,
         proven ? Ink::Good : Ink::Text);
    line("lower bound", bounded != nullptr ? bounded->bound : Score(),
         proven ? Ink::Good : Ink::Accent);
  }

  const GraphState& state_;
  Events events_;
  Allocator allocator_;
  NodeId picked_;
  Panel panel_;
  std::vector<ChipRow> nodes_;
  std::vector<ChipRow> moves_;
};

}  // namespace

Figure drawState(const GraphState& state, Events events, const DrawOptions& options) {
  return RivalPanel(state, events, options).draw();
}

}  // namespace spillway::scenes::rivals
