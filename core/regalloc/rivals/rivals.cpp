#include "core/regalloc/rivals/rivals.h"

#include "core/regalloc/coalescer.h"
#include "core/regalloc/rivals/appel.h"
#include "core/regalloc/rivals/chaitin_briggs.h"
#include "core/regalloc/rivals/linear_scan.h"
#include "core/regalloc/rivals/optimal.h"
#include "core/regalloc/select.h"

namespace spillway::regalloc::rivals {

using Allocator = Settings::Allocator;

std::vector<NodeId> colour(State& state, const Code* code, const Controls& controls) {
  switch (state.settings.allocator) {
    case Allocator::Appel: return colourAsAppel(state);
    case Allocator::Briggs: return colourAsBriggs(state);
    case Allocator::Chaitin: return colourAsChaitin(state, code == nullptr);
    case Allocator::LinearScan: return scanLinearly(state, code);
    case Allocator::Optimal: return colourOptimally(state, code, controls);
    case Allocator::Mlrisc: break;
  }
  for (Coalescer coalescer(state); coalescer.step();) {
  }
  return selectColours(state);
}

Colouring answerOf(Allocator allocator, const Problem& problem, const Code* code,
                   const std::stop_token& stop) {
  const Controls controls{.stop = stop};
  const Settings settings{
      .allocator = allocator,
      .biased = allocator == Allocator::Mlrisc || allocator == Allocator::Briggs};
  State state(problem, settings, Trace<regalloc::Event>(nullptr, controls));
  // Told of no code, Chaitin's allocator colours what it has not spilled.
  colour(state, allocator == Allocator::Chaitin ? nullptr : code, controls);
  Colouring colouring;
  for (const NodeId node : problem.nodes.ids()) colouring.add(state[state.resolve(node)].colour);
  return colouring;
}

}  // namespace spillway::regalloc::rivals
