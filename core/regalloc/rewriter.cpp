#include "core/regalloc/rewriter.h"

#include "core/machine/spelling.h"
#include "core/regalloc/local.h"
#include "core/regalloc/slots.h"
#include "core/regalloc/spill_code.h"

namespace spillway::regalloc {

Rewriter::Rewriter(machine::Function function, const Settings& settings)
    : function_(std::move(function)), settings_(settings) {
  for (const RegInfo& reg : function_.regs) names_.reserve(reg.wholeName());
  addCopyTemporaries(function_, names_);
  placeMemoryRegisters();
}

void Rewriter::allocateLocally(const flow::Liveness& liveness, const Controls& controls) {
  const auto homeFor = [&](Reg reg) { return house(reg, Slot(function_.slotClasses.size())); };
  regalloc::allocateLocally(function_, {settings_, liveness, homeFor}, names_,
                            Trace<LocalEvent>(nullptr, controls));
}

void Rewriter::addOtherNames(Problem& problem) const {
  for (Problem::Node& node : problem.nodes)
    if (node.reg.index < otherNames_.size()) node.otherNames = otherNames_[node.reg];
}

Rewritten Rewriter::spill(State& state, SpillPlan& plan, flow::Liveness liveness) {
  const Problem& problem = state.problem;
  Rewritten event{.renamed = rename(problem, plan.renamed)};

  const Constants constants = settings_.rematerialise ? findConstants(function_) : Constants();
  if (std::exchange(editedSinceAnalysis_, false) && settings_.reuseLoads)
    liveness = flow::analyzeLiveness(function_);
  IdVector<NodeId, bool> slotless;
  for (const Problem::Node& node : problem.nodes)
    slotless.add(node.copyTemp || constants.contains(node.reg));
  const IdVector<NodeId, Slot> slots =
      assignSlots(state, plan, slotless, Slot(function_.slotClasses.size()));

  Spills spills{Placement(function_.regs.size()), {}, settings_.reuseLoads ? &liveness : nullptr};
  IdVector<Reg, bool> droppedTemps(function_.regs.size(), false);
  for (const NodeId id : plan.spills) {
    const Problem::Node& node = problem.nodes[id];
    event.spills.push_back({id, slots[id], constants.contains(node.reg)});
    droppedTemps[node.reg] = node.copyTemp;
    for (int word = 0; word < node.width() && !node.copyTemp; ++word) {
      const Reg reg(node.reg.index + word);
      if (slotless[id]) {
        spills.constants.emplace(reg, constants.at(reg));
        home(reg) = Operand::number(0);
      } else {
        spills.places[reg] = house(reg, Slot(slots[id].index + word));
      }
    }
  }
  if (std::ranges::count(droppedTemps, true) > 0) dropCopyTemporaries(function_, droppedTemps);
  const SpillCode added = spillRegisters(function_, spills, names_);
  event.loads = added.loads;
  event.stores = added.stores;
  event.folded = added.folded;
  event.recomputed = added.recomputed;
  event.reused = added.reused;
  return event;
}

/// Makes the merges that stand, and returns the nodes that they absorb.
std::vector<NodeId> Rewriter::rename(const Problem& problem,
                                     const IdVector<NodeId, NodeId>& renamed) {
  std::vector<NodeId> absorbed;
  Placement renames(function_.regs.size());
  for (const NodeId id : problem.nodes.ids()) {
    if (renamed[id] == id) continue;
    const Problem::Node& node = problem.nodes[id];
    const Reg survivor = problem.nodes[renamed[id]].reg;
    for (int word = 0; word < node.width(); ++word) {
      const Reg reg(node.reg.index + word);
      renames[reg] = home(reg) = Operand::of(Reg(survivor.index + word));
    }
    while (otherNames_.size() <= survivor.index) otherNames_.add({});
    std::vector<std::string>& names = otherNames_[survivor];
    names.push_back(node.name);
    names.insert(names.end(), node.otherNames.begin(), node.otherNames.end());
    absorbed.push_back(id);
  }
  if (absorbed.empty()) return absorbed;
  renameRegisters(function_, renames);
  editedSinceAnalysis_ = true;
  return absorbed;
}

/// Puts a register's value in a slot, and returns the operand by which the code names that slot:
/// a register, if it is to have a node in the next round.
Operand Rewriter::house(Reg reg, Slot slot) {
  const RegClass cls = function_.regs[reg].cls;
  while (function_.slotClasses.size() <= slot.index) function_.slotClasses.add(cls);
  while (frame_.size() <= slot.index) frame_.add({});
  frame_[slot].push_back(function_.regs[reg].name);
  home(reg) = Operand::of(slot);
  if (settings_.slotNodes && !standIns_.contains(slot) && !function_.mateOf(reg).valid()) {
    const std::string name = machine::spell(function_, Operand::of(slot));
    standIns_[slot] = function_.regs.add(
        {.name = name, .cls = cls, .origin = RegInfo::Origin::Spill, .parent = reg, .slot = slot});
    home(standIns_[slot]) = Operand::of(slot);
  }
  return standIns_.contains(slot) ? Operand::of(standIns_[slot]) : Operand::of(slot);
}

/// Without nodes, memory registers are slots like any other.
void Rewriter::placeMemoryRegisters() {
  frame_ = IdVector<Slot, std::vector<std::string>>(function_.slotClasses.size());
  for (const Reg reg : function_.regs.ids()) {
    const RegInfo& info = function_.regs[reg];
    if (!info.isInMemory()) continue;
    home(reg) = Operand::of(info.slot);
    frame_[info.slot].push_back(info.name);
    if (settings_.memoryRegisters) standIns_[info.slot] = reg;
  }
  if (!settings_.memoryRegisters) renameRegisters(function_, homes_);
}

void Rewriter::deleteDeadCopies(const State& state) {
  if (!settings_.deadCopies || std::ranges::none_of(state.problem.nodes, &Problem::Node::dead))
    return;
  IdVector<Reg, bool> dead(function_.regs.size(), false);
  for (const NodeId id : state.problem.nodes.ids()) {
    const Problem::Node& node = state.problem.nodes[id];
    for (int word = 0; word < node.width(); ++word)
      dead[Reg(node.reg.index + word)] = state[id].state == NodeState::Dead;
  }
  dropDeadCopies(function_, dead);
  editedSinceAnalysis_ = true;
}

void Rewriter::keepColours(const State& state) {
  const Problem& problem = state.problem;
  for (NodeId id(problem.k); id.index < problem.nodes.size(); ++id.index) {
    const Problem::Node& node = problem.nodes[id];
    const NodeId colour = state[state.resolve(id)].colour;
    if (!colour.valid()) continue;
    home(node.reg) = Operand::of(problem.nodes[colour].reg);
    if (node.pair)
      home(function_.mateOf(node.reg)) =
          Operand::of(problem.nodes[problem.pairWith(colour, Half::Even)->odd].reg);
  }
}

/// A register that was merged for good lives wherever its survivor came to live.
const Placement& Rewriter::finalHomes() {
  for (const Reg reg : function_.regs.ids())
    while (home(reg).isReg() && !function_.regs[home(reg).reg()].isMachine())
      homes_[reg] = Operand(home(homes_[reg].reg()));
  return homes_;
}

Operand& Rewriter::home(Reg reg) {
  while (homes_.size() < function_.regs.size()) homes_.add({});
  return homes_[reg];
}

}  // namespace spillway::regalloc
