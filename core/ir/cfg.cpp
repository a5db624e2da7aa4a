// `readBeforeWritten` takes one variable at a time and walks backwards from its reads until it
// meets a write or the entry. It visits only the blocks into which the variable is live.
#include "core/ir/cfg.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/limits.h"

namespace spillway::ir {
namespace {

/// The blocks in which one variable is mentioned.
struct Mentions {
  std::vector<BlockId> writes;
  std::vector<BlockId> readsAtTop;  // Read before the block writes it.
  std::vector<BlockId> readsAtEnd;  // Read by a phi of a successor.
  bool liveOut = false;
};

IdVector<VarId, Mentions> mentionsIn(const Function& function) {
  IdVector<VarId, Mentions> mentions(function.variables.size());
  for (const VarId var : function.liveOut) mentions[var].liveOut = true;
  for (const BlockId block : function.blocks.ids()) {
    for (const Instruction& instruction : function.blocks[block].code) {
      for (std::size_t i = 0; i < instruction.args.size(); ++i) {
        if (!instruction.args[i].isVar()) continue;
        Mentions& of = mentions[instruction.args[i].var];
        if (instruction.op == Op::Phi)
          of.readsAtEnd.push_back(instruction.blocks[i]);
        else if (of.writes.empty() || of.writes.back() != block)
          of.readsAtTop.push_back(block);
      }
      for (const VarId dest : instruction.dests) mentions[dest].writes.push_back(block);
    }
  }
  return mentions;
}

class BackwardWalk {
 public:
  explicit BackwardWalk(const Function& function)
      : function_(function),
        predecessors_(predecessorsOf(function)),
        writes_(function.blocks.size()),
        liveIn_(function.blocks.size()) {
    for (const BlockId block : function.blocks.ids())
      if (function.blocks[block].code.back().op == Op::Return) exits_.push_back(block);
  }

  bool reachesEntry(VarId var, const Mentions& mentions) {
    for (const BlockId block : mentions.writes) writes_[block] = var;
    std::vector<BlockId> pending = mentions.readsAtTop;
    const auto liveAtEndOf = [&](const std::vector<BlockId>& blocks) {
      for (const BlockId block : blocks)
        if (writes_[block] != var) pending.push_back(block);
    };
    liveAtEndOf(mentions.readsAtEnd);
    if (mentions.liveOut) liveAtEndOf(exits_);

    bool reached = false;
    while (!pending.empty()) {
      const BlockId block = pending.back();
      pending.pop_back();
      if (liveIn_[block] == var) continue;
      liveIn_[block] = var;
      countLiveEntry();
      reached = reached || block == BlockId(0);
      liveAtEndOf(predecessors_[block]);
    }
    return reached;
  }

 private:
  void countLiveEntry() {
    if (++liveEntries_ <= limits::kLiveEntries) return;
    throw InputError(function_.span,
                     fmt::format("{} is too large: the values live into its blocks add up to more "
                                 "than {}",
                                 function_.name, limits::kLiveEntries));
  }

  const Function& function_;
  IdVector<BlockId, std::vector<BlockId>> predecessors_;
  std::vector<BlockId> exits_;
  // These hold the latest variable of which the fact is true, so they never need clearing.
  IdVector<BlockId, VarId> writes_;
  IdVector<BlockId, VarId> liveIn_;
  std::int64_t liveEntries_ = 0;
};

}  // namespace

std::span<const Instruction> phisOf(const Block& block) {
  const auto isPhi = [](const Instruction& instruction) { return instruction.op == Op::Phi; };
  return {block.code.begin(), std::ranges::find_if_not(block.code, isPhi)};
}

IdVector<BlockId, std::vector<BlockId>> predecessorsOf(const Function& function) {
  IdVector<BlockId, std::vector<BlockId>> predecessors(function.blocks.size());
  for (const BlockId block : function.blocks.ids()) {
    for (const BlockId successor : function.blocks[block].code.back().blocks) {
      std::vector<BlockId>& known = predecessors[successor];
      if (known.empty() || known.back() != block) known.push_back(block);
    }
  }
  return predecessors;
}

std::vector<VarId> readBeforeWritten(const Function& function) {
  const IdVector<VarId, Mentions> mentions = mentionsIn(function);
  BackwardWalk walk(function);
  std::vector<VarId> found;
  for (const VarId var : mentions.ids())
    if (walk.reachesEntry(var, mentions[var])) found.push_back(var);
  return found;
}

void reorderBlocks(Function& function, std::span<const BlockId> order) {
  IdVector<BlockId, Block> blocks;
  IdVector<BlockId, BlockId> renumbered(function.blocks.size());
  for (const BlockId block : order)
    renumbered[block] = blocks.add(std::move(function.blocks[block]));
  for (Block& block : blocks)
    for (Instruction& instruction : block.code)
      for (BlockId& target : instruction.blocks) target = renumbered[target];
  function.blocks = std::move(blocks);
}

}  // namespace spillway::ir
