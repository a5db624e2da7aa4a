#include "core/flow/order.h"

#include <algorithm>

namespace spillway::flow {
namespace {

// Deeper loops weigh no more than this, so that sums of weights fit in 64 bits.
constexpr int kHeaviestDepth = 9;

struct Walk {
  std::vector<BlockId> postorder;
  IdVector<BlockId, int> entered;  // The clock when the walk reached the block; 0 if it has not.
  IdVector<BlockId, int> left;

  bool isAncestor(BlockId a, BlockId b) const {
    return entered[a] <= entered[b] && left[b] <= left[a];
  }
};

Walk walk(const machine::Function& function) {
  struct Frame {
    BlockId block;
    std::vector<BlockId> unvisited;
  };
  const int count = function.blocks.size();
  Walk result{{}, IdVector<BlockId, int>(count), IdVector<BlockId, int>(count)};
  std::vector<Frame> path;
  int clock = 0;
  const auto enter = [&](BlockId block) {
    if (result.entered[block] != 0) return;
    result.entered[block] = ++clock;
    path.push_back({block, function.blocks[block].successors});
    std::ranges::sort(path.back().unvisited);
  };

  for (const BlockId root : function.blocks.ids()) {  // After block 0, only unreachable code.
    enter(root);
    while (!path.empty()) {
      Frame& frame = path.back();
      if (frame.unvisited.empty()) {
        result.left[frame.block] = ++clock;
        result.postorder.push_back(frame.block);
        path.pop_back();
      } else {
        const BlockId next = frame.unvisited.back();
        frame.unvisited.pop_back();
        enter(next);
      }
    }
  }
  return result;
}

}  // namespace

std::vector<BlockId> postorder(const machine::Function& function) {
  return walk(function).postorder;
}

// A header's loop is the blocks below it in the walk that can reach it again without leaving them.
// That is the natural loop where there is one, and serves for a loop with several entries too.
IdVector<BlockId, int> loopDepths(const machine::Function& function, int most) {
  const Walk order = walk(function);
  IdVector<BlockId, std::vector<BlockId>> predecessors(function.blocks.size());
  for (const BlockId block : function.blocks.ids())
    for (const BlockId successor : function.blocks[block].successors)
      predecessors[successor].push_back(block);

  IdVector<BlockId, int> depths(function.blocks.size(), 0);
  IdVector<BlockId, BlockId> countedFor(function.blocks.size());
  // Outer loops come first, and one at the greatest depth has nothing to add.
  for (auto header = order.postorder.rbegin(); header != order.postorder.rend(); ++header) {
    if (depths[*header] == most) continue;
    std::vector<BlockId> work = predecessors[*header];
    while (!work.empty()) {
      const BlockId block = work.back();
      work.pop_back();
      if (countedFor[block] == *header || !order.isAncestor(*header, block)) continue;
      countedFor[block] = *header;
      depths[block] = std::min(depths[block] + 1, most);
      work.insert(work.end(), predecessors[block].begin(), predecessors[block].end());
    }
  }
  return depths;
}

IdVector<BlockId, std::int64_t> blockWeights(const machine::Function& function) {
  IdVector<BlockId, std::int64_t> weights;
  for (const int depth : loopDepths(function, kHeaviestDepth)) {
    std::int64_t weight = 1;
    for (int level = 0; level < depth; ++level) weight *= 10;
    weights.add(weight);
  }
  return weights;
}

}  // namespace spillway::flow
