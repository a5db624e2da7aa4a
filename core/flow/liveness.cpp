// Liveness, as in Appel's "Modern Compiler Implementation", chapter 10:
//
//   out[n] = the union of in[s], over the successors s of n
//   in[n]  = use[n] + (out[n] - def[n])
//
// It is a backward problem for the shared solver, and all its sets start empty. Sets are kept only
// at the borders of blocks. Inside one, a single set is carried up from instruction to instruction.
#include "core/flow/liveness.h"

#include <fmt/format.h>

#include <ranges>

namespace spillway::flow {

using machine::Reg;

namespace {

/// How many instructions there are, up to the end of each.
IdVector<BlockId, int> endsOfBlocks(const machine::Function& function) {
  IdVector<BlockId, int> ends;
  for (int count = 0; const machine::Block& block : function.blocks)
    ends.add(count += static_cast<int>(block.code.size()));
  return ends;
}

struct LiveVariables {
  using Fact = Regs;
  static constexpr Direction direction = Direction::Backward;

  static Regs top() { return {}; }

  Regs boundary() const {
    Regs outputs;
    for (const machine::Binding& output : function.outputs)
      if (live.tracks(output.at)) outputs.push_back(output.at.reg());
    makeSet(outputs);
    return outputs;
  }

  static void meet(Regs& out, const Regs& inOfSuccessor) { unite(out, inOfSuccessor); }

  Regs transfer(BlockId block, const Regs& out, int iteration) {
    live.assign(out);
    int place = ends[block];
    for (const machine::Instruction& n : std::views::reverse(function.blocks[block].code)) {
      InstructionVisited visit{iteration, machine::InstrId(--place)};
      trace.watch([&] { visit.out = live.sorted(); });
      live.stepUp(n);
      trace.watch([&] { visit.in = live.sorted(); });
      trace.record(std::move(visit), 2 * live.members().size());
    }
    requireRoom(block);
    return live.sorted();
  }

  void requireRoom(BlockId block) {
    const auto size = std::ssize(live.members());
    entries += size - std::exchange(sizes[block], size);
    if (entries > limits::kLiveEntries)
      throw graph.refusal(fmt::format("is too large: its blocks' live sets hold over {} entries",
                                      limits::kLiveEntries));
  }

  const machine::Function& function;
  const Graph& graph;
  Trace<LivenessEvent>& trace;
  LiveSet live;
  IdVector<BlockId, std::int64_t> sizes{graph.size()};  // Of each block's live-in set,
  std::int64_t entries = 0;                             // and their sum.
  IdVector<BlockId, int> ends = endsOfBlocks(function);
};

}  // namespace

Liveness analyzeLiveness(const machine::Function& function, Trace<LivenessEvent> trace,
                         Tracking tracking) {
  const Graph graph(function);
  LiveVariables analysis{function, graph, trace, LiveSet(function, tracking)};
  return solve(graph, analysis, trace, {.watchesBothSides = true});
}

// in = use + (out - def). A call also overwrites the caller-saved registers.
void LiveSet::stepUp(const machine::Instruction& instruction) {
  for (const machine::Operand def : instruction.defs)
    if (def.isReg()) live_.erase(def.reg());
  if (instruction.isCall())
    for (const Reg reg : function_.callerSaved) live_.erase(reg);
  for (const machine::Operand use : instruction.uses)
    if (tracks(use)) live_.insert(use.reg());
}

LiveSet::LiveSet(const machine::Function& function, Tracking tracking)
    : function_(function), tracked_(function.regs.size(), 1), live_(function.regs.size()) {
  if (tracking == Tracking::All) {
    if (function.zero.valid()) stopTracking(function.zero);
    return;
  }
  for (Reg reg(0); reg.index < function.regs.size() && function.regs[reg].isMachine(); ++reg.index)
    stopTracking(reg);
  for (const machine::RegClass cls : machine::kRegClasses)
    for (const Reg reg : function.allocatable[cls]) tracked_[reg] = 1;
}

void LiveSet::assign(const Regs& regs) {
  live_.clear();
  for (const Reg reg : regs)
    if (tracked_[reg] != 0) live_.insert(reg);
}

Regs LiveSet::sorted() const {
  Regs regs(members().begin(), members().end());
  std::sort(regs.begin(), regs.end());
  return regs;
}

}  // namespace spillway::flow
