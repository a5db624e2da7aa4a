#include "core/regalloc/rivals/registers.h"

namespace spillway::regalloc::rivals {
namespace {

template <class ColourOf>
std::vector<NodeId> registersBeside(const Problem& problem, const InterferenceGraph& graph,
                                    NodeId node, ColourOf colourOf) {
  IdVector<NodeId, bool> held(problem.k, false);
  for (const NodeId other : graph.adjacent(node))
    if (const NodeId colour = colourOf(other); colour.valid() && !problem.nodes[other].isInMemory())
      for (const Half half : halvesOf(problem, other))
        held[registerOf(problem, colour, half)] = true;
  std::vector<NodeId> registers;
  if (problem.nodes[node].pair) {
    for (const auto& [even, odd] : problem.pairs)
      if (!held[even] && !held[odd]) registers.push_back(even);
  } else {
    for (const NodeId reg : held.ids())
      if (!held[reg]) registers.push_back(reg);
  }
  return registers;
}

}  // namespace

std::vector<NodeId> openRegisters(const Problem& problem, const InterferenceGraph& graph,
                                  NodeId node) {
  return registersBeside(problem, graph, node, [&](NodeId other) {
    return problem.isPrecoloured(other) ? other : NodeId();
  });
}

std::vector<NodeId> freeRegisters(const Problem& problem, const InterferenceGraph& graph,
                                  NodeId node, const Colouring& colouring) {
  return registersBeside(problem, graph, node, [&](NodeId other) { return colouring[other]; });
}

IdVector<NodeId, std::vector<MoveId>> movesOfNodes(const Problem& problem) {
  IdVector<NodeId, std::vector<MoveId>> moves(problem.nodes.size());
  for (const MoveId id : problem.moves.ids()) {
    const Problem::Move& move = problem.moves[id];
    if (problem.nodes[move.dst].isInMemory() || problem.nodes[move.src].isInMemory()) continue;
    moves[move.dst].push_back(id);
    if (move.src != move.dst) moves[move.src].push_back(id);
  }
  return moves;
}

std::vector<NodeId> pseudoNodes(const Problem& problem) {
  std::vector<NodeId> nodes;
  for (const NodeId node : problem.nodes.ids())
    if (!problem.isPrecoloured(node) && !problem.nodes[node].isInMemory()) nodes.push_back(node);
  return nodes;
}

std::span<const Half> halvesOf(const Problem& problem, NodeId node) {
  static constexpr std::array kHalves = {Half::None, Half::Even, Half::Odd};
  return problem.nodes[node].pair ? std::span(kHalves).subspan(1)
                                  : std::span(kHalves).subspan(0, 1);
}

NodeId registerOf(const Problem& problem, NodeId colour, Half half) {
  const auto pair = half == Half::Odd ? problem.pairWith(colour, Half::Even) : std::nullopt;
  return pair ? pair->odd : colour;
}

}  // namespace spillway::regalloc::rivals
