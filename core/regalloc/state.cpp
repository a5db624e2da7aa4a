#include "core/regalloc/state.h"

#include <algorithm>
#include <utility>

namespace spillway::regalloc {
namespace {

/// Empties the list, and gives the present facts of each of its entries, once and in order.
template <class Facts, class Key, class Table>
std::vector<std::pair<Key, Facts>> takeFacts(std::vector<Key>& edited, const Table& table) {
  std::sort(edited.begin(), edited.end());
  edited.erase(std::unique(edited.begin(), edited.end()), edited.end());
  std::vector<std::pair<Key, Facts>> facts;
  facts.reserve(edited.size());
  for (const Key key : edited) facts.emplace_back(key, table[key]);
  edited.clear();
  return facts;
}

}  // namespace

State::State(const Problem& problem, Settings settings, Trace<Event> trace)
    : State(problem, InterferenceGraph(problem), std::move(settings), std::move(trace)) {}

State::State(const Problem& problem, InterferenceGraph edges, Settings settings, Trace<Event> trace)
    : problem(problem),
      settings(std::move(settings)),
      trace(std::move(trace)),
      graph(std::move(edges)),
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
    node.limit = problem.limit(id);
    node.width = given.isInMemory() ? 0 : given.width();
    if (given.isInMemory()) {
      node.state = given.memoryRegister ? NodeState::MemReg : NodeState::SpillLoc;
      node.slot = given.slot;
      continue;
    }
    ++pseudoCount;
    node.span = given.span;
    node.constant = this->settings.rematerialise && given.recompute;
    node.pri = given.pri;
    node.unused = given.unused;
    node.brief = given.brief;
    node.noSpill = given.noSpill;
  }
  countDegrees();
}

// Most neighbours are one register wide, so only the lists of the others need to be read.
void State::countDegrees() {
  for (const NodeId id : nodes_.ids()) {
    const int width = nodes_[id].width;
    builtCounts_.add(static_cast<int>(graph.adjacent(id).size()));
    nodes_[id].degree += width * builtCounts_[id];
    if (width == 1) continue;
    for (const NodeId other : graph.adjacent(id))
      if (!isPrecoloured(other)) nodes_[other].degree += weight(other, id) - nodes_[other].width;
  }
}

MoveFacts& State::edit(MoveId move) {
  if (trace.recording()) editedMoves_.push_back(move);
  return moves_[move];
}

void State::record(decltype(Event::what) what, bool overridden) {
  if (!trace.recording()) return;
  Event event{std::move(what), takeFacts<NodeFacts>(editedNodes_, nodes_),
              takeFacts<MoveFacts>(editedMoves_, moves_), overridden};
  event.degrees.reserve(lowered_.size());
  for (const NodeId node : lowered_) event.degrees.emplace_back(node, nodes_[node].degree);
  lowered_.clear();
  std::size_t evidence = event.nodes.size() + event.moves.size() + event.degrees.size();
  if (const auto* parked = std::get_if<Parked>(&event.what))
    evidence += parked->verdict.obstacles.size();
  trace.record(std::move(event), evidence);
}

std::vector<NodeId> State::neighbours(NodeId node) const {
  std::vector<NodeId> result;
  result.reserve(graph.adjacent(node).size());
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
