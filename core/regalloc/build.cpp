#include "core/regalloc/build.h"

#include <fmt/core.h>

#include <algorithm>
#include <ranges>
#include <utility>

#include "core/base/text.h"
#include "core/flow/order.h"
#include "core/regalloc/interference.h"
#include "core/regalloc/rewrite.h"

namespace spillway::regalloc {
namespace {

using machine::Instruction;
using machine::Operand;
using machine::Reg;
using machine::RegInfo;

/// The pseudo registers of a class that the function still mentions, in the order of their names.
/// A pair is listed by its even half.
std::vector<Reg> pseudoRegisters(const machine::Function& function, machine::RegClass cls) {
  IdVector<Reg, bool> mentioned(function.regs.size(), false);
  const auto mention = [&](Operand operand) {
    if (!operand.isReg()) return;
    const Reg reg = operand.reg();
    mentioned[function.regs[reg].half == Half::Odd ? function.mateOf(reg) : reg] = true;
  };
  for (const machine::Binding& input : function.inputs) mention(input.at);
  for (const machine::Binding& output : function.outputs) mention(output.at);
  for (const machine::Block& block : function.blocks) {
    for (const Instruction& instruction : block.code) {
      std::ranges::for_each(instruction.defs, mention);
      std::ranges::for_each(instruction.uses, mention);
      if (instruction.temps[cls].valid()) mentioned[instruction.temps[cls]] = true;
    }
  }
  std::vector<Reg> regs;
  for (const Reg reg : function.regs.ids())
    if (mentioned[reg] && function.regs[reg].cls == cls && !function.regs[reg].isMachine())
      regs.push_back(reg);
  std::ranges::sort(regs, naturalLess, [&](Reg reg) -> auto& { return function.regs[reg].name; });
  return regs;
}

class Builder {
 public:
  Builder(const machine::Function& function, machine::RegClass cls, const Settings& settings,
          Trace<Scanned>& trace)
      : function_(function),
        cls_(cls),
        settings_(settings),
        trace_(trace),
        nodeOf_(function.regs.size()),
        lastUse_(function.regs.size()) {
    const std::vector<Reg> pseudos = pseudoRegisters(function, cls);
    problem_.k = static_cast<int>(function.allocatable[cls].size());
    problem_.nodes = IdVector<NodeId, Problem::Node>(problem_.k + static_cast<int>(pseudos.size()));
    for (const Reg reg : function.allocatable[cls]) addNode(reg);
    for (const auto [even, odd] : function.registerPairs)
      if (nodeOf(even).valid() && nodeOf(odd).valid())
        problem_.pairs.push_back({nodeOf(even), nodeOf(odd)});
    std::ranges::sort(problem_.pairs, {}, &Problem::Pair::even);
    for (const Reg reg : pseudos) addNode(reg);
    graph_ = InterferenceGraph(problem_.nodes.size(), problem_.k);
  }

  Problem run(const flow::Liveness& liveness) && {
    const IdVector<BlockId, Cost> weights =
        settings_.spillCost == Settings::SpillCost::Uses
            ? IdVector<BlockId, Cost>(function_.blocks.size(), 1)
            : flow::blockWeights(function_);
    flow::LiveSet live(function_);
    for (BlockId block(function_.blocks.size() - 1); block.valid(); --block.index) {
      const std::vector<Instruction>& code = function_.blocks[block].code;
      live.assign(liveness.out[block]);
      for (int index = static_cast<int>(code.size()) - 1; index >= 0; --index) {
        at_ = {block, index};
        scan(code[index], live, weights[block]);
        live.stepUp(code[index]);
        if (!settings_.spans) continue;
        for (const NodeId node : nodesOf(live.members()))
          problem_.nodes[node].span += weights[block];
      }
    }
    scanEntry();

    for (const Problem::Move& move : std::views::reverse(movesBackwards_)) problem_.moves.add(move);
    judgeLiveRanges();
    if (settings_.rematerialise) priceConstants();
    if (settings_.spillCost == Settings::SpillCost::Uniform)
      for (Problem::Node& node : problem_.nodes) node.pri = 1;
    return std::move(problem_);
  }

 private:
  /// How often a node is defined and used, and where last seen.
  struct Mentions {
    int defs = 0;
    int uses = 0;
    Point def;
    Point use;
    Cost loads = 0;  // The part of `pri` that its uses make up.
  };

  enum class Role : char {
    Spillable,
    NeverSpilled,
    OldSlot,  // It stands for what an earlier round has spilled.
  };

