// List scheduling by critical path (Gibbons and Muchnick, 1986), with hoisting between blocks:
//
//   find each node's height
//   while an instruction is not placed:
//     if any is ready: issue the highest
//     else go on to the next cycle
//
// A node's height is the longest time from its issue to the end of the region. Cycle by cycle, the
// highest of the ready instructions is issued; ties go to the one with more edges out, and then to
// the earlier. A slot that would stay empty may take an instruction from a later block, if that
//
//   - can be reached only through this one, and at least half of the time;
//   - and if what the instruction defines is not live on any way that branches off before it.
//
// The method is a heuristic, so a block keeps its written order if the new one is longer. Before
// allocation it can also be told to heed register pressure. It then passes over an instruction that
// would make more values live than there are registers, and keeps the written order unless the new
// one is shorter and needs no more registers than there are or than it did.
#include "core/schedule/list_scheduler.h"

#include <tuple>

#include "core/schedule/hoisting.h"
#include "core/schedule/pressure.h"

namespace spillway::schedule {
namespace {

using Outcome = BlockClosed::Outcome;

/// The registers that cost nothing to use: the K, less any that the prologue would have to save.
int freeRegisters(const machine::Function& function, machine::RegClass cls) {
  const std::vector<machine::Reg>& regs = function.allocatable[cls];
  const auto scratch = std::ranges::count_if(
      regs, [&](machine::Reg reg) { return std::ranges::count(function.callerSaved, reg) > 0; });
  return static_cast<int>(scratch > 0 ? scratch : std::ssize(regs));
}

class ListScheduler {
 public:
  std::vector<Timetable> run() && {
    findHeights();
    std::vector<Timetable> tables(ddg_.blocks.size());
    for (int block = 0; block < std::ssize(tables); ++block) {
      Open open = begin(block);
      while (!open.unplaced.empty()) {
        Candidates candidates = readyList(open);
        if (candidates.ready.empty()) candidates.ready = hoistList(open);
        if (candidates.ready.empty())
          nextCycle(open, std::move(candidates));
        else
          issueOne(open, std::move(candidates));
      }
      tables[block] = close(open);
    }
    return tables;
  }

  ListScheduler(const machine::Function& function, Region region, const Ddg& ddg,
                const ListRules& rules, Trace<ListEvent> trace)
      : function_(function),
        region_(std::move(region)),
        ddg_(ddg),
        rules_(rules),
        trace_(std::move(trace)),
        heights_(ddg.nodes.size()),
        placed_(ddg.nodes.size(), false),
        unplacedBefore_(ddg.nodes.size()) {
    for (const NodeId node : ddg.nodes.ids())
      unplacedBefore_[node] = static_cast<int>(ddg.in[node].size());
    for (const machine::RegClass cls : machine::kRegClasses)
      if (rules.heedsPressure) free_[cls] = freeRegisters(function, cls);
  }

 private:
  /// The block that is being filled.
  struct Open {
    int block;
    std::vector<NodeId> unplaced;  // Its own, in their original order.
    Timetable written;
    Pressure::Counts writtenPeak;
    Pressure pressure;
    Pressure::Counts limit;
    IssueSlots slots;
    IdVector<NodeId, int> earliest;
    IdVector<NodeId, EdgeId> awaited;  // The edge that sets `earliest`.
    Timetable table;
    bool steered = false;
  };
  /// What could take the present slot.
  struct Candidates {
    std::vector<NodeId> ready;     // The best first.
    std::vector<NodeId> heldBack;  // For the sake of register pressure.
  };

  void findHeights() {
    for (NodeId node(ddg_.nodes.size() - 1); node.valid(); --node.index) {
      HeightFound found{node, ddg_.nodes[node].latency};
      for (const EdgeId id : ddg_.out[node]) {
        const int height = ddg_.edges[id].delay + heights_[ddg_.edges[id].to];
        if (height > found.height) found = {node, height, id};
      }
      heights_[node] = found.height;
      if (!ddg_.nodes[node].isAnchor()) trace_.record(found);
    }
  }

