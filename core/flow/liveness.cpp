#include "core/flow/liveness.h"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <ranges>

#include "core/flow/order.h"

namespace spillway::flow {

using machine::Reg;

namespace {

Regs unite(const Regs& a, const Regs& b) {
  Regs both;
  std::ranges::set_union(a, b, std::back_inserter(both));
  return both;
}

Regs liveAtExit(const machine::Function& function, const LiveSet& live) {
  Regs regs;
  for (const machine::Binding& output : function.outputs)
    if (live.tracks(output.at)) regs.push_back(output.at.reg());
  std::ranges::sort(regs);
  regs.erase(std::unique(regs.begin(), regs.end()), regs.end());
  return regs;
}

}  // namespace

Liveness analyzeLiveness(const machine::Function& function, Trace<LivenessEvent> trace,
                         Tracking tracking) {
  Liveness sets{IdVector<BlockId, Regs>(function.blocks.size()),
                IdVector<BlockId, Regs>(function.blocks.size())};
  LiveSet live(function, tracking);
  const Regs outputs = liveAtExit(function, live);
  const std::vector<BlockId> order = postorder(function);

  bool changed = true;
  for (int iteration = 1; changed; ++iteration) {
    // It takes about a sweep for each level of loops.
    if (iteration > 2 * limits::kNesting)
      throw InputError(function.span, fmt::format("{} has loops more than {} deep", function.name,
                                                  limits::kNesting));
    changed = false;
    std::int64_t entries = 0;
    for (const BlockId id : order) {
      trace.pollStop();
      const machine::Block& block = function.blocks[id];
      Regs out = block.successors.empty() ? outputs : Regs();
      for (const BlockId successor : block.successors) out = unite(out, sets.in[successor]);

      live.assign(out);
      for (const auto& instruction : std::views::reverse(block.code)) {
        Regs after = trace.recording() ? live.sorted() : Regs();
        live.stepUp(instruction);
        if (trace.recording())
          trace.record(
              InstructionVisited{iteration, instruction.id, std::move(after), live.sorted()},
              2 * live.members().size());
      }

      Regs in = live.sorted();
      changed = changed || in != sets.in[id] || out != sets.out[id];
      entries += std::ssize(in);
      if (entries > limits::kLiveEntries)
        throw InputError(function.span,
                         fmt::format("{} is too large: its blocks' live sets hold over {} entries",
                                     function.name, limits::kLiveEntries));
      sets.in[id] = std::move(in);
      sets.out[id] = std::move(out);
    }
    trace.record(IterationEnded{iteration, changed});
  }
  return sets;
}

LiveSet::LiveSet(const machine::Function& function, Tracking tracking)
    : function_(function), position_(function.regs.size(), -1) {
  for (const Reg reg : function.regs.ids())
    tracked_.add(tracking == Tracking::All ? reg != function.zero
                                           : !function.regs[reg].isMachine());
  for (const machine::RegClass cls : machine::kRegClasses)
    for (const Reg reg : function.allocatable[cls]) tracked_[reg] = true;
}

void LiveSet::assign(const Regs& regs) {
  while (!members_.empty()) erase(members_.back());
  for (const Reg reg : regs) insert(reg);
}

void LiveSet::stepUp(const machine::Instruction& instruction) {
  for (const machine::Operand def : instruction.defs)
    if (def.isReg()) erase(def.reg());
  if (instruction.isCall())
    for (const Reg reg : function_.callerSaved) erase(reg);
  for (const machine::Operand use : instruction.uses)
    if (tracks(use)) insert(use.reg());
}

Regs LiveSet::sorted() const {
  Regs regs = members_;
  std::sort(regs.begin(), regs.end());
  return regs;
}

void LiveSet::insert(Reg reg) {
  if (contains(reg)) return;
  position_[reg] = static_cast<int>(members_.size());
  members_.push_back(reg);
}

void LiveSet::erase(Reg reg) {
  if (!contains(reg)) return;
  members_[position_[reg]] = members_.back();
  position_[members_.back()] = position_[reg];
  members_.pop_back();
  position_[reg] = -1;
}

}  // namespace spillway::flow
