#include "core/regalloc/rivals/score.h"

#include "core/regalloc/rivals/registers.h"

namespace spillway::regalloc::rivals {

Score& Score::operator+=(const Score& other) {
  for (const auto measure : kMeasures) this->*measure += other.*measure;
  return *this;
}

Score priceOf(const Problem::Node& node) {
  // A parallel copy's temporary is missed only if the copy turns out to have a cycle.
  return {.stranded = node.noSpill ? 1 : 0,
          .futile = node.brief && !node.noSpill ? 1 : 0,
          .spills = node.copyTemp ? 0 : node.pri};
}

bool isLeft(const Problem& problem, const Problem::Move& move, const Colouring& colouring) {
  const NodeId dst = colouring[move.dst];
  const NodeId src = colouring[move.src];
  return dst.valid() && src.valid() &&
         registerOf(problem, dst, move.dstHalf) != registerOf(problem, src, move.srcHalf);
}

Score scoreOf(const Problem& problem, const Colouring& colouring) {
  Score score;
  for (const NodeId node : pseudoNodes(problem))
    if (!colouring[node].valid()) score += priceOf(problem.nodes[node]);
  for (const Problem::Move& move : problem.moves)
    if (isLeft(problem, move, colouring)) score.moves += move.cost;
  return score;
}

Colouring colouringOf(const Problem& problem, std::span<const regalloc::Event> events) {
  IdVector<NodeId, NodeFacts> facts(problem.nodes.size());
  for (const regalloc::Event& event : events) {
    if (std::holds_alternative<Uncoloured>(event.what)) break;
    for (const auto& [node, now] : event.nodes) facts[node] = now;
  }
  Colouring colouring;
  for (NodeId node : problem.nodes.ids()) {
    while (facts[node].state == NodeState::Aliased) node = facts[node].alias;
    const bool placed =
        facts[node].state != NodeState::Removed && facts[node].state != NodeState::Dead;
    colouring.add(placed ? facts[node].colour : node);
  }
  return colouring;
}

}  // namespace spillway::regalloc::rivals
