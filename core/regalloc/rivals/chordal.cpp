#include "core/regalloc/rivals/chordal.h"

#include <ranges>
#include <set>

#include "core/regalloc/rivals/greedy.h"
#include "core/regalloc/rivals/record.h"
#include "core/regalloc/rivals/registers.h"

namespace spillway::regalloc::rivals {
namespace {

/// Goes through the points in order, and spills at each that has more than K values live.
class Spiller {
 public:
  Spiller(State& state, const Code& code)
      : state_(state),
        problem_(state.problem),
        code_(code),
        nodeOf_(code.function.regs.size()),
        live_(nodeOf_.size()) {
    for (const NodeId node : problem_.nodes.ids()) {
      const Reg reg = problem_.nodes[node].reg;
      if (problem_.nodes[node].isInMemory()) continue;
      nodeOf_[reg] = node;
      if (problem_.nodes[node].pair) nodeOf_[code.function.mateOf(reg)] = node;
    }
  }

  void run() {
    for (const machine::Binding& input : code_.function.inputs) enter(input.at);
    relieve({}, 0);
    for (const BlockId block : code_.function.blocks.ids()) walk(block);
  }

  std::vector<NodeId> spills;
  int maxLive = 0;

 private:
  void enter(Operand operand) {
    if (operand.isReg() && nodeOf_[operand.reg()].valid() &&
        state_[nodeOf_[operand.reg()]].state != NodeState::Spilled)
      live_.insert(operand.reg());
  }

  void walk(BlockId block) {
    const std::vector<Instruction>& code = code_.function.blocks[block].code;
    std::vector<std::vector<Reg>> ending(code.size());
    after_.assign(code_.liveness.out[block]);
    for (std::size_t i = code.size(); i-- > 0;) {
      for (const auto* operands : {&code[i].uses, &code[i].defs})
        for (const Operand operand : *operands)
          if (operand.isReg() && !after_.contains(operand.reg()))
            ending[i].push_back(operand.reg());
      after_.stepUp(code[i]);
    }
    live_.clear();
    for (const Reg reg : code_.liveness.in[block]) enter(Operand::of(reg));
    for (std::size_t i = 0; i < code.size(); ++i) {
      const Instruction& in = code[i];
      const auto needing = [&](const std::vector<Operand>& operands) {
        return std::span(operands).first(in.opcode->takesSlots ? 0 : operands.size());
      };
      relieve(needing(in.uses), in.span.line, needing(in.defs));
      for (const Reg reg : ending[i]) live_.erase(reg);
      for (const Operand def : in.defs) enter(def);
      relieve(needing(in.defs), in.span.line, needing(in.uses));
      for (const Reg reg : ending[i]) live_.erase(reg);
    }
  }

  /// What is `needed` takes a register here even if it is spilled.
  void relieve(std::span<const Operand> needed, int line,
               std::span<const Operand> alsoMentioned = {}) {
    std::vector<Reg> reloaded;
    for (const Operand operand : needed)
      if (operand.isReg() && nodeOf_[operand.reg()].valid() && !live_.contains(operand.reg()))
        reloaded.push_back(operand.reg());
    makeSet(reloaded);
    const auto pressure = [&] {
      return static_cast<int>(live_.members().size() + reloaded.size());
    };
    maxLive = std::max(maxLive, pressure());
    while (pressure() > problem_.k && !state_.settings.spillsAfter) {
      const auto priceOf = [&](Reg reg) {
        const NodeId node = nodeOf_[reg];
        const bool stays = problem_.isPrecoloured(node) || problem_.nodes[node].noSpill ||
                           std::ranges::count(needed, Operand::of(reg)) > 0;
        return std::tuple(stays, std::ranges::count(alsoMentioned, Operand::of(reg)) > 0,
                          problem_.nodes[node].pri, node);
      };
      if (live_.members().empty()) return;
      const auto [stays, isMentioned, cost, node] =
          priceOf(std::ranges::min(live_.members(), {}, priceOf));
      if (stays) return;
      Relieved event{node, line};
      state_.trace.watch([&] {
        for (const auto regs : {live_.members(), std::span<const Reg>(reloaded)})
          for (const Reg reg : regs) event.live.push_back(nodeOf_[reg]);
        makeSet(event.live);
      });
      live_.erase(problem_.nodes[node].reg);
      if (problem_.nodes[node].pair) live_.erase(code_.function.mateOf(problem_.nodes[node].reg));
      state_.edit(node).state = NodeState::Spilled;
      spills.push_back(node);
      record(state_, std::move(event), {.nodes = {node}});
    }
  }

  State& state_;
  const Problem& problem_;
  const Code& code_;
  IdVector<Reg, NodeId> nodeOf_;
  SparseSet<Reg> live_;
  flow::LiveSet after_{code_.function};
};

/// Machine registers count as picked. The temporaries of parallel copies are no values of SSA form,
/// so they come last.
std::vector<NodeId> searchByCardinality(State& state, int maxLive) {
  const Problem& problem = state.problem;
  IdVector<NodeId, int> weights(problem.nodes.size());
  IdVector<NodeId, int> turns(problem.nodes.size());  // From 1.
  std::set<std::pair<int, NodeId>> unpicked;          // The heaviest is first.
  std::vector<NodeId> order;
  std::vector<NodeId> temporaries;
  for (const NodeId node : pseudoNodes(problem)) {
    for (const NodeId other : state.graph.adjacent(node))
      weights[node] += problem.isPrecoloured(other) ? 1 : 0;
    if (problem.nodes[node].copyTemp)
      temporaries.push_back(node);
    else
      unpicked.emplace(-weights[node], node);
  }

  Ordered result{maxLive};
  while (!unpicked.empty()) {
    const NodeId node = unpicked.extract(unpicked.begin()).value().second;
    Picked picked{node};
    state.trace.watch([&] {
      constexpr std::size_t kMostTiesNoted = 20;
      for (const auto& [lightness, other] : unpicked) {
        if (-lightness < weights[node] || picked.tied.size() == kMostTiesNoted) break;
        picked.tied.push_back(other);
      }
    });
    for (const NodeId other : state.graph.adjacent(node)) {
      if (turns[other] > 0 || problem.isPrecoloured(other)) picked.earlier.push_back(other);
      if (unpicked.erase({-weights[other], other}) > 0) unpicked.emplace(-++weights[other], other);
    }
    order.push_back(node);
    turns[node] = static_cast<int>(order.size());
    result.heaviest = std::max(result.heaviest, weights[node]);
    // It is enough that the latest of them has all the others for neighbours (Tarjan and
    // Yannakakis).
    state.trace.watch([&] {
      if (picked.earlier.empty() || result.chordless.valid()) return;
      const NodeId latest =
          std::ranges::max(picked.earlier, {}, [&](NodeId other) { return turns[other]; });
      for (const NodeId other : picked.earlier)
        if (other != latest && !state.graph.interfere(other, latest)) result.chordless = node;
    });
    std::ranges::sort(picked.earlier);
    record(state, std::move(picked));
  }
  record(state, result);
  order.insert(order.end(), temporaries.begin(), temporaries.end());
  return order;
}

}  // namespace

std::vector<NodeId> colourChordally(State& state, const Code* code) {
  state.record(Built{});
  int maxLive = 0;
  if (code != nullptr) {
    Spiller spiller(state, *code);
    spiller.run();
    if (!spiller.spills.empty()) return spiller.spills;
    maxLive = spiller.maxLive;
  }
  return colourGreedily(state, code, searchByCardinality(state, maxLive));
}

}  // namespace spillway::regalloc::rivals
