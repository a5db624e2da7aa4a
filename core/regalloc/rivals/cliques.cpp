#include "core/regalloc/rivals/cliques.h"

#include <set>

namespace spillway::regalloc::rivals {
namespace {

/// When each node is visited, from 1, if the next is always one with the most visited neighbours.
IdVector<NodeId, int> visitingTimes(const Problem& problem, const InterferenceGraph& graph,
                                    std::span<const NodeId> nodes) {
  IdVector<NodeId, int> times(problem.nodes.size(), 0);
  IdVector<NodeId, int> seen(problem.nodes.size(), 0);
  std::set<std::pair<int, NodeId>> waiting;
  for (const NodeId node : nodes) waiting.emplace(0, node);
  for (int time = 1; !waiting.empty(); ++time) {
    const NodeId node = waiting.extract(waiting.begin()).value().second;
    times[node] = time;
    for (const NodeId other : graph.adjacent(node))
      if (waiting.erase({-seen[other], other}) > 0) waiting.emplace(-++seen[other], other);
  }
  return times;
}

}  // namespace

std::vector<Clique> findCliques(const Problem& problem, const InterferenceGraph& graph,
                                std::span<const NodeId> nodes,
                                const std::function<bool()>& mustStop) {
  const IdVector<NodeId, int> times = visitingTimes(problem, graph, nodes);
  std::set<Clique> cliques;
  for (const NodeId seed : nodes) {
    if (mustStop()) break;
    std::vector<NodeId> fixed;
    std::vector<NodeId> candidates;
    for (const NodeId other : graph.adjacent(seed))
      if (problem.isPrecoloured(other) || times[other] > 0)
        (problem.isPrecoloured(other) ? fixed : candidates).push_back(other);
    std::ranges::stable_sort(candidates, {}, [&](NodeId node) {
      return std::pair(times[node] > times[seed], std::abs(times[node] - times[seed]));
    });

    const auto grow = [&](std::vector<NodeId> members) {
      members.push_back(seed);
      for (const NodeId node : candidates)
        if (std::ranges::all_of(members, [&](NodeId in) { return graph.interfere(node, in); }))
          members.push_back(node);
      const auto machine =
          std::erase_if(members, [&](NodeId in) { return problem.isPrecoloured(in); });
      std::ranges::sort(members);
      cliques.insert({std::move(members), problem.k - static_cast<int>(machine)});
    };
    grow({});
    if (!fixed.empty()) grow(fixed);  // Such as the values that live across one call.
  }
  return {cliques.begin(), cliques.end()};
}

}  // namespace spillway::regalloc::rivals
