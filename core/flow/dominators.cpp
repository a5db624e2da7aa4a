#include "core/flow/dominators.h"

#include <fmt/format.h>

namespace spillway::flow {

Dominators::Dominators(Graph graph, Trace<DominanceEvent> trace)
    : graph_(std::move(graph)),
      order_(DepthFirstWalk(graph_).reversePostorder()),
      nodes_(graph_.size()) {
  for (int i = 0; i < std::ssize(order_); ++i) nodes_[order_[i]].rank = i;
  bool changed = true;
  for (int number = 1; changed; ++number) {
    changed = sweep(trace);
    trace.record(IterationEnded{number, changed});
  }
  numberTree();
}

bool Dominators::sweep(Trace<DominanceEvent>& trace) {
  bool changed = false;
  for (const BlockId block : std::span(order_).subspan(1)) {
    trace.pollStop();
    Blocks known = predecessors(block);
    std::erase_if(known, [&](BlockId other) { return rank(other) > 0 && !parent(other).valid(); });
    const BlockId found = commonDominator(known);
    if (found == parent(block)) continue;
    trace.record(DominatorFound{block, found, parent(block), known}, known.size());
    nodes_[block].parent = found;
    changed = true;
  }
  return changed;
}

// A dominator comes earlier in reverse postorder, so the later of two fingers moves up until they
// meet. Taking the latest blocks first keeps a join of thousands of early exits linear.
BlockId Dominators::commonDominator(Blocks blocks) const {
  std::ranges::sort(blocks, std::greater(), [&](BlockId block) { return rank(block); });
  BlockId common = blocks[0];
  for (BlockId other : blocks) {
    while (common != other) {
      BlockId& later = rank(common) > rank(other) ? common : other;
      later = parent(later);
    }
  }
  return common;
}

bool Dominators::dominates(BlockId a, BlockId b) const {
  const int distance = nodes_[b].first - nodes_[a].first;
  return distance >= 0 && distance < nodes_[a].size;
}

void Dominators::numberTree() {
  for (auto block = order_.rbegin(); *block != order_[0]; ++block)
    nodes_[parent(*block)].size += nodes_[*block].size;

  IdVector<BlockId, int> numbered(nodes_.size(), 1);  // Of each subtree, so far.
  preorder_.assign(order_.size(), order_[0]);
  for (const BlockId block : std::span(order_).subspan(1)) {
    Node& node = nodes_[block];
    node.first = nodes_[node.parent].first + numbered[node.parent];
    numbered[node.parent] += node.size;
    preorder_[node.first] = block;
  }
}

// Only a join, or the entry, can be in a frontier. It is in that of each predecessor, and of their
// dominators up to, but not including, its own immediate dominator.
Frontiers frontiersOf(const Dominators& dominators, Trace<DominanceEvent> trace) {
  Frontiers frontiers(dominators.graph().size());
  std::int64_t entries = 0;
  for (const BlockId join : dominators.reversePostorder()) {
    if (dominators.predecessors(join).size() < 2 && join != BlockId(0)) continue;
    for (const BlockId predecessor : dominators.predecessors(join)) {
      Blocks grown;
      for (BlockId runner = predecessor; runner != dominators.parent(join);
           runner = dominators.parent(runner)) {
        if (!frontiers[runner].empty() && frontiers[runner].back() == join) break;
        frontiers[runner].push_back(join);
        grown.push_back(runner);
      }
      entries += std::ssize(grown);
      trace.record(FrontierWalked{join, predecessor, grown}, grown.size());
    }
    if (entries > kMostSsaEntries)
      throw dominators.graph().refusal(fmt::format(
          "has dominance frontiers that add up to more than {} blocks", kMostSsaEntries));
  }
  return frontiers;
}

}  // namespace spillway::flow
