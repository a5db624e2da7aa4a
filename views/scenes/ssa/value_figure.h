// The SSA graph: values, each with arrows up to its operands, and the tests that read them.
#pragma once

#include <map>

#include "views/figure/sketch.h"
#include "views/scenes/ssa/reduce_state.h"

namespace spillway::scenes::ssa {

/// It has a place for every node and every edge that there will ever be.
struct ValueLayout {
  figure::Layers layers;
  IdVector<VarId, int> nodeOfValue;  // -1 if it is never a value.
  std::map<BlockId, int> nodeOfTest;
  std::map<std::pair<int, int>, int> edges;  // From a node to that of an operand.
};

ValueLayout layOutValues(const opt::Record<opt::ReduceEvent>& record,
                         const figure::Layouter& layouter);

figure::Figure drawValues(const ReduceState& state, const ValueLayout& layout, bool whole,
                          const DrawOptions& options);

figure::Diagram valueDiagram(const ReduceState& state);

}  // namespace spillway::scenes::ssa
