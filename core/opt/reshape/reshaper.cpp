#include "core/opt/reshape/reshaper.h"

#include "core/ir/cfg.h"
#include "core/opt/ssa/into_ssa.h"

namespace spillway::opt {

using namespace ir;

Reshaper::Reshaper(Ssa& given, const Settings& chosen, Reshaping* record)
    : ssa(given),
      function(given.function),
      settings(chosen),
      trace_(record != nullptr ? &record->recording : nullptr, {.stop = chosen.stop}) {
  renumbered();
}

void Reshaper::renumbered() {
  next_ = {};
  for (const BlockId block : function.blocks.ids()) {
    labels_.reserve(labelOf(block));
    next_.add(block.index + 1 < function.blocks.size() ? BlockId(block.index + 1) : BlockId());
  }
}

BlockId Reshaper::addBlockAfter(BlockId block, const std::string& label) {
  const BlockId added = function.blocks.add({labels_.fresh(label)});
  next_.add(std::exchange(next_[block], added));
  return added;
}

BlockId Reshaper::blockOnEdge(BlockId from, BlockId to) {
  if (codeOf(from).back().op == Op::Jump) return from;
  const BlockId edge = addBlockAfter(from, "to_" + labelOf(to));
  codeOf(edge) = {jumpTo(to, codeOf(from).back().span)};
  std::ranges::replace(codeOf(from).back().blocks, to, edge);
  return edge;
}

void Reshaper::endWith(BlockId block, const std::vector<Instruction>& code) {
  codeOf(block).pop_back();
  codeOf(block).insert(codeOf(block).end(), code.begin(), code.end());
}

void Reshaper::note(Reshaped change) {
  trace_.pollStop();
  std::size_t size = 0;
  trace_.watch([&] {
    if (change.changes() || !latest_) {
      const auto copy = std::make_shared<Ssa>(ssa);
      layOut(copy->function);
      for (const Block& block : copy->function.blocks) size += 20 * block.code.size();
      latest_ = copy;
    }
    change.after = latest_;
  });
  trace_.record(std::move(change), size);
}

void Reshaper::layOut(Function& copy) const {
  std::vector<BlockId> layout;
  for (BlockId block(0); block.valid(); block = next_[block]) layout.push_back(block);
  reorderBlocks(copy, layout);
  shapeBlocks(copy);
  for (const BlockId block : copy.blocks.ids())
    if (Instruction& last = copy.blocks[block].code.back(); last.op == Op::Jump)
      last.implicit = last.blocks[0].index == block.index + 1;
}

void Reshaper::finish() {
  layOut(function);
  renumbered();
}

Instruction assignment(VarId to, const Operand& from, SourceSpan span) {
  return {.op = from.isVar() ? Op::Copy : Op::Const, .dests = {to}, .args = {from}, .span = span};
}

int weightOf(std::span<const Instruction> code) {
  return static_cast<int>(std::ranges::count_if(
      code, [](const Instruction& in) { return in.op > Op::Phi && in.op != Op::Jump; }));
}

}  // namespace spillway::opt
