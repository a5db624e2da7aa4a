#include "core/analysis/control.h"

#include <fmt/format.h>

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/strong_components.hpp>

namespace spillway::analysis {
namespace {

/// dom[b] = {b} ∪ the intersection of dom[p], over the predecessors.
SetProblem dominatorSets(int blocks) {
  SetProblem problem{.isMust = true, .atBoundary = Bits(blocks)};
  for (int block = 0; block < blocks; ++block)
    problem.effects.add({Bits(blocks).set(block), Bits(blocks)});
  return problem;
}

/// Counts an answer that can grow with the square of the graph.
void count(std::int64_t& entries, const Blocks& more, const flow::Graph& graph, const char* what) {
  entries += std::ssize(more);
  if (entries > flow::kMostSsaEntries)
    throw graph.refusal(
        fmt::format("has {} that add up to more than {} blocks", what, flow::kMostSsaEntries));
}

}  // namespace

Blocks strandedBlocks(const flow::Graph& graph) {
  boost::adjacency_list<> copy(graph.size());
  for (const BlockId from : graph.successors.ids())
    for (const BlockId to : graph.successors[from]) boost::add_edge(from.index, to.index, copy);
  std::vector<int> componentOf(graph.size());
  Blocks last(boost::strong_components(copy, componentOf.data()));
  for (const BlockId block : graph.successors.ids()) last[componentOf[block.index]] = block;

  for (const BlockId block : graph.successors.ids()) {
    const int own = componentOf[block.index];
    const auto leaves = [&](BlockId to) { return componentOf[to.index] != own; };
    if (graph.successors[block].empty() || std::ranges::any_of(graph.successors[block], leaves))
      last[own] = {};
  }
  std::erase(last, BlockId());
  std::ranges::sort(last);
  return last;
}

Dominance::Dominance(const flow::Graph& graph, const Conventions& conventions, const Run& run)
    : dominators(graph, run.trace(recording)),
      frontiers(flow::frontiersOf(dominators, run.trace(recording))),
      stranded(strandedBlocks(graph)),
      postDominator(graph.size()) {
  if (run.records) sets = SetFlow(graph, dominatorSets(graph.size()), run);

  // Post-dominators are the dominators of the reversed graph, whose entry is the exit.
  const auto mirror = [&](BlockId block) { return BlockId(graph.size() - block.index); };
  IdVector<BlockId, Blocks> reversed(graph.size() + 1);
  reversed[BlockId(0)] = mapped(stranded, mirror);
  for (const BlockId block : graph.successors.ids()) {
    reversed[mirror(block)] = mapped(graph.predecessors[block], mirror);
    if (graph.successors[block].empty()) reversed[BlockId(0)].push_back(mirror(block));
  }
  const flow::Dominators backwards{flow::Graph(std::move(reversed))};
  fromTheExit = mapped(std::span(backwards.reversePostorder()).subspan(1), mirror);
  for (const BlockId block : fromTheExit)
    if (const BlockId parent = backwards.parent(mirror(block)); parent.index > 0)
      postDominator[block] = mirror(parent);

  // Once a → s is taken, s and its post-dominators run. From that of a on, they would have anyway.
  std::int64_t entries = 0;
  const auto follow = [&](BlockId from, BlockId to) {
    Blocks controlled;
    const BlockId anyway = from.valid() ? postDominator[from] : BlockId();
    for (BlockId runner = to; runner != anyway; runner = postDominator[runner])
      controlled.push_back(runner);
    count(entries, controlled, graph, "control dependences");
    if (!controlled.empty()) dependences.push_back({from, to, std::move(controlled)});
  };
  if (conventions.entryControls) follow({}, BlockId(0));
  for (const BlockId from : graph.successors.ids())
    for (const BlockId to : graph.successors[from]) follow(from, to);
}

// The loop of a back edge t → h is h, and all that reach t without passing h.
NaturalLoops::NaturalLoops(const flow::Graph& graph, const Conventions& conventions)
    : dominators(graph) {
  IdVector<BlockId, int> latestLoop(graph.size(), -1);
  std::int64_t entries = 0;
  for (const BlockId head : graph.successors.ids())
    for (const BlockId tail : graph.predecessors[head]) {
      if (dominators.rank(head) > dominators.rank(tail)) continue;
      Retreat& edge = retreats.emplace_back(Retreat{tail, head, dominators.dominates(head, tail)});
      if (!edge.isBack) continue;
      if (loops.empty() || loops.back().header != head || conventions.loopPerEdge)
        loops.push_back({head});
      edge.loop = static_cast<int>(loops.size()) - 1;

      const auto add = [&](BlockId block) {
        if (std::exchange(latestLoop[block], edge.loop) != edge.loop) edge.added.push_back(block);
      };
      add(head);
      add(tail);
      for (std::size_t next = 0; next < edge.added.size();)  // It grows.
        if (const BlockId block = edge.added[next++]; block != head)
          std::ranges::for_each(graph.predecessors[block], add);
      count(entries, edge.added, graph, "loops");
      std::ranges::copy(edge.added, std::back_inserter(loops.back().blocks));
    }
  for (Loop& loop : loops) std::ranges::sort(loop.blocks);
}

}  // namespace spillway::analysis
