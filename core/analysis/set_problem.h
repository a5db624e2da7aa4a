// A dataflow problem over sets, in which a block's transfer is gen ∪ (x − kill).
#pragma once

#include <boost/dynamic_bitset.hpp>

#include "core/flow/dataflow.h"

namespace spillway::analysis {

using Bits = boost::dynamic_bitset<>;

inline std::vector<int> membersOf(const Bits& bits) {
  std::vector<int> members;
  for (auto i = bits.find_first(); i != Bits::npos; i = bits.find_next(i))
    members.push_back(static_cast<int>(i));
  return members;
}

struct Effect {
  Bits gen;
  Bits kill;

  /// Appends what comes next in the direction of the flow.
  void append(const Effect& next) {
    gen = next.gen | (gen - next.kill);
    kill |= next.kill;
  }
};

struct SetProblem {
  using Fact = Bits;

  flow::Direction direction = flow::Direction::Forward;
  bool isMust = false;  // It meets by intersection and starts full. Else by union, and empty.
  Bits atBoundary;
  IdVector<BlockId, Effect> effects;
  // Nothing is sure to follow a loop with no way out. See `strandedBlocks`.
  flow::Blocks stranded;

  bool isForward() const { return direction == flow::Direction::Forward; }
  bool isCutOff(BlockId block) const {
    return isMust && !isForward() && std::ranges::binary_search(stranded, block);
  }

  Bits top() const { return isMust ? ~Bits(atBoundary.size()) : Bits(atBoundary.size()); }
  Bits boundary() const { return atBoundary; }
  void meet(Bits& into, const Bits& other) const { isMust ? into &= other : into |= other; }
  void adjust(BlockId block, const Bits&, Bits& entering) const {
    if (isCutOff(block)) entering.reset();
  }
  Bits entering(const flow::Graph& graph, BlockId block, const auto& leaving) const {
    return isCutOff(block) ? Bits(atBoundary.size()) : flow::metAt(graph, *this, block, leaving);
  }
  Bits transfer(BlockId block, const Bits& entering, int = 0) const {
    return effects[block].gen | (entering - effects[block].kill);
  }
};

/// How an analysis is run.
struct Run {
  bool records = false;
  std::stop_token stop;

  template <class Event>
  Trace<Event> trace(Recording<Event>& recording) const {
    return Trace<Event>(records ? &recording : nullptr, {.stop = stop});
  }
};

struct SetFlow {
  SetFlow() = default;
  SetFlow(const flow::Graph& graph, SetProblem given, const Run& run, flow::Strategy strategy = {})
      : problem(std::move(given)) {
    Trace trace = run.trace(recording);
    facts = flow::solve(graph, problem, trace, strategy);
  }

  const Bits& entering(BlockId b) const { return problem.isForward() ? facts.in[b] : facts.out[b]; }
  const Bits& leaving(BlockId b) const { return problem.isForward() ? facts.out[b] : facts.in[b]; }

  SetProblem problem;
  flow::Solution<Bits> facts;
  Recording<flow::SolverEvent<Bits>> recording;
};

}  // namespace spillway::analysis