  Open begin(int block) {
    std::vector<NodeId> code = instructionsOf(ddg_, block);
    std::erase_if(code, [&](NodeId node) { return placed_[node]; });
    const Pressure start(function_, ddg_, code, region_.blocks[block].liveOut);
    Pressure asWritten = start;
    for (const NodeId node : code) asWritten.place(node);
    Open open{.block = block,
              .unplaced = code,
              .written = timeInOrder(ddg_, code, rules_.model),
              .writtenPeak = asWritten.peak(),
              .pressure = start,
              .slots = IssueSlots(rules_.model),
              .earliest = IdVector<NodeId, int>(ddg_.nodes.size(), 1),
              .awaited = IdVector<NodeId, EdgeId>(ddg_.nodes.size())};
    for (const machine::RegClass cls : machine::kRegClasses)
      open.limit[cls] = std::max(free_[cls], open.writtenPeak[cls]);
    setPlaced(ddg_.blocks[block].source, true);
    if (!code.empty()) trace_.record(BlockOpened{block, open.written}, code.size());
    return open;
  }

  // The first of the written order is never held back, so that the block always comes to an end.
  Candidates readyList(const Open& open) const {
    Candidates found;
    const auto isUnblocked = [&](NodeId node) { return unplacedBefore_[node] == 0; };
    for (const NodeId node : mappedIf(open.unplaced, std::identity(), isUnblocked))
      if (isReady(open, node))
        (node == open.unplaced[0] || fits(open, node) ? found.ready : found.heldBack)
            .push_back(node);
    std::ranges::stable_sort(found.ready, {}, [&](NodeId node) { return rank(node); });
    return found;
  }

  void nextCycle(Open& open, Candidates waiting) {
    trace_.watch([&] {
      if (open.slots.isEmpty())
        trace_.record(Stalled{cycleOf(open), firstToEnd(open), std::move(waiting.heldBack)});
    });
    open.slots.advanceTo(open.slots.cycle() + 1);
  }

  std::vector<NodeId> hoistList(const Open& open) const {
    std::vector<NodeId> hoists;
    // The machine does not hold a jump up for a value that merely leaves, so that gap is not free.
    const EdgeId awaited = open.awaited[open.unplaced[0]];
    if (awaited.valid() && ddg_.edges[awaited].kind == Edge::Kind::LiveOut) return hoists;
    for (NodeId node(ddg_.blocks[open.block].sink.index + 1); node.index < ddg_.nodes.size();
         ++node.index)
      if (isReady(open, node) && !placed_[node] && mayHoist(region_, ddg_, node, open.block) &&
          fits(open, node))
        hoists.push_back(node);
    // Which instructions pair up depends on the cycle in which the block is entered, so a spare
    // slot may not be spare when it runs. Only a whole stall is staked on an even chance.
    std::erase_if(hoists, [&](NodeId node) {
      return !open.slots.isEmpty() && shareOf(region_, open.block, ddg_.nodes[node].block) <= 50;
    });
    std::ranges::stable_sort(hoists, {}, [&](NodeId node) {
      return std::pair(-shareOf(region_, open.block, ddg_.nodes[node].block), rank(node));
    });
    return hoists;
  }

  void issueOne(Open& open, Candidates candidates) {
    std::vector<NodeId>& ready = candidates.ready;
    std::vector<NodeId>& heldBack = candidates.heldBack;
    const auto list = [&] {
      std::vector<NodeId> legal = ready;
      legal.insert(legal.end(), heldBack.begin(), heldBack.end());
      return legal;
    };
    const auto [node, overridden] = trace_.choose(ChoiceKind::Issue, ready[0], list,
                                                  [&](NodeId each) { return choiceOf(each); });
    const int cycle = issue(open.slots, ddg_.nodes[node], cycleOf(open));
    open.table.add(ddg_, node, cycle);
    open.pressure.place(node);
    open.steered = open.steered || overridden;
    setPlaced(node, true);
    for (const EdgeId id : ddg_.out[node]) {
      const Edge& edge = ddg_.edges[id];
      if (cycle + edge.delay <= open.earliest[edge.to]) continue;
      open.earliest[edge.to] = cycle + edge.delay;
      open.awaited[edge.to] = id;
    }
    const bool hoisted = std::erase(open.unplaced, node) == 0;
    if (hoisted) noteHoist(region_, ddg_.nodes[node], open.block);
    const int share = hoisted ? shareOf(region_, open.block, ddg_.nodes[node].block) : 0;
    const std::size_t evidence = ready.size() + heldBack.size();
    trace_.record(Issued{node, cycle, std::move(ready), std::move(heldBack), share, overridden},
                  evidence);
  }

