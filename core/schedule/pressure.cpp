#include "core/schedule/pressure.h"

#include <algorithm>
#include <ranges>

namespace spillway::schedule {

using machine::Reg;

Pressure::Pressure(const machine::Function& function, const Ddg& ddg, std::span<const NodeId> code,
                   const flow::Regs& liveOut)
    : function_(function), ddg_(ddg), block_(code.empty() ? -1 : ddg.nodes[code[0]].block) {
  for (const NodeId node : std::views::reverse(code))
    for (const Reg reg : regsOf(node)) mentions_[reg].unplaced.push_back(node);
  for (const Reg reg : liveOut) {
    if (const auto found = mentions_.find(reg); found != mentions_.end())
      found->second.liveOut = true;
    else if (counts(reg))
      ++now_[function.regs[reg].cls];
  }
  for (const auto& [reg, mentions] : mentions_)
    if (isLive(reg, mentions)) ++now_[function.regs[reg].cls];
  peak_ = now_;
}

Pressure::Counts Pressure::after(NodeId node) const {
  Counts result = now_;
  if (ddg_.nodes[node].block != block_) {
    for (const Reg reg : ddg_.nodes[node].defs)
      if (counts(reg)) ++result[function_.regs[reg].cls];
    return result;
  }
  for (const Reg reg : regsOf(node)) {
    const Mentions& mentions = mentions_.at(reg);
    result[function_.regs[reg].cls] +=
        int{isLive(reg, mentions, node)} - int{isLive(reg, mentions)};
  }
  return result;
}

void Pressure::place(NodeId node) {
  now_ = after(node);
  for (const machine::RegClass cls : machine::kRegClasses)
    peak_[cls] = std::max(peak_[cls], now_[cls]);
  if (ddg_.nodes[node].block == block_)
    for (const Reg reg : regsOf(node)) std::erase(mentions_[reg].unplaced, node);
}

bool Pressure::counts(Reg reg) const {
  const machine::RegInfo& info = function_.regs[reg];
  return !info.isMachine() || std::ranges::count(function_.allocatable[info.cls], reg) > 0;
}

bool Pressure::isLive(Reg reg, const Mentions& mentions, NodeId without) const {
  for (const NodeId node : std::views::reverse(mentions.unplaced))
    if (node != without) return std::ranges::count(ddg_.nodes[node].uses, reg) > 0;
  return mentions.liveOut;
}

flow::Regs Pressure::regsOf(NodeId node) const {
  flow::Regs regs = ddg_.nodes[node].uses;
  for (const Reg reg : ddg_.nodes[node].defs)
    if (std::ranges::count(regs, reg) == 0) regs.push_back(reg);
  std::erase_if(regs, [&](Reg reg) { return !counts(reg); });
  return regs;
}

}  // namespace spillway::schedule
