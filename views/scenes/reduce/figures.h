// Strength reduction's pictures.
#pragma once

#include <map>

#include "core/pipeline/savings.h"
#include "views/figure/sketch.h"
#include "views/scenes/common/scene.h"
#include "views/scenes/reduce/reduce_state.h"

namespace spillway::scenes::ssa {

// The SSA graph: values, each with arrows up to its operands, and the tests that read them.

inline constexpr double kValueHeight = 44;

/// It has a place for every node and every edge that there will ever be.
struct ValueLayout {
  figure::Layers layers;
  IdVector<VarId, int> nodeOfValue;  // -1 if it is never a value.
  std::map<BlockId, int> nodeOfTest;
  std::map<std::pair<int, int>, int> edges;  // From a node to that of an operand.
};

ValueLayout layOutValues(const opt::Record<opt::ReduceEvent>& record,
                         const figure::Layouter& layouter);

/// Only what the step is about: its value or cycle below, and above that what it reads or was made
/// from. All else is put out of sight.
ValueLayout neighbourhoodIn(const ValueLayout& whole, const ReduceState& state, double width);

Figure drawValues(const ReduceState& state, const ValueLayout& layout, bool whole,
                  const DrawOptions& options);

figure::Diagram valueDiagram(const ReduceState& state);

// Strength reduction's state: where it is, Tarjan's stack, the calls under way, and the table.

/// `event` is the step's, if it has one.
Figure drawReducePanel(const ReduceState& state, const opt::ReduceEvent* event,
                       const DrawOptions& options);

/// The end of strength reduction: what the program executes before and after.
Step describeSavings(const opt::History& history, const pipeline::Savings& savings);

inline constexpr double kSavingsHeight = 170;
/// Draws bars across the top of a figure that has left that height free.
void drawSavings(Figure& figure, const opt::History& history, const pipeline::Savings& savings);

}  // namespace spillway::scenes::ssa
