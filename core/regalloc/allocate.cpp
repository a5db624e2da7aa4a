#include "core/regalloc/allocate.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "core/machine/spelling.h"
#include "core/regalloc/coalescer.h"
#include "core/regalloc/select.h"
#include "core/regalloc/spill_plan.h"

namespace spillway::regalloc {
namespace {

using machine::Operand;
using machine::Reg;
using machine::RegClass;
using machine::RegInfo;

/// One attempt at colouring. Returns the actual spills.
std::vector<NodeId> colour(State& state) {
  Coalescer coalescer(state);
  while (coalescer.step()) {
  }
  return selectColours(state);
}

class Allocator {
 public:
  Allocator(machine::Function function, const Controls& controls, History* history)
      : function_(std::move(function)), controls_(controls), history_(history) {
    for (const RegInfo& reg : function_.regs) names_.reserve(reg.name);
    addCopyTemporaries(function_, names_);
    original_ = function_;
  }

  Allocation run() && {
    int rounds = 1;
    analyze(history_ != nullptr ? &history_->liveness : nullptr);
    if (history_ != nullptr) history_->original = snapshot_;
    for (const RegClass cls : machine::kRegClasses) {
      if (cls != RegClass::Int && !hasPseudoRegisters(cls)) continue;
      int number = 1;
      while (!runRound(cls, number)) {
        analyze(nullptr);
        ++number;
      }
      rounds = std::max(rounds, number);
    }
    enter(0);
    resolveHomes();
    applyColours(function_, homes_, controls_, history_ != nullptr ? &history_->shuffles : nullptr);
    return {std::move(function_), std::move(homes_), rounds};
  }

 private:
  /// Returns whether the class is done.
  bool runRound(RegClass cls, int number) {
    enter(number);
    const bool recorded = history_ != nullptr;
    Round round{cls, number, snapshot_};
    round.problem = buildProblem(
        function_, cls, liveness_,
        Trace<Scanned>(recorded && number == 1 ? &round.building : nullptr, controls_));
    for (Problem::Node& node : round.problem.nodes)
      if (const auto names = otherNames_.find(node.reg); names != otherNames_.end())
        node.otherNames = names->second;

    State state(round.problem, Trace<Event>(recorded ? &round.colouring : nullptr, controls_));
    const std::vector<NodeId> uncoloured = colour(state);
    if (uncoloured.empty()) {
      keepColours(state);
      state.record(Finished{});
    } else {
      undoTrail(state);
      const SpillPlan plan = planSpills(state, uncoloured);
      if (plan.spills.empty()) throw tooFewRegisters(round.problem, plan.stuck);
      state.record(rewrite(round.problem, plan.renamed, plan.spills));
    }
    if (recorded) history_->rounds.push_back(std::move(round));
    return uncoloured.empty();
  }

  Rewritten rewrite(const Problem& problem, const IdVector<NodeId, NodeId>& renamed,
                    std::vector<NodeId> spills) {
    Rewritten event;
    Placement renames(function_.regs.size());
    for (const NodeId id : problem.nodes.ids()) {
      if (renamed[id] == id) continue;
      const Problem::Node& node = problem.nodes[id];
      const Reg survivor = problem.nodes[renamed[id]].reg;
      renames[node.reg] = home(node.reg) = Operand::of(survivor);
      std::vector<std::string>& names = otherNames_[survivor];
      names.push_back(node.name);
      names.insert(names.end(), node.otherNames.begin(), node.otherNames.end());
      event.renamed.push_back(id);
    }
    renameRegisters(function_, renames);

    Placement slots(function_.regs.size());
    IdVector<Reg, bool> droppedTemps(function_.regs.size(), false);
    std::ranges::sort(spills);
    for (const NodeId node : spills) {
      const Reg reg = problem.nodes[node].reg;
      machine::Slot slot;
      if (function_.regs[reg].origin == RegInfo::Origin::CopyTemp) {
        droppedTemps[reg] = true;
      } else {
        slot = function_.slotClasses.add(function_.regs[reg].cls);
        slots[reg] = home(reg) = Operand::of(slot);
      }
      event.spills.push_back({node, slot});
    }
    dropCopyTemporaries(function_, droppedTemps);
    const SpillCode added = spillRegisters(function_, slots, names_);
    event.loads = added.loads;
    event.stores = added.stores;
    return event;
  }