  Timetable close(const Open& open) {
    setPlaced(ddg_.blocks[open.block].sink, true);
    const Timetable& before = open.written;
    if (before.entries.empty()) return {};
    // What was hoisted only fills gaps, so it is no reason to call the block longer.
    Timetable own;
    for (const auto [node, cycle] : open.table.entries)
      if (ddg_.nodes[node].block == open.block) own.add(ddg_, node, cycle);

    Outcome outcome = Outcome::Scheduled;
    if (own.length > before.length)
      outcome = Outcome::Longer;
    else if (!isWithin(open.pressure.peak(), open.limit))
      outcome = Outcome::TooManyRegisters;
    else if (rules_.heedsPressure && own.length == before.length &&
             own.entries == open.table.entries && own.entries != before.entries)
      outcome = Outcome::NoShorter;
    if (open.steered) outcome = Outcome::Scheduled;

    constexpr machine::RegClass kInt = machine::RegClass::Int;
    trace_.record(BlockClosed{open.block, outcome, before.length, open.table.length,
                              open.writtenPeak[kInt], open.pressure.peak()[kInt]});
    if (outcome == Outcome::Scheduled) return open.table;
    for (const auto [node, cycle] : open.table.entries)
      if (ddg_.nodes[node].block != open.block) setPlaced(node, false);
    return before;
  }

  void setPlaced(NodeId node, bool placed) {
    if (placed_[node] == placed) return;
    placed_[node] = placed;
    for (const EdgeId id : ddg_.out[node]) unplacedBefore_[ddg_.edges[id].to] += placed ? -1 : 1;
  }

  static int cycleOf(const Open& open) { return static_cast<int>(open.slots.cycle()); }

  bool isReady(const Open& open, NodeId node) const {
    return unplacedBefore_[node] == 0 && open.earliest[node] <= cycleOf(open) &&
           open.slots.hasRoomFor(ddg_.nodes[node].work);
  }

  bool isWithin(const Pressure::Counts& live, const Pressure::Counts& limit) const {
    return !rules_.heedsPressure ||
           std::ranges::all_of(machine::kRegClasses,
                               [&](machine::RegClass cls) { return live[cls] <= limit[cls]; });
  }
  bool fits(const Open& open, NodeId node) const {
    return !rules_.heedsPressure || isWithin(open.pressure.after(node), open.limit);
  }

  /// Less is better.
  std::tuple<int, std::ptrdiff_t, NodeId> rank(NodeId node) const {
    return {-heights_[node], -std::ssize(ddg_.out[node]), node};
  }

  EdgeId firstToEnd(const Open& open) const {
    NodeId first;
    for (const NodeId node : open.unplaced)
      if (unplacedBefore_[node] == 0 && open.earliest[node] > cycleOf(open) &&
          (!first.valid() || open.earliest[node] < open.earliest[first]))
        first = node;
    return open.awaited[first];
  }

  /// An instruction answers to the number of its line, and to the names of what it defines.
  Choice choiceOf(NodeId id) const {
    const Node& node = ddg_.nodes[id];
    std::vector<std::string> names = {
        std::to_string(function_.blocks[region_.blocks[node.block].id].code[node.index].span.line)};
    for (const machine::Reg reg : node.defs) names.push_back(function_.regs[reg].name);
    return {ChoiceKind::Issue, {std::move(names)}};
  }

  const machine::Function& function_;
  Region region_;  // Its live sets grow as instructions are hoisted.
  const Ddg& ddg_;
  const ListRules& rules_;
  Trace<ListEvent> trace_;
  Pressure::Counts free_;
  IdVector<NodeId, int> heights_;
  IdVector<NodeId, bool> placed_;
  IdVector<NodeId, int> unplacedBefore_;  // Edges from nodes that are not yet placed.
};

}  // namespace

std::vector<Timetable> listSchedule(const machine::Function& function, Region region,
                                    const Ddg& ddg, const ListRules& rules,
                                    Trace<ListEvent> trace) {
  return ListScheduler(function, std::move(region), ddg, rules, std::move(trace)).run();
}

}  // namespace spillway::schedule
