#include "core/regalloc/select.h"

#include <algorithm>
#include <optional>

namespace spillway::regalloc {
namespace {

class Selector {
 public:
  explicit Selector(State& state)
      : state_(state), stamps_(state.problem.k, 0), lostMoves_(state.problem.nodes.size()) {
    for (const MoveId move : state.problem.moves.ids()) {
      if (state[move].state != MoveState::Lost) continue;
      lostMoves_[state.dst(move)].push_back(move);
      lostMoves_[state.src(move)].push_back(move);
    }
  }

  /// Returns whether the node got a colour.
  bool select(NodeId node) {
    ++stamp_;
    for (const NodeId other : state_.graph.adjacent(node))
      if (const NodeId colour = colourOf(other); colour.valid()) stamps_[colour] = stamp_;

    const std::optional<Offer> offer = getreg(node);
    if (!offer) return false;
    const auto [colour, overridden] = chooseColour(node, offer->colour);
    State::Node& facts = state_.edit(node);
    facts.state = NodeState::Coloured;
    facts.colour = colour;
    if (state_.trace.recording())
      state_.record(Selected{node, colours(true), overridden ? MoveId() : offer->biasedBy},
                    overridden);
    return true;
  }

 private:
  struct Offer {
    NodeId colour;
    MoveId biasedBy;
  };

  /// The first preference that is free, costliest move first; failing that, the first free colour.
  std::optional<Offer> getreg(NodeId node) {
    std::vector<MoveId>& moves = lostMoves_[node];
    std::ranges::stable_sort(moves, std::greater(),
                             [&](MoveId move) { return state_.problem.moves[move].cost; });
    for (const MoveId move : moves) {
      const NodeId colour =
          colourOf(state_.dst(move) == node ? state_.src(move) : state_.dst(move));
      if (colour.valid() && !isProhibited(colour)) return Offer{colour, move};
    }
    for (const NodeId colour : stamps_.ids())
      if (!isProhibited(colour)) return Offer{colour};
    return std::nullopt;
  }

  Chosen<NodeId> chooseColour(NodeId node, NodeId preferred) {
    const auto list = [&] {
      if (names_.empty()) names_ = state_.names();
      return colours(false);
    };
    const auto name = [&](NodeId colour) -> Choice {
      return {ChoiceKind::Select, {names_[node], {state_.problem.nodes[colour].name}}};
    };
    return state_.trace.choose(ChoiceKind::Select, preferred, list, name);
  }

  std::vector<NodeId> colours(bool prohibited) const {
    std::vector<NodeId> result;
    for (const NodeId colour : stamps_.ids())
      if (isProhibited(colour) == prohibited) result.push_back(colour);
    return result;
  }

  NodeId colourOf(NodeId node) const { return state_[state_.resolve(node)].colour; }
  bool isProhibited(NodeId colour) const { return stamps_[colour] == stamp_; }

  State& state_;
  // A colour is prohibited if it bears the present stamp, so nothing is cleared between nodes.
  IdVector<NodeId, int> stamps_;
  int stamp_ = 0;
  IdVector<NodeId, std::vector<MoveId>> lostMoves_;
  IdVector<NodeId, std::vector<std::string>> names_;
};

}  // namespace

std::vector<NodeId> selectColours(State& state) {
  Selector selector(state);
  std::vector<NodeId> spills;
  while (!state.stack.empty()) {
    const NodeId node = state.stack.back();
    state.stack.pop_back();
    const bool tried = state[node].state != NodeState::Spilled;
    if (tried && selector.select(node)) continue;
    spills.push_back(node);
    state.edit(node).state = NodeState::Spilled;
    state.record(ActualSpill{node, tried});
  }
  return spills;
}

void undoTrail(State& state) {
  for (const NodeId node : state.problem.nodes.ids()) {
    if (state.isPrecoloured(node) || state[node].state != NodeState::Coloured) continue;
    state.edit(node).state = NodeState::Pseudo;
    state.edit(node).colour = {};
  }
  state.record(Uncoloured{});

  while (!state.trail.empty()) {
    const TrailEntry entry = state.trail.back();
    state.trail.pop_back();
    const NodeId survivor = state.dst(entry.move);
    state.edit(entry.move) = {MoveState::BriggsMove};
    if (entry.absorbed.valid()) {
      state.edit(entry.absorbed).state = NodeState::Pseudo;
      state.edit(entry.absorbed).alias = {};
    }
    state.record(Undone{entry, survivor});
  }
}

}  // namespace spillway::regalloc
