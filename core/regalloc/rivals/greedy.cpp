#include "core/regalloc/rivals/greedy.h"

#include "core/regalloc/rivals/record.h"
#include "core/regalloc/rivals/registers.h"

namespace spillway::regalloc::rivals {
namespace {

Reg planFor(const Problem& problem, const Code* code, NodeId node) {
  return code != nullptr ? code->function.regs[problem.nodes[node].reg].planned : Reg();
}

}  // namespace

std::vector<NodeId> colourGreedily(State& state, const Code* code,
                                   const std::vector<NodeId>& order) {
  const Problem& problem = state.problem;
  const IdVector<NodeId, std::vector<MoveId>> moves = movesOfNodes(problem);
  Colouring colours;
  for (const NodeId node : problem.nodes.ids())
    colours.add(problem.isPrecoloured(node) ? node : NodeId());

  std::vector<NodeId> spills;
  for (const NodeId node : order) {
    std::vector<NodeId> free = freeRegisters(problem, state.graph, node, colours);
    if (free.empty()) {
      state.edit(node).state = NodeState::Spilled;
      spills.push_back(node);
      record(state, Given{node, Given::Why::NoneFree}, {.nodes = {node}});
      continue;
    }
    Given given{node};
    NodeId best = free[0];
    for (const NodeId reg : free) {
      const auto leadsThere = [&](MoveId move) {
        return colours[state.dst(move)] == reg || colours[state.src(move)] == reg;
      };
      if (problem.nodes[reg].reg == planFor(problem, code, node))
        best = reg, given.why = Given::Why::Planned;
      else if (given.why == Given::Why::Lowest && state.settings.biased &&
               std::ranges::any_of(moves[node], leadsThere))
        best = reg, given.why = Given::Why::Biased;
    }
    const auto [reg, overridden] = state.trace.choose(
        ChoiceKind::Select, best, [&] { return free; },
        [&](NodeId option) -> Choice {
          return {ChoiceKind::Select, {{problem.nodes[node].name}, {problem.nodes[option].name}}};
        });
    state.edit(node).state = NodeState::Coloured;
    state.edit(node).colour = colours[node] = reg;
    for (const MoveId move : moves[node])
      if (colours[state.dst(move)].valid() && colours[state.src(move)].valid())
        state.edit(move).state =
            isLeft(problem, problem.moves[move], colours) ? MoveState::Lost : MoveState::Coalesced;
    record(state, given, {.nodes = {node}}, overridden);
  }
  return spills;
}

std::vector<NodeId> followPlan(State& state, const Code* code) {
  const Problem& problem = state.problem;
  state.record(Built{});
  std::vector<NodeId> order = pseudoNodes(problem);
  std::ranges::stable_sort(order, {}, [&](NodeId id) {
    const Problem::Node& node = problem.nodes[id];
    const bool isPlanned = planFor(problem, code, id).valid();
    return std::tuple(!node.noSpill, !isPlanned, node.copyTemp, isPlanned ? 0 : -node.pri);
  });
  return colourGreedily(state, code, order);
}

}  // namespace spillway::regalloc::rivals
