// The iterative solver of dataflow equations (Kildall, 1973; Kam and Ullman, 1976).
//
// Each block has a fact where the flow enters it, and one where the flow leaves:
//
//   entering[b] = the meet of leaving[p], over the blocks p from which the flow comes
//   leaving[b]  = transfer(b, entering[b])
//
// All facts start at the top of the lattice, and blocks are visited until none changes: in sweeps
// over them all, or from a worklist. Every order gives the same facts. Along the flow it takes
// about one sweep for each level of loops.
#pragma once

#include <algorithm>
#include <concepts>
#include <deque>

#include "core/flow/loops.h"

namespace spillway::flow {

enum class Direction { Forward, Backward };

/// It may also have `along(from, to, fact)`, which gives what an edge makes of a fact; and
/// `adjust(block, old, fact)`, which has the last word on what enters a block.
template <class A>
concept Analysis = requires(A analysis, typename A::Fact fact, BlockId block, int iteration) {
  { analysis.direction } -> std::convertible_to<Direction>;
  { analysis.top() } -> std::same_as<typename A::Fact>;
  { analysis.boundary() } -> std::same_as<typename A::Fact>;  // At the entry, or at the exits.
  analysis.meet(fact, fact);                                  // Into the first.
  { analysis.transfer(block, fact, iteration) } -> std::same_as<typename A::Fact>;
};

struct Strategy {
  /// Along the flow is reverse postorder forwards, and postorder backwards.
  enum class Order { AlongTheFlow, ReversePostorder, Layout, Postorder };
  Order order = Order::AlongTheFlow;
  bool worklist = false;
  bool readsLastSweep = false;    // And not the facts as they are updated.
  bool watchesBothSides = false;  // A new fact that enters a block counts as a change too.
};

Blocks visitingOrder(const Graph& graph, Direction direction, Strategy::Order order);
/// Throws `InputError` if the sweeps are too many, or the loops so deep that they will be.
void checkSweeps(const Graph& graph, int sweeps);

/// What holds at the top of each block, and at its bottom.
template <class Fact>
struct Solution {
  IdVector<BlockId, Fact> in;
  IdVector<BlockId, Fact> out;
  int sweeps = 0;  // With the last, which changes nothing.
  int visits = 0;
};

template <class Fact>
struct Visited {
  BlockId block;
  Fact entering;
  Fact leaving;
  bool changed = false;
  Blocks worklist;  // As the visit leaves it.
};
template <class Fact>
using SolverEvent = std::variant<Visited<Fact>, IterationEnded>;

/// The meet of all that comes to a block, given what leaves each of the others.
template <class A, class Leaving>
A::Fact metAt(const Graph& graph, A& analysis, BlockId block, Leaving leaving) {
  const bool isForward = analysis.direction == Direction::Forward;
  const Blocks& sources = isForward ? graph.predecessors[block] : graph.successors[block];
  const bool isBoundary = isForward ? block == BlockId(0) : sources.empty();
  typename A::Fact met = isBoundary ? analysis.boundary() : analysis.top();
  for (const BlockId source : sources) {
    if constexpr (requires { analysis.along(source, block, met); })
      analysis.meet(met, analysis.along(source, block, leaving(source)));
    else
      analysis.meet(met, leaving(source));
  }
  return met;
}

/// It records the end of each sweep, and each visit if the trace has such events.
template <Analysis A, class Event>
class Solver {
 public:
  using Fact = A::Fact;

  Solver(const Graph& graph, A& analysis, Trace<Event>& trace, Strategy strategy = {})
      : graph_(graph),
        analysis_(analysis),
        trace_(trace),
        strategy_(strategy),
        order_(visitingOrder(graph, analysis.direction, strategy.order)),
        facts_{IdVector<BlockId, Fact>(graph.size(), analysis.top()),
               IdVector<BlockId, Fact>(graph.size(), analysis.top())} {}

  /// Goes on from the facts as they are.
  void run() { strategy_.worklist ? work() : sweep(); }
  Solution<Fact> solution() && { return std::move(facts_); }

 private:
  void sweep() {
    for (bool changed = true; std::exchange(changed, false);) {
      checkSweeps(graph_, ++facts_.sweeps);
      const auto last = strategy_.readsLastSweep ? leaving() : IdVector<BlockId, Fact>();
      for (const BlockId block : order_) {
        const bool itChanged = visit(block, strategy_.readsLastSweep ? last : leaving());
        record(block, itChanged, Blocks());
        changed = changed || itChanged;
      }
      trace_.record(IterationEnded{facts_.sweeps, changed});
    }
  }

  void work() {
    IdVector<BlockId, int> rank(graph_.size());
    for (int i = 0; i < std::ssize(order_); ++i) rank[order_[i]] = i;
    IdVector<BlockId, bool> isQueued(graph_.size(), true);
    for (std::deque queue(order_.begin(), order_.end()); !queue.empty();) {
      if (facts_.visits % graph_.size() == 0) checkSweeps(graph_, facts_.visits / graph_.size());
      const BlockId block = queue.front();
      queue.pop_front();
      isQueued[block] = false;
      const bool changed = visit(block, leaving());
      Blocks next = !changed      ? Blocks()
                    : isForward() ? graph_.successors[block]
                                  : graph_.predecessors[block];
      std::ranges::sort(next, {}, [&](BlockId each) { return rank[each]; });
      for (const BlockId each : next) {
        if (!isQueued[each]) queue.push_back(each);
        isQueued[each] = true;
      }
      record(block, changed, queue);
    }
  }

  bool visit(BlockId block, const IdVector<BlockId, Fact>& known) {
    trace_.pollStop();
    ++facts_.visits;
    Fact before =
        metAt(graph_, analysis_, block, [&](BlockId source) -> auto& { return known[source]; });
    if constexpr (requires { analysis_.adjust(block, before, before); })
      analysis_.adjust(block, entering()[block], before);
    Fact after = analysis_.transfer(block, before, facts_.sweeps);

    const bool changed =
        after != leaving()[block] || (strategy_.watchesBothSides && before != entering()[block]);
    entering()[block] = std::move(before);
    leaving()[block] = std::move(after);
    return changed;
  }

  void record(BlockId block, bool changed, const auto& queue) {
    if constexpr (std::is_same_v<Event, SolverEvent<Fact>>)
      if (trace_.recording())
        trace_.record(
            Visited<Fact>{
                block, entering()[block], leaving()[block], changed, {queue.begin(), queue.end()}},
            queue.size());
  }

  bool isForward() const { return analysis_.direction == Direction::Forward; }
  IdVector<BlockId, Fact>& entering() { return isForward() ? facts_.in : facts_.out; }
  IdVector<BlockId, Fact>& leaving() { return isForward() ? facts_.out : facts_.in; }

  const Graph& graph_;
  A& analysis_;
  Trace<Event>& trace_;
  Strategy strategy_;
  Blocks order_;
  Solution<Fact> facts_;
};

template <Analysis A, class Event>
Solution<typename A::Fact> solve(const Graph& graph, A& analysis, Trace<Event>& trace,
                                 Strategy strategy = {}) {
  Solver solver(graph, analysis, trace, strategy);
  solver.run();
  return std::move(solver).solution();
}

}  // namespace spillway::flow