  void scan(const Instruction& instruction, const flow::LiveSet& live, Cost weight) {
    trace_.pollStop();
    weigh(instruction, weight);
    Scanned& step = step_;
    step.at = at_;
    listNodes(instruction.defs, step.defined);
    step.clobbered.clear();
    if (instruction.isCall()) listNodes(function_.callerSaved, step.clobbered);
    if (step.defined.empty() && step.clobbered.empty() && !instruction.temps[cls_].valid()) return;
    listNodes(live.members(), step.liveAfter);
    step.edgesBefore = static_cast<int>(problem_.edges.size());

    for (std::size_t i = 0; i < instruction.defs.size(); ++i) {
      const NodeId def = nodeOf(instruction.defs[i]);
      if (!def.valid()) continue;
      const bool copiesWhole = instruction.isCopy() && moveOf(instruction, i, weight).mayMerge();
      const NodeId twin = copiesWhole ? nodeOf(instruction.uses[i]) : NodeId();
      for (const NodeId other : step.liveAfter)
        if (other != twin) addEdge(def, other);
      // This also covers a source that the same copy overwrites, and destinations that are dead.
      for (const NodeId other : step.defined) addEdge(def, other);
    }
    for (const NodeId reg : step.clobbered)
      for (const NodeId other : step.liveAfter)
        if (std::ranges::find(step.defined, other) == step.defined.end()) addEdge(reg, other);
    if (instruction.isCopy()) scanCopy(instruction, step, weight);
    record(step);
  }

  /// One of a copy's pairs. Two that copy the halves of one pair to those of another are one move.
  Problem::Move moveOf(const Instruction& copy, std::size_t i, Cost weight) const {
    const Operand to = copy.defs[i];
    const Operand from = copy.uses[i];
    if (isPairToPair(function_, copy, i)) return {nodeOf(to), nodeOf(from), 2 * weight, at_};
    return {nodeOf(to), nodeOf(from), weight, at_, halfOf(to), halfOf(from)};
  }

  void scanCopy(const Instruction& copy, const Scanned& step, Cost weight) {
    for (std::size_t i = copy.defs.size(); i-- > 0;) {
      const Problem::Move move = moveOf(copy, i, weight);
      if (move.mayMerge() && halfOf(copy.defs[i]) == Half::Odd) continue;
      if (move.dst.valid() && move.src.valid()) movesBackwards_.push_back(move);
    }
    if (!copy.temps[cls_].valid()) return;
    const NodeId temp = nodeOf(copy.temps[cls_]);
    problem_.nodes[temp].pri += weight;
    for (const std::vector<NodeId>& others : {step.defined, step.liveAfter, nodesOf(copy.uses)})
      for (const NodeId other : others) addEdge(temp, other);
  }

  void scanEntry() {
    at_ = {};
    Scanned step{.edgesBefore = static_cast<int>(problem_.edges.size())};
    for (const machine::Binding& input : function_.inputs) {
      const NodeId node = nodeOf(input.at);
      if (!node.valid() || (hasPairs_ && std::ranges::count(step.defined, node) > 0)) continue;
      for (const NodeId other : step.defined) addEdge(node, other);
      step.defined.push_back(node);
    }
    if (!step.defined.empty()) record(step);
  }

  /// Each word counts: a spilled pair takes two loads.
  void weigh(const Instruction& instruction, Cost weight) {
    for (const Operand def : instruction.defs) {
      const NodeId node = nodeOf(def);
      if (!node.valid()) continue;
      problem_.nodes[node].pri += weight;
      if (std::exchange(mentions_[node].def, at_) != at_) ++mentions_[node].defs;
    }
    for (const Operand use : instruction.uses) {
      const NodeId node = nodeOf(use);
      // `x + x` is one use: one load would serve it.
      if (!node.valid() || std::exchange(lastUse_[use.reg()], at_) == at_) continue;
      problem_.nodes[node].pri += weight;
      mentions_[node].loads += weight;
      if (std::exchange(mentions_[node].use, at_) != at_) ++mentions_[node].uses;
    }
  }

  /// Being an input or an output adds nothing to `pri`: such a value can arrive or leave in a slot.
  void judgeLiveRanges() {
    for (const machine::Binding& input : function_.inputs)
      if (const NodeId node = nodeOf(input.at); node.valid()) ++mentions_[node].defs;
    for (const machine::Binding& output : function_.outputs)
      if (const NodeId node = nodeOf(output.at); node.valid()) ++mentions_[node].uses;
    for (const NodeId node : problem_.nodes.ids()) {
      const Mentions& mentions = mentions_[node];
      const int distance = mentions.use.index - mentions.def.index;
      problem_.nodes[node].unused = mentions.uses == 0;
      problem_.nodes[node].brief =
          mentions.defs == 1 && mentions.uses == 1 && mentions.def.block.valid() &&
          mentions.def.block == mentions.use.block && (distance == 1 || distance == 2);
      problem_.nodes[node].dead =
          mentions.defs == 1 && mentions.uses == 0 && mentions.def.block.valid() &&
          function_.blocks[mentions.def.block].code[mentions.def.index].isCopy() &&
          !problem_.isPrecoloured(node) && !problem_.nodes[node].isInMemory();
    }
  }