  void keepColours(const State& state) {
    const Problem& problem = state.problem;
    for (const NodeId node : problem.nodes.ids())
      if (!problem.isPrecoloured(node))
        home(problem.nodes[node].reg) =
            Operand::of(problem.nodes[state[state.resolve(node)].colour].reg);
  }

  /// A register that was merged for good lives wherever its survivor came to live.
  void resolveHomes() {
    for (const Reg reg : function_.regs.ids())
      while (home(reg).isReg() && !function_.regs[home(reg).reg()].isMachine())
        homes_[reg] = Operand(home(homes_[reg].reg()));
  }

  /// Blames the instruction that a spill temporary serves.
  InputError tooFewRegisters(const Problem& problem, NodeId node) const {
    const InterferenceGraph graph(problem);
    const Operand temp = Operand::of(problem.nodes[node].reg);
    machine::InstrId served;
    for (const machine::Block& block : function_.blocks)
      for (const machine::Instruction& instruction : block.code)
        if (std::ranges::count(instruction.defs, temp) > 0) served = instruction.id;
    std::string text;
    for (const machine::Block& block : original_.blocks)
      for (const machine::Instruction& instruction : block.code)
        if (instruction.id == served) text = machine::spell(original_, instruction);

    std::vector<std::string> fixed;
    for (const NodeId other : graph.adjacent(node))
      if (problem.isPrecoloured(other)) fixed.push_back(problem.nodes[other].name);
    std::ranges::sort(fixed, naturalLess);
    const std::string beside =
        fixed.empty() ? "" : fmt::format(" beside {}, in use there", fmt::join(fixed, ", "));
    const auto needed = static_cast<std::int64_t>(graph.adjacent(node).size() - fixed.size()) + 1;
    return {function_.regs[temp.reg()].span,
            fmt::format("K = {} is too small: `{}` needs {}{}, even with every value spilled",
                        problem.k, text, counted(needed, "register"), beside)};
  }

  void analyze(Recording<flow::LivenessEvent>* recording) {
    liveness_ = flow::analyzeLiveness(function_, Trace<flow::LivenessEvent>(recording, controls_));
    if (history_ != nullptr)
      snapshot_ = std::make_shared<const Snapshot>(Snapshot{function_, liveness_});
  }

  bool hasPseudoRegisters(RegClass cls) const {
    return std::ranges::any_of(
        function_.regs, [&](const RegInfo& reg) { return reg.cls == cls && !reg.isMachine(); });
  }

  Operand& home(Reg reg) {
    while (homes_.size() < function_.regs.size()) homes_.add({});
    return homes_[reg];
  }

  void enter(int round) const {
    if (controls_.chooser != nullptr) controls_.chooser->enter(function_.name, round);
  }

  machine::Function function_;
  machine::Function original_;
  const Controls& controls_;
  History* history_;
  flow::Liveness liveness_;
  std::shared_ptr<const Snapshot> snapshot_;
  NamePool names_;
  Placement homes_;
  std::map<Reg, std::vector<std::string>> otherNames_;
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

Allocation allocate(machine::Function function, const Controls& controls, History* history,
                    const Settings& /*settings*/) {
  return Allocator(std::move(function), controls, history).run();
}

IdVector<NodeId, NodeId> colourGraph(const Problem& problem, const Controls& controls,
                                     History* history, const Settings& /*settings*/) {
  Round* round = history != nullptr ? &history->rounds.emplace_back() : nullptr;
  if (round != nullptr) round->problem = problem;
  State state(problem, Trace<Event>(round != nullptr ? &round->colouring : nullptr, controls));
  colour(state);
  state.record(Finished{});
  IdVector<NodeId, NodeId> colours;
  for (const NodeId node : problem.nodes.ids()) colours.add(state[state.resolve(node)].colour);
  return colours;
}

}  // namespace spillway::regalloc
