#include "views/scenes/graph_state.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/overloaded.h"

namespace spillway::scenes {

using namespace regalloc;

GraphState::GraphState(const Round& round)
    : round(&round),
      nodes(round.problem.nodes.size()),
      moves(round.problem.moves.size()),
      stacked(nodes.size(), false),
      potentialSpill(nodes.size(), false),
      firstMoveKnown(moves.size()) {
  for (const NodeId id : nodes.ids()) {
    const Problem::Node& node = problem().nodes[id];
    if (problem().isPrecoloured(id)) nodes[id] = {.state = NodeState::Coloured, .colour = id};
    names_.add(node.otherNames);
    names_[id].insert(names_[id].begin(), node.name);
    while (nodeOf_.size() <= node.reg.index) nodeOf_.add({});
    nodeOf_[node.reg] = id;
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
    ++nodes[edge.defined].degree;
    ++nodes[edge.live].degree;
  }
  while (firstMoveKnown > 0 && problem().moves[MoveId(firstMoveKnown - 1)].at == event.at)
    spotlight.moves.emplace_back(--firstMoveKnown);
}

void GraphState::apply(const Event& event) {
  spotlight = {};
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

  std::visit(
      Overloaded{
          [&](const Built&) {
            phase = Phase::Simplifying;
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
            if (u != v) names_[u].insert(names_[u].end(), names_[v].begin(), names_[v].end());
            for (const NodeId t : e.gained) mergeEdges.emplace_back(u, t);
            spotlight.edges.assign(mergeEdges.end() - std::ssize(e.gained), mergeEdges.end());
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
            names_[e.survivor].resize(names_[e.survivor].size() - names_[e.entry.absorbed].size());
          },
          [&](const Rewritten& e) {
            for (const Rewritten::Spill& spill : e.spills) spotlight.nodes.push_back(spill.node);
          },
          [&](const Finished&) { phase = Phase::Selecting; },
      },
      event.what);

  for (const auto& [node, facts] : event.nodes) nodes[node] = facts;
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

NodeId GraphState::resolve(NodeId node) const {
  while (nodes[node].state == NodeState::Aliased) node = nodes[node].alias;
  return node;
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
  std::sort(found.begin(), found.end());
  found.erase(std::unique(found.begin(), found.end()), found.end());
  return found;
}

std::string GraphState::name(NodeId node) const {
  constexpr std::size_t kMost = 3;
  const std::vector<std::string>& all = names_[node];
  if (all.size() <= kMost) return fmt::to_string(fmt::join(all, "·"));
  return fmt::format("{}·{}·+{}", all[0], all[1], all.size() - 2);
}

std::string GraphState::name(MoveId move) const {
  const Problem::Move& ends = problem().moves[move];
  return fmt::format("{} ← {}", ownName(ends.dst), ownName(ends.src));
}

figure::Subject GraphState::subjectOf(NodeId node) const {
  return {figure::Subject::Kind::Value, problem().nodes[node].reg.index};
}

const machine::Instruction* GraphState::instructionAt(Point at) const {
  return at.block.valid() ? &round->code->function.blocks[at.block].code[at.index] : nullptr;
}

}  // namespace spillway::scenes
