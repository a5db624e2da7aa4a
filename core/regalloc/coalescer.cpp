#include "core/regalloc/coalescer.h"

#include <algorithm>
#include <utility>

#include "core/regalloc/conservative.h"

namespace spillway::regalloc {

using Cause = Woken::Cause;

Coalescer::Coalescer(State& state) : state_(state), worklists_(state) {
  for (const MoveId id : state.problem.moves.ids()) {
    const Problem::Move& move = state.problem.moves[id];
    if (state.graph.interfere(move.dst, move.src) ||
        (state.isPrecoloured(move.dst) && state.isPrecoloured(move.src))) {
      state.edit(id).state = MoveState::Constrained;
      continue;
    }
    worklists_.add(id);
    for (const NodeId end : {move.dst, move.src}) {
      if (state.isPrecoloured(end)) continue;
      State::Node& node = state.edit(end);
      node.moves.push_back(id);
      node.movecnt += 1;
      node.movecost += move.cost;
    }
  }
  for (const NodeId node : state.problem.nodes.ids()) {
    worklists_.review(node);
    worklists_.rerank(node);
  }
  state.record(Built{});
}

bool Coalescer::step() {
  // Moves can outlast the nodes, when their ends have all been merged into machine registers.
  if (state_.pseudoCount == 0 && !worklists_.toCoalesce()) return false;
  const auto [step, overridden] = chooseStep();
  switch (step.kind) {
    case ChoiceKind::Simplify: simplify(step.node, overridden); break;
    case ChoiceKind::Freeze: freeze(step.node, overridden); break;
    case ChoiceKind::Spill: spill(step.node, overridden); break;
    default: coalesce(step.move, overridden);
  }
  wakeMoves();
  return true;
}

Coalescer::Step Coalescer::preferredStep() {
  if (const auto node = worklists_.toSimplify()) return {ChoiceKind::Simplify, *node};
  if (const auto move = worklists_.toCoalesce()) return {ChoiceKind::Coalesce, {}, *move};
  if (const auto node = worklists_.toFreeze()) return {ChoiceKind::Freeze, *node};
  return {ChoiceKind::Spill, worklists_.toSpill(1).at(0).node};
}

// The four steps.

void Coalescer::simplify(NodeId node, bool overridden) {
  push(node);
  state_.record(Simplified{node}, overridden);
}

void Coalescer::coalesce(MoveId move, bool overridden) {
  if (isParked(state_[move].state)) {
    waking_.push_back({move, Cause::Chosen});
    wakeMoves();
  }
  Verdict verdict = testMove(state_, move);
  if (verdict.isConstrained()) {
    settle(move, MoveState::Constrained);
    return state_.record(Constrained{move, std::move(verdict)}, overridden);
  }
  if (!verdict.passes()) {
    const bool george = verdict.test == Verdict::Test::George;
    state_.edit(move) = {george ? MoveState::GeorgeMove : MoveState::BriggsMove, verdict.hicount};
    return state_.record(Parked{move, std::move(verdict)}, overridden);
  }

  settle(move, MoveState::Coalesced);
  const NodeId u = verdict.survivor;
  const NodeId v = verdict.absorbed;
  std::vector<NodeId> gained;
  if (u != v) gained = merge(u, v, state_.problem.moves[move].cost);
  if (state_.spillFlag)
    state_.trail.push_back({move, u != v ? v : NodeId()});
  else if (u != v)
    state_.earlyMerges.push_back({.survivor = u, .absorbed = v});
  state_.record(Coalesced{move, std::move(verdict), std::move(gained), state_.spillFlag},
                overridden);
}

void Coalescer::freeze(NodeId node, bool overridden) {
  std::vector<MoveId> lost = loseMoves(node);
  push(node);
  state_.record(Frozen{node, std::move(lost)}, overridden);
}

void Coalescer::spill(NodeId node, bool overridden) {
  constexpr int kRanksShown = 5;
  PotentialSpill event{rankOf(state_, node)};
  if (state_.trace.recording()) event.lowest = worklists_.toSpill(kRanksShown);
  state_.spillFlag = true;
  event.lost = loseMoves(node);
  notify(state_.neighbours(node), Cause::NeighbourSpilled, node);
  push(node);
  // A value that nobody reads is not worth a register, so select will not look for one.
  if (event.rank.unused && !event.rank.excluded) state_.edit(node).state = NodeState::Spilled;
  state_.record(std::move(event), overridden);
}

// What the steps are made of.

/// Merges v into u, and returns u's new neighbours.
std::vector<NodeId> Coalescer::merge(NodeId u, NodeId v, Cost moveCost) {
  const bool bothHigh = state_.isHigh(u) && state_.isHigh(v);
  State::Node& absorbed = state_.edit(v);
  absorbed.state = NodeState::Aliased;
  absorbed.alias = u;
  --state_.pseudoCount;

  std::erase_if(absorbed.moves, [&](MoveId move) { return !isPending(state_[move].state); });
  for (const MoveId move : absorbed.moves) {
    if (!isParked(state_[move].state)) continue;
    if (state_.dst(move) == state_.src(move))
      waking_.push_back({move, Cause::EndsJoined, u});
    else if (state_.isPrecoloured(u))
      waking_.push_back({move, Cause::EndPrecoloured, u});
  }
  if (!state_.isPrecoloured(u)) {
    State::Node& survivor = state_.edit(u);
    survivor.moves.insert(survivor.moves.end(), absorbed.moves.begin(), absorbed.moves.end());
    survivor.movecnt += absorbed.movecnt;
    survivor.movecost += absorbed.movecost;
    survivor.pri = std::max<Cost>(0, survivor.pri + absorbed.pri - 2 * moveCost);
    survivor.unused = survivor.unused && absorbed.unused;
    survivor.noSpill = survivor.noSpill || absorbed.noSpill;
    survivor.brief = false;
  }
  absorbed.moves = {};

  std::vector<NodeId> neighbours = state_.neighbours(v);
  std::sort(neighbours.begin(), neighbours.end());
  std::vector<NodeId> gained;
  for (const NodeId t : neighbours) {
    if (!state_.graph.add(t, u)) {
      decrementDegree(t);  // Two of its neighbours have become one.
    } else {
      gained.push_back(t);
      if (!state_.isPrecoloured(u)) ++state_.edit(u).degree;
    }
  }
  if (bothHigh)
    notify(state_.isPrecoloured(u) ? neighbours : state_.neighbours(u), Cause::HighNeighboursMerged,
           u);
  worklists_.review(u);
  worklists_.rerank(u);
  return gained;
}

void Coalescer::push(NodeId node) {
  state_.edit(node).state = NodeState::Removed;
  state_.stack.push_back(node);
  --state_.pseudoCount;
  for (const NodeId t : state_.graph.adjacent(node)) decrementDegree(t);
}

void Coalescer::decrementDegree(NodeId node) {
  if (!state_.isPseudo(node)) return;
  const bool wasHigh = state_.isHigh(node);
  --state_.edit(node).degree;
  if (!wasHigh || state_.isHigh(node)) return;
  worklists_.review(node);
  notify(state_.neighbours(node), Cause::NeighbourTurnedLow, node);
}

/// Tells the parked moves of these nodes that one obstacle may have gone.
void Coalescer::notify(const std::vector<NodeId>& nodes, Cause cause, NodeId by) {
  for (const NodeId node : nodes) {
    if (!state_.isPseudo(node) || state_[node].movecnt == 0) continue;
    for (const MoveId move : state_[node].moves) {
      if (!isParked(state_[move].state) || state_[move].hicount == 0) continue;
      if (--state_.edit(move).hicount == 0) waking_.push_back({move, cause, by});
    }
  }
}

void Coalescer::wakeMoves() {
  std::ranges::stable_sort(waking_, {}, &Woken::move);
  for (const Woken& woken : std::exchange(waking_, {})) {
    if (!isParked(state_[woken.move].state)) continue;
    state_.edit(woken.move) = {MoveState::Worklist};
    worklists_.add(woken.move);
    state_.record(woken);
  }
}

std::vector<MoveId> Coalescer::loseMoves(NodeId node) {
  std::vector<MoveId> lost;
  for (const MoveId move : state_[node].moves) {
    if (!isPending(state_[move].state)) continue;
    settle(move, MoveState::Lost);
    lost.push_back(move);
  }
  std::ranges::sort(lost);
  return lost;
}

/// Ends a move's time as a pending move.
void Coalescer::settle(MoveId move, MoveState outcome) {
  state_.edit(move) = {outcome};
  for (const NodeId end : {state_.dst(move), state_.src(move)}) {
    if (state_.isPrecoloured(end)) continue;
    State::Node& node = state_.edit(end);
    node.movecnt -= 1;
    node.movecost -= state_.problem.moves[move].cost;
    worklists_.review(end);
  }
}

// The free choice. The order above is only the default: any step whose own condition holds is
// legal, and so is coalescing a parked move whose test would now pass.

std::vector<Coalescer::Step> Coalescer::legalSteps() const {
  std::vector<Step> steps;
  for (const NodeId node : state_.problem.nodes.ids()) {
    if (!state_.isPseudo(node)) continue;
    const ChoiceKind ifLow = state_[node].movecnt == 0 ? ChoiceKind::Simplify : ChoiceKind::Freeze;
    steps.push_back({state_.isHigh(node) ? ChoiceKind::Spill : ifLow, node});
  }
  for (const MoveId move : state_.problem.moves.ids()) {
    const MoveState now = state_[move].state;
    if (now == MoveState::Worklist || (isParked(now) && testMove(state_, move).passes()))
      steps.push_back({ChoiceKind::Coalesce, {}, move});
  }
  return steps;
}

Chosen<Coalescer::Step> Coalescer::chooseStep() {
  IdVector<NodeId, std::vector<std::string>> names;
  const auto list = [&] {
    names = state_.names();
    return legalSteps();
  };
  const auto name = [&](const Step& step) -> Choice {
    if (step.node.valid()) return {step.kind, {names[step.node]}};
    const bool passes = testMove(state_, step.move).passes();
    return {passes ? ChoiceKind::Coalesce : ChoiceKind::Test,
            {names[state_.dst(step.move)], names[state_.src(step.move)]}};
  };
  const Step preferred = preferredStep();
  return state_.trace.choose(preferred.kind, preferred, list, name);
}

}  // namespace spillway::regalloc
