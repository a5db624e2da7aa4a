#include "core/flow/loops.h"

#include <fmt/format.h>

#include <ranges>

#include "core/base/partition.h"
#include "core/base/sets.h"

namespace spillway::flow {

// Inner loops are found first. Each then stands as one block, its header, so no block is walked
// over twice.
Loops::Loops(const Graph& graph, const Blocks& postorder, const Encloses& encloses,
             Trace<LoopFound>& trace)
    : nodes_(graph.size()) {
  Partition<BlockId> collapsed(graph.size());
  for (const BlockId header : postorder) {
    Node loop{.loop = header, .height = 1};
    for (const BlockId from : graph.predecessors[header])
      (encloses(header, from) ? loop.latches : loop.entries).push_back(from);
    if (loop.latches.empty()) continue;

    Blocks members;
    for (Blocks work = loop.latches; !work.empty();) {
      const BlockId block = collapsed.leaderOf(work.back());
      work.pop_back();
      if (block == header) continue;
      for (const BlockId from : isHeader(block) ? entries(block) : graph.predecessors[block])
        (encloses(header, from) ? work : loop.entries).push_back(from);
      (isHeader(block) ? nodes_[block].outer : nodes_[block].loop) = header;
      loop.height = std::max(loop.height, nodes_[block].height + 1);
      collapsed.join(block, header);
      members.push_back(block);
    }
    makeSet(loop.entries);
    trace.record(LoopFound{header, loop.latches, members}, members.size());
    isTooDeep_ = loop.height > kDeepestNest;
    nodes_[header] = std::move(loop);
    if (isTooDeep_) break;
  }

  for (const BlockId block : std::views::reverse(postorder))
    if (Node& node = nodes_[block]; isHeader(block))
      node.depth = node.outer.valid() ? nodes_[node.outer].depth + 1 : 1;
}

Loops::Loops(const Dominators& dominators, Trace<LoopFound> trace)
    : Loops(dominators.graph(),
            {dominators.reversePostorder().rbegin(), dominators.reversePostorder().rend()},
            std::bind_front(&Dominators::dominates, &dominators), trace) {
  if (isTooDeep_) throw nestsTooDeeply(dominators.graph());
}

Loops::Loops(const Graph& graph, const DepthFirstWalk& walk, Trace<LoopFound> trace)
    : Loops(graph, walk.postorder(), std::bind_front(&DepthFirstWalk::isAncestor, &walk), trace) {}

bool Loops::contains(BlockId header, BlockId block) const {
  BlockId loop = around(block);
  while (loop.valid() && depth(loop) > depth(header)) loop = nodes_[loop].outer;
  return loop == header;
}

InputError nestsTooDeeply(const Graph& graph) {
  return graph.refusal(fmt::format("has loops more than {} deep", limits::kNesting));
}

std::map<BlockId, Blocks> innermostLoops(const Dominators& dominators, const Loops& loops) {
  std::map<BlockId, Blocks> members;
  for (const BlockId block : dominators.reversePostorder())
    if (loops.around(block).valid()) members[loops.around(block)].push_back(block);
  for (const BlockId block : dominators.reversePostorder())
    if (loops.isHeader(block)) members.erase(loops.outer(block));
  return members;
}

IdVector<BlockId, std::int64_t> blockWeights(const Graph& graph) {
  constexpr int kHeaviestDepth = 9;  // So that sums of weights fit in 64 bits.
  const Loops loops(graph, DepthFirstWalk(graph));
  IdVector<BlockId, std::int64_t> weights(graph.size(), 1);
  for (const BlockId block : weights.ids())
    for (int level = std::min(loops.depth(block), kHeaviestDepth); level > 0; --level)
      weights[block] *= 10;
  return weights;
}

}  // namespace spillway::flow
