#include "core/schedule/ddg.h"

#include <algorithm>
#include <array>
#include <iterator>
#include <map>

namespace spillway::schedule {
namespace {

using machine::Reg;
using Kind = Edge::Kind;
using Cause = Edge::Cause;

/// Both are in order.
void addAll(std::vector<NodeId>& to, const std::vector<NodeId>& more) {
  if (more.empty() || to == more) return;
  std::vector<NodeId> both;
  both.reserve(to.size() + more.size());
  std::ranges::set_union(to, more, std::back_inserter(both));
  to = std::move(both);
}

bool isSlowDivision(const Node& node) {
  return (node.work == Work::Div || node.work == Work::FDiv) && node.latency > 1;
}

class Builder {
 public:
  Builder(const machine::Function& function, const Region& region, const DdgRules& rules,
          Trace<DdgEvent> trace)
      : function_(function), region_(region), rules_(rules), trace_(std::move(trace)) {}

  Ddg run() && {
    addNodes();
    for (int block = 0; block < std::ssize(region_.blocks); ++block) {
      const auto [source, sink] = ddg_.blocks[block];
      enter(block);
      for (NodeId node(source.index + 1); node <= sink; ++node.index) scan(node);
      finalTables_.push_back(std::move(tables_));
    }
    ddg_.in = edgesBy(&Edge::to);
    ddg_.out = edgesBy(&Edge::from);
    return std::move(ddg_);
  }

 private:
  struct Tables {
    std::vector<TableRow> rows;    // One for each register that the region mentions, in order.
    std::vector<NodeId> effects;   // What may trap or touches memory, on any path to here.
    std::vector<NodeId> clobbers;  // What has overwritten the flags since their last def.
  };

  void enter(int block) {
    const NodeId source = ddg_.blocks[block].source;
    tables_ = {};
    tables_.rows.reserve(mentioned_.size());
    for (const Reg reg : mentioned_) tables_.rows.push_back({reg});
    for (const int predecessor : region_.blocks[block].predecessors) {
      const Tables& theirs = finalTables_[predecessor];
      addAll(tables_.effects, theirs.effects);
      addAll(tables_.clobbers, theirs.clobbers);
      for (std::size_t i = 0; i < theirs.rows.size(); ++i) {
        addAll(tables_.rows[i].defs, theirs.rows[i].defs);
        addAll(tables_.rows[i].uses, theirs.rows[i].uses);
      }
    }
    for (const Reg reg : ddg_.nodes[source].defs) row(reg).defs = {source};
    lastPinned_ = source;
    if (trace_.recording()) trace_.record(NodeScanned{source, tables_.rows}, tables_.rows.size());
  }

  // The order matters: `r := r + 1` gets no edge to itself, and leaves no use of r in the table.
  void scan(NodeId id) {
    const Node& node = ddg_.nodes[id];
    const auto [source, sink] = ddg_.blocks[node.block];
    if (!node.isAnchor() && !node.canMoveUp()) order(source, id, Cause::CannotMoveUp);
    for (const Reg reg : node.defs) addEdgesToDef(id, reg);
    if (mentionsFlags_) addFlagEdges(id);
    for (const Reg reg : node.uses)
      for (const NodeId def : row(reg).defs)
        add({def, id, ddg_.nodes[def].isAnchor() ? Kind::LiveIn : Kind::Flow,
             ddg_.nodes[def].latency, reg});
    if (node.mayTrap || !node.accesses.empty()) addEffectEdges(id);
    if (!node.isAnchor()) addPinEdges(id);
    if (!node.isAnchor()) addLateResultEdges(id);

    for (const Reg reg : node.uses) row(reg).uses.push_back(id);
    for (const Reg reg : node.defs) {
      TableRow& overwritten = row(reg);
      overwritten.defs = {id};
      overwritten.uses.clear();
    }
    const flow::Regs leaving = id == sink ? leave(id) : flow::Regs();

    if (!trace_.recording()) return;
    NodeScanned event{id};
    const std::size_t changed = node.uses.size() + node.defs.size() + leaving.size();
    event.rows.reserve(changed);
    for (const flow::Regs* regs : {&node.uses, &node.defs, &leaving})
      for (const Reg reg : *regs) event.rows.push_back(row(reg));
    trace_.record(std::move(event), changed);
  }

  void addEdgesToDef(NodeId id, Reg reg) {
    const auto delayAfter = [&](NodeId reader) {
      return rules_.model.waitsForReaders ? ddg_.nodes[reader].latency : 0;
    };
    for (const NodeId use : row(reg).uses) add({use, id, Kind::Anti, delayAfter(use), reg});
    for (const NodeId def : row(reg).defs) add({def, id, Kind::Output, 1, reg});
    const auto [first, end] = copyPartners_.equal_range(reg);
    for (auto partner = first; partner != end; ++partner)
      for (const NodeId use : row(partner->second).uses)
        if (std::ranges::count(ddg_.nodes[id].uses, partner->second) == 0 ||
            !instructionOf(id).isCopy())
          add({use, id, Kind::Anti, 0, partner->second, Cause::KeepsACopyFree});
  }

