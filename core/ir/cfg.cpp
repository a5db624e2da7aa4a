#include "core/ir/cfg.h"

#include <fmt/format.h>

#include <set>

#include "core/base/limits.h"

namespace spillway::ir {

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

std::span<const BlockId> successorsOf(const Block& block) {
  const std::span<const BlockId> targets = block.code.back().blocks;
  return targets.size() == 2 && targets[0] == targets[1] ? targets.first(1) : targets;
}

std::vector<BlockId> distinctTargetsOf(const Instruction& table) {
  const std::set<BlockId> targets(table.blocks.begin(), table.blocks.end());
  return {targets.begin(), targets.end()};
}

LiveWalk::LiveWalk(const Function& function)
    : function_(function),
      mentions_(function.variables.size()),
      predecessors_(predecessorsOf(function)),
      writes_(function.blocks.size()),
      liveIn_(function.blocks.size()) {
  for (const VarId var : function.liveOut) mentions_[var].liveOut = true;
  for (const BlockId block : function.blocks.ids()) {
    noteMentions(block);
    if (function.blocks[block].code.back().op == Op::Return) exits_.push_back(block);
  }
}

void LiveWalk::noteMentions(BlockId block) {
  for (const Instruction& instruction : function_.blocks[block].code) {
    for (std::size_t i = 0; i < instruction.args.size(); ++i) {
      if (!instruction.args[i].isVar()) continue;
      Mentions& of = mentions_[instruction.args[i].var];
      if (instruction.op == Op::Phi)
        of.readsAtEnd.push_back(instruction.blocks[i]);
      else if (of.writes.empty() || of.writes.back() != block)
        of.readsAtTop.push_back(block);
    }
    for (const VarId dest : instruction.dests) mentions_[dest].writes.push_back(block);
  }
}

std::vector<BlockId> LiveWalk::liveInto(VarId var) {
  const Mentions& mentions = mentions_[var];
  ++walk_;
  for (const BlockId block : mentions.writes) writes_[block] = walk_;
  std::vector<BlockId> pending = mentions.readsAtTop;
  const auto liveAtEndOf = [&](const std::vector<BlockId>& blocks) {
    for (const BlockId block : blocks)
      if (writes_[block] != walk_) pending.push_back(block);
  };
  liveAtEndOf(mentions.readsAtEnd);
  if (mentions.liveOut) liveAtEndOf(exits_);

  std::vector<BlockId> found;
  while (!pending.empty()) {
    const BlockId block = pending.back();
    pending.pop_back();
    if (liveIn_[block] == walk_) continue;
    liveIn_[block] = walk_;
    countLiveEntry();
    found.push_back(block);
    liveAtEndOf(predecessors_[block]);
  }
  return found;
}

void LiveWalk::countLiveEntry() {
  if (++liveEntries_ <= limits::kLiveEntries) return;
  throw InputError(function_.span,
                   fmt::format("{} is too large: the values live into its blocks add up to more "
                               "than {}",
                               function_.name, limits::kLiveEntries));
}

std::vector<VarId> readBeforeWritten(const Function& function) {
  LiveWalk walk(function);
  std::vector<VarId> found;
  for (const VarId var : function.variables.ids())
    if (std::ranges::count(walk.liveInto(var), BlockId(0)) > 0) found.push_back(var);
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

void addEntryBlock(Function& function) {
  std::vector<BlockId> order = {BlockId(function.blocks.size())};
  for (const BlockId block : function.blocks.ids()) order.push_back(block);
  const Instruction fall{
      .op = Op::Jump, .blocks = {BlockId(0)}, .span = function.span, .implicit = true};
  function.blocks.add({.code = {fall}});
  reorderBlocks(function, order);
}

}  // namespace spillway::ir
