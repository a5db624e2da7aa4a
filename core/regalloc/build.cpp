// Builds the interference graph, as Appel's Build does (chapter 11):
//
//   for each block:
//     live = liveOut(block)
//     for each instruction, from the last to the first:
//       for each d in def: for each l in live: AddEdge(d, l)
//       live = use + (live - def)
//
// A copy's destination gets no edge to its own source: for now they hold the same value. Also:
//
//   - a call overwrites the caller-saved registers, so they interfere with what lives across it;
//   - the entry defines all the inputs together;
//   - a parallel copy's temporary interferes with all that the copy reads, writes or leaves alone;
//   - the halves of a pair are one node, which is live while either of them is.
#include "core/regalloc/build.h"

#include <fmt/format.h>

#include "core/regalloc/costs.h"
#include "core/regalloc/rewrite.h"

namespace spillway::regalloc {
namespace {

class Builder {
 public:
  Build run(const flow::Liveness& liveness) && {
    flow::LiveSet live(function_);
    for (BlockId block(function_.blocks.size() - 1); block.valid(); --block.index) {
      const std::vector<Instruction>& code = function_.blocks[block].code;
      live.assign(liveness.out[block]);
      for (at_ = {block, static_cast<int>(code.size()) - 1}; at_.index >= 0; --at_.index) {
        scan(code[at_.index], live);
        live.stepUp(code[at_.index]);
      }
    }
    scanEntry();
    std::ranges::reverse(problem_.moves);
    addSpillCosts(problem_, nodeOf_, function_, liveness, weights_, settings_);
    adjSet_.settle();
    return {std::move(problem_), std::move(adjSet_)};
  }

  Builder(const machine::Function& function, RegClass cls, const Settings& settings,
          NameOrder& order, Trace<Scanned>& trace, bool listsEdges)
      : function_(function),
        cls_(cls),
        settings_(settings),
        trace_(trace),
        listsEdges_(listsEdges),
        nodeOf_(problem_, function, cls, order),
        weights_(weightsOf(function, settings)),
        adjSet_(problem_.nodes.size()) {
    for (const NodeId node : problem_.nodes.ids()) roles_.add(roleOf(node));
  }

 private:
  void scan(const Instruction& instruction, const flow::LiveSet& live) {
    trace_.pollStop();
    Scanned step{.at = at_, .defined = nodeOf_.all(instruction.defs), .edgesBefore = edges_};
    if (instruction.isCall()) step.clobbered = nodeOf_.all(function_.callerSaved);
    if (step.defined.empty() && step.clobbered.empty() && !instruction.temps[cls_].valid()) return;
    step.liveAfter = nodeOf_.all(live.members());

    for (std::size_t i = 0; i < instruction.defs.size(); ++i) {
      const NodeId d = nodeOf_(instruction.defs[i]);
      if (!d.valid()) continue;
      // To spare an edge could leave a cycle without its chord.
      const bool isMove = instruction.isCopy() &&
                          settings_.allocator != Settings::Allocator::Chordal &&
                          moveOf(instruction, i).mayMerge();
      addEdges(d, step.liveAfter, isMove ? nodeOf_(instruction.uses[i]) : NodeId());
      // This also covers a source that the same copy overwrites, and destinations that are dead.
      if (step.defined.size() > 1) addEdges(d, step.defined);
    }
    if (instruction.isCall()) scanCall(step);
    if (instruction.isCopy()) scanCopy(instruction, step);
    record(std::move(step));
  }

  void scanCall(const Scanned& step) {
    std::vector<NodeId> across = step.liveAfter;
    for (const NodeId result : step.defined) std::erase(across, result);
    for (const NodeId reg : step.clobbered) addEdges(reg, across);
  }

