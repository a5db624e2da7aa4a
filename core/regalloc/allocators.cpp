#include "core/regalloc/allocators.h"

#include "core/regalloc/iterated_coalescing.h"
#include "core/regalloc/rivals/appel.h"
#include "core/regalloc/rivals/chaitin_briggs.h"
#include "core/regalloc/rivals/chordal.h"
#include "core/regalloc/rivals/greedy.h"
#include "core/regalloc/rivals/linear_scan.h"
#include "core/regalloc/rivals/optimal.h"
#include "core/regalloc/select.h"

namespace spillway::regalloc {

std::vector<NodeId> colour(State& state, const Code* code, const Controls& controls) {
  using enum Settings::Allocator;
  switch (state.settings.allocator) {
    case Mlrisc: coalesceIteratively(state); return assignColours(state);
    case Appel: return rivals::colourAsAppel(state);
    case Briggs: return rivals::colourAsBriggs(state);
    case Chaitin: return rivals::colourAsChaitin(state, code == nullptr);
    case LinearScan: return rivals::scanLinearly(state, code);
    case TopDown:
    case BottomUp: return rivals::followPlan(state, code);
    case Chordal: return rivals::colourChordally(state, code);
    case Optimal: break;
  }
  return rivals::colourOptimally(state, code, controls);
}

rivals::Colouring answerOf(Settings::Allocator allocator, const State& start, const Code* code,
                           const std::stop_token& stop) {
  using enum Settings::Allocator;
  const Controls controls{.stop = stop};
  const Settings settings{.allocator = allocator,
                          .biased = allocator == Mlrisc || allocator == Briggs};
  State state(start.problem, settings, Trace<regalloc::Event>(nullptr, controls),
              start.graph.edges());
  // Told of no code, Chaitin's allocator colours what it has not spilled.
  colour(state, allocator == Chaitin ? nullptr : code, controls);
  rivals::Colouring colouring;
  for (const NodeId node : start.problem.nodes.ids())
    colouring.add(state[state.resolve(node)].colour);
  return colouring;
}

}  // namespace spillway::regalloc
