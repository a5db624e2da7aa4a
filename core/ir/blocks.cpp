#include "core/ir/blocks.h"

#include "core/base/text.h"
#include "core/ir/cfg.h"

namespace spillway::ir {
namespace {

Instruction fallInto(BlockId block, SourceSpan span) {
  return {.op = Op::Jump, .blocks = {block}, .span = span, .implicit = true};
}

/// Each old block now begins in one block, and ends in one.
void renumber(Instruction& in, const IdVector<BlockId, std::pair<BlockId, BlockId>>& ends) {
  for (BlockId& block : in.blocks)
    block = in.op == Op::Phi ? ends[block].second : ends[block].first;
}

}  // namespace

void cutBlocks(Function& function, const Cuts& cuts) {
  IdVector<BlockId, std::pair<BlockId, BlockId>> ends;
  for (Block& old : std::exchange(function.blocks, {})) {
    const BlockId first = function.blocks.add({std::move(old.label)});
    BlockId last = first;
    for (Instruction& in : old.code) {
      const std::vector<Instruction>& above = function.blocks[last].code;
      if (!above.empty() && in.op != Op::Phi && !in.implicit && cuts(above, in))
        last = function.blocks.add({});
      function.blocks[last].code.push_back(std::move(in));
    }
    ends.add({first, last});
  }
  for (const BlockId block : function.blocks.ids()) {
    std::vector<Instruction>& code = function.blocks[block].code;
    for (Instruction& in : code) renumber(in, ends);
    if (!isTerminator(code.back().op))
      code.push_back(fallInto(BlockId(block.index + 1), code.back().span));
  }
}

void joinBlocks(Function& function, const std::function<bool(const Block&)>& joins) {
  const auto predecessors = predecessorsOf(function);
  IdVector<BlockId, std::pair<BlockId, BlockId>> ends;
  BlockId last;
  for (Block& old : std::exchange(function.blocks, {})) {
    const BlockId block(ends.size());
    if (block.index > 0 && predecessors[block] == std::vector{BlockId(block.index - 1)} &&
        function.blocks[last].code.back().implicit && phisOf(old).empty() && joins(old)) {
      function.blocks[last].code.pop_back();
      std::ranges::move(old.code, std::back_inserter(function.blocks[last].code));
    } else {
      last = function.blocks.add(std::move(old));
    }
    ends.add({last, last});
  }
  for (Block& block : function.blocks)
    for (Instruction& in : block.code) renumber(in, ends);
}

// The new block follows its source, unless that must go on falling into another.
void splitEdgesIntoJoins(Function& function) {
  const auto predecessors = predecessorsOf(function);
  std::vector<BlockId> layout;
  std::vector<BlockId> apart;
  for (const BlockId from : predecessors.ids()) {
    layout.push_back(from);
    const std::span successors = successorsOf(function.blocks[from]);
    const std::vector targets(successors.begin(), successors.end());
    for (const BlockId to : targets) {
      if (predecessors[to].size() < 2) continue;
      const BlockId edge =
          function.blocks.add({.code = {fallInto(to, function.blocks[from].code.back().span)}});
      std::ranges::replace(function.blocks[from].code.back().blocks, to, edge);
      (targets.size() == 1 || to.index == from.index + 1 ? layout : apart).push_back(edge);
    }
  }
  layout.insert(layout.end(), apart.begin(), apart.end());
  reorderBlocks(function, layout);
}

void insertOnEdges(Function& function,
                   const std::map<std::pair<BlockId, BlockId>, std::vector<Instruction>>& code) {
  const auto predecessors = predecessorsOf(function);
  IdVector<BlockId, std::vector<BlockId>> before(function.blocks.size());
  for (const bool atTops : {true, false})
    for (const auto& [edge, added] : code) {
      const auto [from, to] = edge;
      std::vector<Instruction>& source = function.blocks[from].code;
      const bool fitsTop =
          source.back().op != Op::Jump && predecessors[to].size() == 1 && to.index > 0;
      if (fitsTop != atTops) continue;
      if (fitsTop) {
        function.blocks[to].code.insert(function.blocks[to].code.begin(), added.begin(),
                                        added.end());
      } else if (source.back().op == Op::Jump) {
        source.insert(source.end() - 1, added.begin(), added.end());
      } else {
        const BlockId block = function.blocks.add({.code = added});
        function.blocks[block].code.push_back(fallInto(to, added[0].span));
        std::ranges::replace(function.blocks[from].code.back().blocks, to, block);
        before[to].push_back(block);
      }
    }
  std::vector<BlockId> layout = {BlockId(0)};
  for (const BlockId block : before.ids()) {
    layout.insert(layout.end(), before[block].begin(), before[block].end());
    if (block.index > 0) layout.push_back(block);
  }
  reorderBlocks(function, layout);
  if (!code.empty()) mendLayout(function);
}

void mergeBlocks(Function& function) {
  const auto predecessors = predecessorsOf(function);
  std::vector<BlockId> layout;
  for (const BlockId block : predecessors.ids())
    for (std::vector<Instruction>& code = function.blocks[block].code;
         !code.empty() && code.back().op == Op::Jump;) {
      const BlockId next = code.back().blocks[0];
      if (next == block || next.index == 0 || predecessors[next].size() > 1) break;
      code.pop_back();
      std::ranges::move(std::exchange(function.blocks[next].code, {}), std::back_inserter(code));
    }
  for (const BlockId block : predecessors.ids())
    if (!function.blocks[block].code.empty()) layout.push_back(block);
  reorderBlocks(function, layout);
}

void mendLayout(Function& function) {
  NamePool labels;
  labels.reserve("L");
  for (const Block& block : function.blocks) labels.reserve(block.label);
  for (const BlockId block : function.blocks.ids()) {
    Instruction& last = function.blocks[block].code.back();
    const BlockId next(block.index + 1);
    last.implicit = last.op == Op::Jump ? last.blocks[0] == next
                                        : last.implicit && next.index == function.blocks.size();
    for (std::size_t i = 0; i < last.blocks.size(); ++i) {
      const bool falls =
          last.implicit || (last.op == Op::Branch && i == 1 && last.blocks[i] == next);
      if (std::string& label = function.blocks[last.blocks[i]].label; label.empty() && !falls)
        label = labels.fresh("L");
    }
  }
}

}  // namespace spillway::ir
