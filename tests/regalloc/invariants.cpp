#include "tests/regalloc/invariants.h"

#include <algorithm>
#include <set>

namespace spillway::test {

using namespace regalloc;

#define REQUIRE(condition) \
  if (!(condition)) return #condition

namespace {

bool isInGraph(const State& state, NodeId node) {
  return state.isPseudo(node) || state.isPrecoloured(node);
}

std::string brokenNode(const State& state, NodeId node) {
  const Problem& problem = state.problem;
  NodeId end = node;
  for (int hops = 0; state[end].state == NodeState::Aliased; ++hops, end = state[end].alias)
    REQUIRE(hops < problem.nodes.size());
  REQUIRE(!state.graph.interfere(node, node));
  const bool stacked =
      state[node].state == NodeState::Removed || state[node].state == NodeState::Spilled;
  REQUIRE(std::ranges::count(state.stack, node) == (stacked ? 1 : 0));
  if (!state.isPseudo(node)) return "";

  int degree = 0;
  for (const NodeId other : problem.nodes.ids()) {
    const bool interfere = state.graph.interfere(node, other);
    REQUIRE(interfere == state.graph.interfere(other, node));
    REQUIRE(std::ranges::count(state.graph.adjacent(node), other) == (interfere ? 1 : 0));
    if (interfere && isInGraph(state, other))
      degree += problem.nodes[node].pair || problem.nodes[other].pair ? 2 : 1;
  }
  REQUIRE(state[node].degree == degree);

  int movecnt = 0;
  Cost movecost = 0;
  for (const MoveId move : problem.moves.ids()) {
    if (!isPending(state[move].state)) continue;
    const int ends = (state.dst(move) == node ? 1 : 0) + (state.src(move) == node ? 1 : 0);
    movecnt += ends;
    movecost += ends * problem.moves[move].cost;
  }
  REQUIRE(state[node].movecnt == movecnt);
  REQUIRE(state[node].movecost == movecost);
  return "";
}

std::string brokenMove(const State& state, MoveId move) {
  const NodeId dst = state.dst(move);
  const NodeId src = state.src(move);
  const MoveFacts& facts = state[move];
  const int precoloured = (state.isPrecoloured(dst) ? 1 : 0) + (state.isPrecoloured(src) ? 1 : 0);
  if (!state.problem.moves[move].mayMerge())
    REQUIRE(facts.state == MoveState::Lost || facts.state == MoveState::Dead);
  if (isPending(facts.state)) REQUIRE(isInGraph(state, dst) && isInGraph(state, src));
  if (isParked(facts.state)) REQUIRE(facts.hicount >= 1 && dst != src);
  if (facts.state == MoveState::BriggsMove)
    REQUIRE(precoloured == 0 || state.settings.george == Settings::George::Never);
  if (facts.state == MoveState::GeorgeMove) REQUIRE(precoloured == 1);
  if (facts.state == MoveState::Coalesced) REQUIRE(dst == src);
  return "";
}

}  // namespace

std::string brokenInvariant(const State& state) {
  const Problem& problem = state.problem;
  int pseudoCount = 0;
  for (const NodeId node : problem.nodes.ids()) {
    if (const std::string broken = brokenNode(state, node); !broken.empty()) return broken;
    if (state.isPseudo(node)) ++pseudoCount;
  }
  for (const MoveId move : problem.moves.ids())
    if (const std::string broken = brokenMove(state, move); !broken.empty()) return broken;
  for (const Problem::Edge& edge : problem.edges) {
    const NodeId a = state.resolve(edge.defined);
    const NodeId b = state.resolve(edge.live);
    REQUIRE(a != b);
    if (isInGraph(state, a) && isInGraph(state, b) && (state.isPseudo(a) || state.isPseudo(b)))
      REQUIRE(state.graph.interfere(a, b));
  }
  REQUIRE(state.pseudoCount == pseudoCount);
  REQUIRE(state.spillFlag || state.trail.empty());
  return "";
}

std::string brokenColouring(const State& state) {
  const auto colourOf = [&](NodeId node) { return state[state.resolve(node)].colour; };
  const Problem& problem = state.problem;
  const auto registersOf = [&](NodeId node) -> std::vector<NodeId> {
    if (!colourOf(node).valid()) return {};
    if (!problem.nodes[node].pair) return {colourOf(node)};
    return {colourOf(node), problem.pairWith(colourOf(node), Half::Even).value().odd};
  };
  for (const Problem::Edge& edge : problem.edges)
    for (const NodeId reg : registersOf(edge.defined))
      REQUIRE(std::ranges::count(registersOf(edge.live), reg) == 0);
  for (const NodeId node : problem.nodes.ids()) {
    const NodeState fate = state[state.resolve(node)].state;
    REQUIRE(colourOf(node).index < problem.k);
    REQUIRE(colourOf(node).valid() == (fate == NodeState::Coloured));
    REQUIRE(fate != NodeState::Pseudo && fate != NodeState::Removed);
  }
  for (const MoveId move : state.problem.moves.ids()) REQUIRE(!isPending(state[move].state));
  return "";
}

std::string illegalTransition(const Problem& problem, const std::vector<Event>& events) {
  using enum MoveState;
  const std::set<std::pair<MoveState, MoveState>> allowed = {
      {Worklist, Coalesced},  {Worklist, Constrained}, {Worklist, BriggsMove},
      {Worklist, GeorgeMove}, {BriggsMove, Worklist},  {GeorgeMove, Worklist},
      {BriggsMove, Lost},     {GeorgeMove, Lost}};
  IdVector<MoveId, MoveState> states(problem.moves.size(), Worklist);
  std::set<NodeId> potentialSpills;
  for (const Event& event : events) {
    const auto* potential = std::get_if<PotentialSpill>(&event.what);
    if (potential != nullptr) potentialSpills.insert(potential->rank.node);
    if (const auto* actual = std::get_if<ActualSpill>(&event.what))
      REQUIRE(potentialSpills.contains(actual->node));
    if (!event.overridden && (potential != nullptr || std::holds_alternative<Frozen>(event.what)))
      REQUIRE(std::ranges::count(states, Worklist) == 0);

    for (const auto& [move, facts] : event.moves) {
      const std::pair transition(std::exchange(states[move], facts.state), facts.state);
      if (std::holds_alternative<Undone>(event.what)) {
        REQUIRE(transition == std::pair(Coalesced, BriggsMove));
      } else if (std::holds_alternative<DeadCopy>(event.what)) {
        REQUIRE(facts.state == Dead);
      } else if (std::holds_alternative<Built>(event.what)) {
        REQUIRE(facts.state == Constrained || facts.state == Memory ||
                !problem.moves[move].mayMerge());
      } else if (!event.overridden || transition != std::pair(Worklist, Lost)) {
        REQUIRE(transition.first == transition.second || allowed.contains(transition));
      }
    }
  }
  return "";
}

}  // namespace spillway::test