  void addFlagEdges(NodeId id) {
    const Reg flags = function_.flags;
    if (ddg_.nodes[id].clobbersFlags) {
      for (const NodeId use : row(flags).uses)
        add({use, id, Kind::Anti, 0, flags, Cause::SparesTheFlags});
      tables_.clobbers.push_back(id);
    } else if (std::ranges::count(ddg_.nodes[id].defs, flags) > 0) {
      for (const NodeId clobber : std::exchange(tables_.clobbers, {}))
        add({clobber, id, Kind::Output, 0, flags, Cause::SparesTheFlags});
    }
  }

  // A store does not take the earlier accesses off the list: it may not cover them. A call does.
  void addEffectEdges(NodeId id) {
    Node& node = ddg_.nodes[id];
    for (Access& access : node.accesses)
      if (access.base.valid() && row(access.base).defs.size() == 1)
        access.baseDef = row(access.base).defs[0];
    for (const NodeId earlier : tables_.effects) {
      const Node& other = ddg_.nodes[earlier];
      if (const std::optional<Edge> edge = memoryEdge(earlier, id)) add(*edge);
      if ((node.mayTrap && (other.mayTrap || other.hasSideEffect())) ||
          (other.mayTrap && node.hasSideEffect()))
        order(earlier, id, Cause::Trap);
    }
    if (std::ranges::count(node.accesses, Access::Where::Anywhere, &Access::where) > 0)
      tables_.effects.clear();
    tables_.effects.push_back(id);
  }

  /// Of the edges that the two nodes' accesses call for, the one with the longest delay.
  std::optional<Edge> memoryEdge(NodeId from, NodeId to) const {
    std::optional<Edge> strongest;
    for (const Access& first : ddg_.nodes[from].accesses) {
      for (const Access& second : ddg_.nodes[to].accesses) {
        const Alias alias = aliasOf(first, second);
        if (!mayOverlap(alias) || !(first.writes || second.writes)) continue;
        Edge edge{.from = from, .to = to, .kind = Kind::MemAnti, .alias = alias};
        if (first.writes) {
          edge.kind = second.reads ? Kind::MemFlow : Kind::MemOutput;
          edge.delay = second.reads ? ddg_.nodes[from].latency : 1;
        }
        if (!strongest || edge.delay > strongest->delay) strongest = edge;
      }
    }
    return strongest;
  }

  void addPinEdges(NodeId id) {
    if (!ddg_.nodes[lastPinned_].isAnchor()) order(lastPinned_, id, Cause::Pinned);
    if (!ddg_.nodes[id].pinned) return;
    for (NodeId node(lastPinned_.index + 1); node < id; ++node.index)
      order(node, id, Cause::Pinned);
    lastPinned_ = id;
  }

  // A function may return while its result is still being computed. A division should then
  // have begun before the wait for that result, if it was written so.
  void addLateResultEdges(NodeId id) {
    const NodeId source = ddg_.blocks[ddg_.nodes[id].block].source;
    for (const Reg reg : ddg_.nodes[id].uses) {
      for (const NodeId def : row(reg).defs) {
        if (def <= source || !instructionOf(def).isCall()) continue;
        for (NodeId node(def.index + 1); node < id; ++node.index)
          if (isSlowDivision(ddg_.nodes[node])) order(node, id, Cause::LateResult);
      }
    }
  }

  // The sink counts as a use, which keeps a later def from rising above an exit that needs the
  // value. Returns the registers that leave.
  flow::Regs leave(NodeId sink) {
    const int block = ddg_.nodes[sink].block;
    flow::Regs leaving = mentionedAmong(region_.blocks[block].leaving);
    for (const Reg reg : leaving) {
      for (const NodeId def : row(reg).defs)
        add({def, sink, Kind::LiveOut, ddg_.nodes[def].latency, reg});
      std::vector<NodeId>& uses = row(reg).uses;
      if (uses.empty() || uses.back() != sink) uses.push_back(sink);
    }
    for (NodeId node(ddg_.blocks[block].source.index + 1); node < sink; ++node.index)
      order(node, sink, Cause::EndsTheBlock);
    return leaving;
  }

  void order(NodeId from, NodeId to, Cause cause) {
    if (std::exchange(lastOrdered_[from], to) != to) add({from, to, Kind::Ctrl, 0, {}, cause});
  }

  void add(const Edge& edge) {
    if (edge.from == edge.to) return;
    const EdgeId id = ddg_.edges.add(edge);
    if (trace_.recording()) trace_.record(EdgeAdded{id});
  }

  /// For each node, the edges of which it is this end.
  IdVector<NodeId, std::vector<EdgeId>> edgesBy(NodeId Edge::* end) const {
    IdVector<NodeId, int> counts(ddg_.nodes.size(), 0);
    for (const Edge& edge : ddg_.edges) ++counts[edge.*end];
    IdVector<NodeId, std::vector<EdgeId>> lists(counts.size());
    for (const NodeId node : counts.ids()) lists[node].reserve(counts[node]);
    for (const EdgeId id : ddg_.edges.ids()) lists[ddg_.edges[id].*end].push_back(id);
    return lists;
  }