  /// A constant needs no store, and making it again is priced at half a load.
  void priceConstants() {
    const Constants constants = findConstants(function_);
    for (const NodeId node : problem_.nodes.ids())
      if (constants.contains(problem_.nodes[node].reg))
        problem_.nodes[node].recompute = (mentions_[node].loads + 1) / 2;
  }

  void addNode(Reg reg) {
    const RegInfo& info = function_.regs[reg];
    const NodeId id = nodeOf_[reg] = mentions_.add({});
    Problem::Node& node = problem_.nodes[id];
    node.name = info.wholeName();
    node.reg = reg;
    node.noSpill = info.origin == RegInfo::Origin::SpillTemp;
    node.copyTemp = info.origin == RegInfo::Origin::CopyTemp;
    node.pair = info.half != Half::None;
    node.slot = info.slot;
    node.memoryRegister = info.origin == RegInfo::Origin::Memory;
    const bool stays = problem_.isPrecoloured(id) || node.noSpill || node.isInMemory();
    const bool isOldSlot = settings_.slotNodes && node.isInMemory() && !node.memoryRegister;
    roles_.add(isOldSlot ? Role::OldSlot : stays ? Role::NeverSpilled : Role::Spillable);
    if (info.half != Half::None) {
      nodeOf_[function_.mateOf(reg)] = nodeOf_[reg];
      hasPairs_ = true;
    }
  }

  /// An earlier round's slot needs edges only to what might yet be spilled into it.
  bool isIdle(NodeId slot, NodeId other) const {
    return roles_[slot] == Role::OldSlot && roles_[other] != Role::Spillable;
  }

  void addEdge(NodeId defined, NodeId live) {
    if (isIdle(defined, live) || isIdle(live, defined) || !graph_.add(live, defined)) return;
    problem_.edges.push_back({defined, live, at_});
    if (std::ssize(problem_.edges) > limits::kEdges) refuse();
  }

  [[noreturn]] void refuse() const {
    throw InputError(function_.span,
                     fmt::format("{} is too large: its interference graph has over {} edges",
                                 function_.name, limits::kEdges));
  }

  void record(Scanned& step) {
    step.edgesAfter = static_cast<int>(problem_.edges.size());
    if (trace_.recording()) trace_.record(step, step.liveAfter.size());
  }

  Half halfOf(Operand operand) const {
    return operand.isReg() ? function_.regs[operand.reg()].half : Half::None;
  }
  NodeId nodeOf(Reg reg) const { return nodeOf_[reg]; }
  NodeId nodeOf(Operand operand) const {
    return operand.isReg() ? nodeOf(operand.reg()) : NodeId();
  }

  template <class List>
  std::vector<NodeId> nodesOf(const List& list) const {
    std::vector<NodeId> nodes;
    listNodes(list, nodes);
    return nodes;
  }

  template <class List>
  void listNodes(const List& list, std::vector<NodeId>& nodes) const {
    nodes.clear();
    for (const auto& item : list)
      if (const NodeId node = nodeOf(item); node.valid()) nodes.push_back(node);
    if (!hasPairs_) return;
    std::ranges::sort(nodes);
    nodes.erase(std::unique(nodes.begin(), nodes.end()), nodes.end());
  }

  const machine::Function& function_;
  machine::RegClass cls_;
  const Settings& settings_;
  Trace<Scanned>& trace_;
  Problem problem_;
  InterferenceGraph graph_{0, 0};
  IdVector<Reg, NodeId> nodeOf_;  // None for a dedicated register or one of another class.
  IdVector<Reg, Point> lastUse_;
  bool hasPairs_ = false;
  IdVector<NodeId, Mentions> mentions_;
  IdVector<NodeId, Role> roles_;
  std::vector<Problem::Move> movesBackwards_;
  Point at_;
  Scanned step_;  // Its lists are used again for each instruction.
};

}  // namespace

Problem buildProblem(const machine::Function& function, machine::RegClass cls,
                     const flow::Liveness& liveness, const Settings& settings,
                     Trace<Scanned> trace) {
  return Builder(function, cls, settings, trace).run(liveness);
}

}  // namespace spillway::regalloc
