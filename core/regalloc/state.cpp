#include "core/regalloc/state.h"

#include <algorithm>
#include <utility>

namespace spillway::regalloc {
namespace {

template <class Key>
std::vector<Key> takeDistinct(std::vector<Key>& list) {
  std::vector<Key> keys = std::exchange(list, {});
  std::sort(keys.begin(), keys.end());
  keys.erase(std::unique(keys.begin(), keys.end()), keys.end());
  return keys;
}

}  // namespace

State::State(const Problem& problem, Settings settings, Trace<Event> trace)
    : problem(problem),
      settings(std::move(settings)),
      trace(std::move(trace)),
      graph(problem),
      nodes_(problem.nodes.size()),
      moves_(problem.moves.size()) {
  for (const NodeId id : problem.nodes.ids()) {
    Node& node = edit(id);
    if (isPrecoloured(id)) {
      node.state = NodeState::Coloured;
      node.colour = id;
      continue;
    }
    const Problem::Node& given = problem.nodes[id];
    if (given.isInMemory()) {
      node.state = given.memoryRegister ? NodeState::MemReg : NodeState::SpillLoc;
      node.slot = given.slot;
      continue;
    }
    ++pseudoCount;
    for (const NodeId other : graph.adjacent(id)) node.degree += problem.weight(id, other);
    node.span = given.span;
    node.constant = this->settings.rematerialise && given.recompute;
    node.pri = given.pri;
    node.unused = given.unused;
    node.brief = given.brief;
    node.noSpill = given.noSpill;
  }
}

State::Node& State::edit(NodeId node) {
  if (trace.recording()) editedNodes_.push_back(node);
  return nodes_[node];
}

MoveFacts& State::edit(MoveId move) {
  if (trace.recording()) editedMoves_.push_back(move);
  return moves_[move];
}

void State::record(decltype(Event::what) what, bool overridden) {
  if (!trace.recording()) return;
  Event event{.what = std::move(what), .overridden = overridden};
  for (const NodeId node : takeDistinct(editedNodes_)) event.nodes.emplace_back(node, nodes_[node]);
  for (const MoveId move : takeDistinct(editedMoves_)) event.moves.emplace_back(move, moves_[move]);
  std::size_t evidence = event.nodes.size() + event.moves.size();
  if (const auto* parked = std::get_if<Parked>(&event.what))
    evidence += parked->verdict.obstacles.size();
  trace.record(std::move(event), evidence);
}

NodeId State::resolve(NodeId node) const {
  while (nodes_[node].state == NodeState::Aliased) node = nodes_[node].alias;
  return node;
}

std::vector<NodeId> State::neighbours(NodeId node) const {
  std::vector<NodeId> result;
  for (const NodeId other : graph.adjacent(node))
    if (isPrecoloured(other) || isPseudo(other)) result.push_back(other);
  return result;
}

IdVector<NodeId, std::vector<std::string>> State::names() const {
  IdVector<NodeId, std::vector<std::string>> result(nodes_.size());
  for (const NodeId node : nodes_.ids()) {
    const Problem::Node& given = problem.nodes[node];
    std::vector<std::string>& names = result[resolve(node)];
    names.push_back(given.name);
    names.insert(names.end(), given.otherNames.begin(), given.otherNames.end());
  }
  return result;
}

}  // namespace spillway::regalloc