  TableRow& row(Reg reg) {
    std::size_t& place = lastFound_[reg.index % lastFound_.size()];
    if (mentioned_[place] != reg)
      place = std::ranges::lower_bound(mentioned_, reg) - mentioned_.begin();
    return tables_.rows[place];
  }

  // The nodes.

  void addNodes() {
    for (int block = 0; block < std::ssize(region_.blocks); ++block) {
      const Region::Block& stretch = region_.blocks[block];
      const NodeId source = ddg_.nodes.add({.kind = Node::Kind::Source, .block = block});
      NodeId last = source;
      for (int index = stretch.first; index < stretch.end; ++index)
        last = addInstruction(block, index);
      if (!ddg_.nodes[last].isJump)
        last = ddg_.nodes.add({.kind = Node::Kind::Sink, .block = block});
      ddg_.blocks.push_back({source, last});
    }
    std::ranges::sort(mentioned_);
    mentioned_.erase(std::unique(mentioned_.begin(), mentioned_.end()), mentioned_.end());
    mentionsFlags_ = std::ranges::binary_search(mentioned_, function_.flags);
    ddg_.nodes[NodeId(0)].defs = mentionedAmong(region_.blocks[0].liveIn);
    for (const NodeId id : ddg_.nodes.ids()) {
      Node& node = ddg_.nodes[id];
      if (node.isAnchor() || !instructionOf(id).isCall()) continue;
      for (const Reg reg : function_.callerSaved)
        if (std::ranges::binary_search(mentioned_, reg) && std::ranges::count(node.defs, reg) == 0)
          node.defs.push_back(reg);
    }
    lastOrdered_ = IdVector<NodeId, NodeId>(ddg_.nodes.size());
  }

  NodeId addInstruction(int block, int index) {
    const machine::Instruction& instruction =
        function_.blocks[region_.blocks[block].id].code[index];
    Node node = nodeFor(function_, instruction, rules_.model);
    node.block = block;
    node.index = index;
    mentioned_.insert(mentioned_.end(), node.defs.begin(), node.defs.end());
    mentioned_.insert(mentioned_.end(), node.uses.begin(), node.uses.end());

    const auto isFixed = [&](Reg reg) {
      return function_.regs[reg].isMachine() && reg != function_.flags;
    };
    const bool fixes =
        std::ranges::any_of(node.defs, isFixed) || std::ranges::any_of(node.uses, isFixed);
    if (rules_.pinsFixedRegisters && (instruction.isCall() || fixes)) node.pinned = true;
    for (std::size_t i = 0;
         rules_.sparesCopies && instruction.isCopy() && i < instruction.defs.size(); ++i)
      noteCopy(instruction.defs[i].reg(), instruction.uses[i].reg(), node.pinned);
    return ddg_.nodes.add(std::move(node));
  }

  // A pinned copy has its place. But a value that comes in a fixed register and the next that
  // leaves in it are joined through that register.
  void noteCopy(Reg to, Reg from, bool pinned) {
    if (!pinned) {
      addPartner(to, from);
      addPartner(from, to);
    } else if (function_.regs[from].isMachine()) {
      arrivals_[from] = to;
    } else if (const auto arrival = arrivals_.extract(to); arrival && arrival.mapped() != from) {
      addPartner(from, arrival.mapped());
    }
  }

  void addPartner(Reg reg, Reg partner) {
    const auto [first, end] = copyPartners_.equal_range(reg);
    if (std::none_of(first, end, [&](const auto& entry) { return entry.second == partner; }))
      copyPartners_.emplace(reg, partner);
  }

  flow::Regs mentionedAmong(const flow::Regs& regs) const {
    flow::Regs both;
    std::ranges::copy_if(mentioned_, std::back_inserter(both),
                         [&](Reg reg) { return std::ranges::binary_search(regs, reg); });
    return both;
  }

  const machine::Instruction& instructionOf(NodeId id) const {
    const Node& node = ddg_.nodes[id];
    return function_.blocks[region_.blocks[node.block].id].code[node.index];
  }

  const machine::Function& function_;
  const Region& region_;
  const DdgRules& rules_;
  Trace<DdgEvent> trace_;
  Ddg ddg_;
  flow::Regs mentioned_;
  std::array<std::size_t, 256> lastFound_{};  // Places in it, by a register's last bits.
  bool mentionsFlags_ = false;
  std::multimap<Reg, Reg> copyPartners_;
  std::map<Reg, Reg> arrivals_;  // For a fixed register, what was last copied out of it.
  Tables tables_;
  std::vector<Tables> finalTables_;
  NodeId lastPinned_;                     // In this block; before the first, its source.
  IdVector<NodeId, NodeId> lastOrdered_;  // The end of each node's latest CTRL edge.
};

}  // namespace

Ddg buildDdg(const machine::Function& function, const Region& region, const DdgRules& rules,
             Trace<DdgEvent> trace) {
  return Builder(function, region, rules, std::move(trace)).run();
}

}  // namespace spillway::schedule