  void scanCopy(const Instruction& copy, const Scanned& step) {
    for (std::size_t i = copy.defs.size(); i-- > 0;) {
      const Problem::Move move = moveOf(copy, i);
      if (move.mayMerge() && halfOf(copy.defs[i]) == Half::Odd) continue;
      if (move.dst.valid() && move.src.valid()) problem_.moves.add(move);
    }
    if (!copy.temps[cls_].valid()) return;
    const NodeId temp = nodeOf_(copy.temps[cls_]);
    addEdges(temp, step.defined);
    addEdges(temp, step.liveAfter);
    for (const NodeId source : nodeOf_.all(copy.uses)) addEdges(temp, {source});
  }

  void scanEntry() {
    at_ = {};
    Scanned step{.edgesBefore = edges_};
    for (const machine::Binding& input : function_.inputs) {
      const NodeId node = nodeOf_(input.at);
      if (!node.valid() ||
          (problem_.nodes[node].pair && std::ranges::count(step.defined, node) > 0))
        continue;
      addEdges(node, step.defined);
      step.defined.push_back(node);
    }
    if (!step.defined.empty()) record(std::move(step));
  }

  /// One of a copy's pairs. Two that copy the halves of one pair to those of another are one move.
  Problem::Move moveOf(const Instruction& copy, std::size_t i) const {
    const Operand to = copy.defs[i];
    const Operand from = copy.uses[i];
    const Cost weight = weights_[at_.block];
    if (nodeOf_.hasPairs() && isPairToPair(function_, copy, i))
      return {nodeOf_(to), nodeOf_(from), 2 * weight, at_};
    return {nodeOf_(to), nodeOf_(from), weight, at_, halfOf(to), halfOf(from)};
  }

  Half halfOf(Operand operand) const {
    return nodeOf_.hasPairs() && operand.isReg() ? function_.regs[operand.reg()].half : Half::None;
  }

  /// AddEdge(d, l) for each l of `others`, which are distinct.
  void addEdges(NodeId d, const std::vector<NodeId>& others, NodeId except = {}) {
    const bool* needsEdge = kNeedsEdge[roles_[d]];
    keepIf(ends_ = others, [&](NodeId l) { return needsEdge[roles_[l]] && l != d && l != except; });
    adjSet_.linkAll(d, ends_);
    if (listsEdges_)
      for (const NodeId l : ends_) problem_.edges.push_back({d, l, at_});
    edges_ += static_cast<int>(ends_.size());
    if (edges_ > limits::kEdges)
      throw InputError(function_.span,
                       fmt::format("{} is too large: its interference graph has over {} edges",
                                   function_.name, limits::kEdges));
  }

  // Machine registers need no edges among themselves, and the slot of an earlier round needs them
  // only to what might yet be spilled into it.
  enum Role : std::uint8_t { Machine, Spillable, NeverSpilled, OldSlot };
  static constexpr bool kNeedsEdge[4][4] = {{false, true, true, false},
                                            {true, true, true, true},
                                            {true, true, true, false},
                                            {false, true, false, false}};

  Role roleOf(NodeId id) const {
    const Problem::Node& node = problem_.nodes[id];
    if (problem_.isPrecoloured(id)) return Machine;
    if (settings_.slotNodes && node.isInMemory() && !node.memoryRegister) return OldSlot;
    return node.noSpill || node.isInMemory() ? NeverSpilled : Spillable;
  }

  void record(Scanned step) {
    step.edgesAfter = edges_;
    const std::size_t evidence = step.liveAfter.size();
    trace_.record(std::move(step), evidence);
  }

  const machine::Function& function_;
  RegClass cls_;
  const Settings& settings_;
  Trace<Scanned>& trace_;
  bool listsEdges_;
  Problem problem_;
  NodeMap nodeOf_;
  Weights weights_;
  Adjacency adjSet_;
  IdVector<NodeId, Role> roles_;
  int edges_ = 0;
  std::vector<NodeId> ends_;
  ProgramPoint at_;
};

}  // namespace

Build build(const machine::Function& function, RegClass cls, const flow::Liveness& liveness,
            const Settings& settings, NameOrder& order, Trace<Scanned> trace, bool listsEdges) {
  return Builder(function, cls, settings, order, trace, listsEdges).run(liveness);
}

}  // namespace spillway::regalloc
