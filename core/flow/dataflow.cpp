#include "core/flow/dataflow.h"

#include <fmt/format.h>

namespace spillway::flow {

Blocks visitingOrder(const Graph& graph, Direction direction, Strategy::Order order) {
  using enum Strategy::Order;
  Blocks blocks = DepthFirstWalk(graph).postorder();
  if (order == Layout) std::ranges::sort(blocks);
  if (order == ReversePostorder || (order == AlongTheFlow && direction == Direction::Forward))
    std::ranges::reverse(blocks);
  return blocks;
}

void checkSweeps(const Graph& graph, int sweeps) {
  constexpr int kMany = 8;
  if (sweeps == kMany && Loops(graph, DepthFirstWalk(graph)).isTooDeep())
    throw nestsTooDeeply(graph);
  if (sweeps > kDeepestNest)
    throw graph.refusal(fmt::format("needs more than {} sweeps of an analysis", kDeepestNest));
}

}  // namespace spillway::flow
