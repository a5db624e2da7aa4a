#include "views/scenes/interference/graph_state.h"

#include <fmt/ranges.h>

#include "core/base/overloaded.h"
#include "views/scenes/allocate/rivals/progress.h"
#include "views/scenes/common/words.h"

namespace spillway::scenes {

using namespace regalloc;

namespace {

/// The lists keep their room, as a seek may fold a million events.
void darken(Spotlight& spotlight) {
  spotlight.nodes.clear();
  spotlight.evidence.clear();
  spotlight.moves.clear();
  spotlight.transitions.clear();
  spotlight.edges.clear();
  spotlight.at = {};
}

}  // namespace

GraphState::GraphState(const Round& round)
    : round(&round),
      nodes(round.problem.nodes.size()),
      moves(round.problem.moves.size()),
      stacked(nodes.size(), false),
      potentialSpill(nodes.size(), false),
      firstMoveKnown(moves.size()),
      slotOf(nodes.size()),
      absorbed_(nodes.size()),
      shortcuts_(nodes.size()) {
  for (const NodeId id : nodes.ids()) {
    const Problem::Node& node = problem().nodes[id];
    if (problem().isPrecoloured(id)) nodes[id] = {.state = NodeState::Coloured, .colour = id};
    if (node.isInMemory())
      nodes[id] = {.state = node.memoryRegister ? NodeState::MemReg : NodeState::SpillLoc,
                   .slot = node.slot};
    nameCounts_.add(1 + node.otherNames.size());
    temporaries_.add(node.noSpill ? 1 : 0);
    const int words = round.code ? node.width() : 1;
    while (nodeOf_.size() < node.reg.index + words) nodeOf_.add({});
    for (int word = 0; word < words; ++word) nodeOf_[machine::Reg(node.reg.index + word)] = id;
  }
}

GraphState GraphState::finalOf(const Round& round) {
  GraphState state(round);
  for (const Event& event : round.colouring.events) state.apply(event);
  return state;
}

void GraphState::apply(const Scanned& event) {
  spotlight = {.nodes = event.defined, .at = event.at};
  for (edgesKnown = event.edgesBefore; edgesKnown < event.edgesAfter; ++edgesKnown) {
    const Problem::Edge& edge = problem().edges[edgesKnown];
    spotlight.edges.emplace_back(edge.defined, edge.live);
    nodes[edge.defined].degree += problem().weight(edge.defined, edge.live);
    nodes[edge.live].degree += problem().weight(edge.live, edge.defined);
  }
  while (firstMoveKnown > 0 && problem().moves[MoveId(firstMoveKnown - 1)].at == event.at)
    spotlight.moves.emplace_back(--firstMoveKnown);
}

void GraphState::apply(const Event& event) {
  darken(spotlight);
  const auto light = [&](MoveId move) {
    spotlight.moves = {move};
    spotlight.at = problem().moves[move].at;
  };
  const auto push = [&](NodeId node, const std::vector<MoveId>& lost) {
    stack.push_back(node);
    stacked[node] = true;
    spotlight.nodes = {node};
    spotlight.moves = lost;
  };

  std::visit(Overloaded{
                 [&](const Built&) {
                   phase = hasStack() ? Phase::Simplifying : Phase::Selecting;
                   edgesKnown = static_cast<int>(problem().edges.size());
                   firstMoveKnown = 0;
                 },
                 [&](const Simplified& e) { push(e.node, {}); },
                 [&](const Frozen& e) { push(e.node, e.lost); },
                 [&](const PotentialSpill& e) {
                   push(e.rank.node, e.lost);
                   potentialSpill[e.rank.node] = true;
                 },
                 [&](const Coalesced& e) {
                   light(e.move);
                   const auto [u, v] = std::pair(e.verdict.survivor, e.verdict.absorbed);
                   if (e.trailed) trail.push_back({e.move, u == v ? NodeId() : v});
                   if (u != v) absorb(u, v);
                   for (const NodeId t : e.gained) mergeEdges.emplace_back(u, t);
                   spotlight.edges.assign(mergeEdges.end() - std::ssize(e.gained),
                                          mergeEdges.end());
                 },
                 [&](const Parked& e) {
                   light(e.move);
                   spotlight.evidence = e.verdict.obstacles;
                 },
                 [&](const Constrained& e) { light(e.move); },
                 [&](const Woken& e) { light(e.move); },
                 [&](const Selected& e) {
                   pop();
                   if (e.biasedBy.valid()) spotlight.moves = {e.biasedBy};
                 },
                 [&](const ActualSpill&) { pop(); },
                 [&](const Displaced& e) { spotlight.nodes = {e.victim, e.node}; },
                 [&](const Uncoloured&) { phase = Phase::Undoing; },
                 [&](const Undone& e) {
                   light(e.entry.move);
                   trail.pop_back();
                   if (!e.entry.absorbed.valid()) return;
                   absorbed_[e.survivor].pop_back();
                   nameCounts_[e.survivor] -= nameCounts_[e.entry.absorbed];
                   temporaries_[e.survivor] -= temporaries_[e.entry.absorbed];
                 },
                 [&](const Rewritten& e) {
                   phase = Phase::Spilling;
                   for (const Rewritten::Spill& spill : e.spills) {
                     slotOf[spill.node] = spill.slot;
                     if (resolve(spill.node) == spill.node) spotlight.nodes.push_back(spill.node);
                   }
                 },
                 [&](const Finished&) { phase = std::max(phase, Phase::Selecting); },
                 [&](const DeadCopy& e) {
                   if (!e.moves.empty()) light(e.moves[0]);
                   spotlight.nodes = {e.node};
                 },
                 [&](const Propagated& e) {
                   phase = Phase::Spilling;
                   spotlight = {.nodes = e.group, .moves = e.moves};
                 },
                 [&](const SlotsMerged& e) {
                   phase = Phase::Spilling;
                   light(e.move);
                   absorb(e.survivor, e.absorbed);
                 },
                 [&](const SlotGiven& e) {
                   phase = Phase::Spilling;
                   spotlight = {.nodes = {e.node}, .evidence = e.holders};
                 },
                 [&](const RivalStep& e) { spotlight = {.nodes = e.nodes, .moves = e.moves}; },
             },
             event.what);

  for (const auto& [node, degree] : event.degrees) nodes[node].degree = degree;
  for (const auto& [node, facts] : event.nodes) {
    if (nodes[node].state == NodeState::Aliased) shortcuts_.forget();
    nodes[node] = facts;
    if (facts.slot.valid() && !problem().nodes[node].isInMemory()) slotOf[node] = facts.slot;
  }
  for (const auto& [move, facts] : event.moves) {
    if (facts.state != moves[move].state && !std::holds_alternative<Built>(event.what))
      spotlight.transitions.emplace_back(moves[move].state, facts.state);
    moves[move] = facts;
  }
  if (spotlight.nodes.empty() && !spotlight.moves.empty()) {
    const MoveId move = spotlight.moves[0];
    spotlight.nodes = {dst(move)};
    if (src(move) != dst(move)) spotlight.nodes.push_back(src(move));
  }
}

void GraphState::pop() {
  phase = Phase::Selecting;
  spotlight.nodes = {stack.back()};
  stacked[stack.back()] = false;
  stack.pop_back();
}

void GraphState::absorb(NodeId survivor, NodeId absorbed) {
  absorbed_[survivor].push_back(absorbed);
  nameCounts_[survivor] += nameCounts_[absorbed];
  temporaries_[survivor] += temporaries_[absorbed];
}

NodeId GraphState::resolve(NodeId node) const { return shortcuts_.resolve(nodes, node); }

bool GraphState::isShortLived(NodeId node) const {
  return temporaries_[node] > 0 || (problem().nodes[node].brief && absorbed_[node].empty());
}

bool GraphState::isGone(NodeId node) const {
  return stacked[node] || nodes[node].state == NodeState::Dead ||
         (nodes[node].state == NodeState::Spilled && phase == Phase::Simplifying);
}

bool GraphState::hasStack() const {
  using enum Settings::Allocator;
  return round->settings.allocator < LinearScan;
}

NodeId GraphState::registerOf(NodeId node, Half half) const {
  const NodeId colour = nodes[resolve(node)].colour;
  return colour.valid() && half == Half::Odd ? problem().pairWith(colour, Half::Even)->odd : colour;
}

NodeId GraphState::nodeOf(machine::Reg reg) const {
  return reg.valid() && reg.index < nodeOf_.size() ? nodeOf_[reg] : NodeId();
}

std::vector<NodeId> GraphState::neighbours(NodeId node) const {
  std::vector<NodeId> found;
  for (int i = 0; i < edgesKnown; ++i) {
    const NodeId a = resolve(problem().edges[i].defined);
    const NodeId b = resolve(problem().edges[i].live);
    if (a == node || b == node) found.push_back(a == node ? b : a);
  }
  makeSet(found);
  return found;
}

std::vector<std::string> GraphState::names(NodeId node, std::size_t most) const {
  std::vector<std::string> found;
  for (std::vector<NodeId> pending = {node}; !pending.empty() && found.size() < most;) {
    const NodeId next = pending.back();
    pending.pop_back();
    const Problem::Node& given = problem().nodes[next];
    found.push_back(given.name);
    found.insert(found.end(), given.otherNames.begin(), given.otherNames.end());
    const std::vector<NodeId>& parts = absorbed_[next];
    for (std::size_t i = std::min(parts.size(), most); i > 0; --i) pending.push_back(parts[i - 1]);
  }
  found.resize(std::min(found.size(), most));
  return found;
}

std::string GraphState::name(NodeId node) const {
  constexpr std::size_t kMost = 3;
  const std::vector<std::string> first = names(node, kMost);
  if (nameCounts_[node] <= kMost) return fmt::to_string(fmt::join(first, "·"));
  return fmt::format("{}·{}·+{}", first[0], first[1], nameCounts_[node] - 2);
}

std::string GraphState::name(MoveId move) const {
  const Problem::Move& ends = problem().moves[move];
  return fmt::format("{} ← {}", ownName(ends.dst, ends.dstHalf), ownName(ends.src, ends.srcHalf));
}

std::string GraphState::ownName(NodeId node, Half half) const {
  if (half == Half::None) return ownName(node);
  return fmt::format("{}({})", half == Half::Even ? "even" : "odd", ownName(node));
}

std::string GraphState::colourName(NodeId node, NodeId colour) const {
  if (!problem().nodes[node].pair) return ownName(colour);
  return ownName(colour) + ":" + ownName(problem().pairWith(colour, Half::Even)->odd);
}

std::string_view GraphState::stateName(MoveId move) const {
  return rivals::nameOf(round->settings.allocator, moves[move].state);
}

Subject GraphState::subjectOf(NodeId node) const {
  return {Subject::Kind::Value, problem().nodes[node].reg.index};
}

const machine::Instruction* GraphState::instructionAt(ProgramPoint at) const {
  return at.block.valid() ? &round->code->function.blocks[at.block].code[at.index] : nullptr;
}

std::string_view GraphState::whyAt(ProgramPoint at) const {
  const machine::Instruction* instruction = instructionAt(at);
  return instruction != nullptr ? instruction->opcode->why : "";
}

}  // namespace spillway::scenes
