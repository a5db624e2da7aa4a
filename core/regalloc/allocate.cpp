// The rounds of allocation, as in Appel's Main. For each class of registers:
//
//   repeat
//     analyse liveness, and build the interference graph
//     simplify, coalesce, freeze and spill until the graph is empty
//     select colours
//     if nothing was spilled, stop
//     undo the trail, and find slots for the spilled values
//     rewrite the program with those values in memory
//
// Every round but the last sends at least one value to memory, and the temporaries that this makes
// are never spilled themselves, so the rounds end.
#include "core/regalloc/allocate.h"

#include "core/regalloc/allocators.h"
#include "core/regalloc/rewriter.h"
#include "core/regalloc/select.h"
#include "core/regalloc/slots.h"
#include "core/regalloc/too_few_registers.h"

namespace spillway::regalloc {
namespace {

class Rounds {
 public:
  /// Returns how many it took.
  int allocate(RegClass cls) {
    for (int number = 1;; ++number) {
      Round round = begin(cls, number);
      auto [problem, edges] =
          build(function_, cls, liveness_, settings_, order_,
                traceOf(number == 1 ? &round.building : nullptr), history_ != nullptr);
      round.problem = std::move(problem);
      program_.addOtherNames(round.problem);

      State state(round.problem, settings_, traceOf(&round.colouring), std::move(edges));
      const Code code{function_, liveness_};
      const std::vector<NodeId> spilledNodes = colour(state, &code, controls_);
      program_.deleteDeadCopies(state);
      if (spilledNodes.empty()) {
        program_.keepColours(state);
        state.record(Finished{});
      } else {
        undoTrail(state);
        rewriteProgram(state, spilledNodes);
      }
      watch([&] { history_->rounds.push_back(std::move(round)); });
      if (spilledNodes.empty()) return number;
      analyzeLiveness(nullptr);
    }
  }

  Allocation run() && {
    analyzeLiveness(history_ != nullptr ? &history_->liveness : nullptr);
    watch([&] { history_->original = snapshot_; });
    if (settings_.isLocal()) {
      program_.allocateLocally(liveness_, controls_);
      analyzeLiveness(nullptr);
    }
    int rounds = 1;
    for (const RegClass cls : machine::kRegClasses)
      if (cls == RegClass::Int || hasPseudoRegisters(cls)) rounds = std::max(rounds, allocate(cls));

    controls_.enter(function_.name, 0);
    const Placement& homes = program_.finalHomes();
    applyColours(function_, homes, controls_, history_ != nullptr ? &history_->copies : nullptr);
    return {std::move(function_), homes, rounds};
  }

  Rounds(const machine::Function& function, const Controls& controls, History* history,
         const Settings& settings)
      : original_(function),
        program_(function, settings),
        function_(program_.function()),
        controls_(controls),
        history_(history),
        settings_(settings) {}

 private:
  void analyzeLiveness(Recording<flow::LivenessEvent>* recording) {
    liveness_ = flow::analyzeLiveness(function_, traceOf(recording));
    watch([&] { snapshot_ = std::make_shared<const Snapshot>(Snapshot{function_, liveness_}); });
  }

  void rewriteProgram(State& state, const std::vector<NodeId>& spilledNodes) {
    SpillPlan plan = planSpills(state, spilledNodes);
    if (plan.spills.empty()) throw tooFewRegisters(state, plan.stuck, function_, original_);
    state.record(program_.spill(state, plan, std::move(liveness_)));
  }

  bool hasPseudoRegisters(RegClass cls) const {
    return std::ranges::any_of(function_.regs, [&](const machine::RegInfo& reg) {
      return reg.cls == cls && !reg.isMachine();
    });
  }

  // The rest only keeps the history.

  Round begin(RegClass cls, int number) {
    controls_.enter(function_.name, number);
    Round round{.cls = cls, .number = number, .code = snapshot_, .settings = settings_};
    watch([&] { round.frame = program_.frame(); });
    return round;
  }

  template <class Event>
  Trace<Event> traceOf(Recording<Event>* recording) const {
    return Trace<Event>(history_ != nullptr ? recording : nullptr, controls_);
  }

  void watch(auto gather) const {
    if (history_ != nullptr) gather();
  }

  const machine::Function& original_;
  Rewriter program_;
  machine::Function& function_;
  const Controls& controls_;
  History* history_;
  const Settings& settings_;
  NameOrder order_;
  flow::Liveness liveness_;
  std::shared_ptr<const Snapshot> snapshot_;
};

}  // namespace

void declareLiveIns(machine::Function& function) {
  IdVector<Reg, bool> declared(function.regs.size(), false);
  for (const machine::Binding& input : function.inputs)
    if (input.at.isReg()) declared[input.at.reg()] = true;
  const flow::Liveness liveness = flow::analyzeLiveness(function);
  for (const Reg reg : liveness.in[BlockId(0)])
    if (!declared[reg]) function.inputs.push_back({function.regs[reg].name, Operand::of(reg)});
}

Allocation allocate(const machine::Function& function, const Controls& controls, History* history,
                    const Settings& settings) {
  return Rounds(function, controls, history, settings).run();
}

IdVector<NodeId, NodeId> colourGraph(const Problem& problem, const Controls& controls,
                                     History* history, const Settings& settings) {
  Round unrecorded;
  Round& round = history != nullptr ? history->rounds.emplace_back() : unrecorded;
  if (history != nullptr) round.problem = problem;
  round.settings = settings;
  for (const Problem::Node& node : problem.nodes)
    if (node.isInMemory()) round.frame.add({node.name});

  State state(problem, settings,
              Trace<Event>(history != nullptr ? &round.colouring : nullptr, controls));
  SpillPlan plan{.spills = colour(state, nullptr, controls)};
  if (!plan.spills.empty()) {  // There is no next round, so every merge stands.
    for (const NodeId node : problem.nodes.ids()) plan.renamed.add(state.resolve(node));
    assignSlots(state, plan, IdVector<NodeId, bool>(problem.nodes.size(), false),
                Slot(round.frame.size()));
  }
  state.record(Finished{});
  IdVector<NodeId, NodeId> colours;
  for (const NodeId node : problem.nodes.ids()) colours.add(state[state.resolve(node)].colour);
  return colours;
}

}  // namespace spillway::regalloc
