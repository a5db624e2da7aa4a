// What the flow graph alone tells: dominance both ways, control dependence, and natural loops.
#pragma once

#include "core/analysis/conventions.h"
#include "core/analysis/set_problem.h"

namespace spillway::analysis {

using flow::Blocks;

/// The last block of each cycle that has no way out. Each gets a virtual edge to the exit.
Blocks strandedBlocks(const flow::Graph& graph);

/// The blocks that run just if control takes this edge (Ferrante, Ottenstein and Warren, 1987).
struct ControlDependence {
  BlockId from;  // None for the edge into the entry.
  BlockId to;
  Blocks controlled;
};

struct Dominance {
  /// The sets are found only for a run that records, since they are as large as a matrix.
  Dominance(const flow::Graph& graph, const Conventions& conventions, const Run& run);

  Recording<flow::DominanceEvent> recording;
  flow::Dominators dominators;
  flow::Frontiers frontiers;
  SetFlow sets;  // Those that dominate a block leave it.

  Blocks stranded;
  IdVector<BlockId, BlockId> postDominator;  // The immediate one. None where that is the exit.
  Blocks fromTheExit;                        // Each block after its post-dominators.
  std::vector<ControlDependence> dependences;
};

struct NaturalLoops {
  NaturalLoops(const flow::Graph& graph, const Conventions& conventions);

  /// An edge whose head is no later than its tail in reverse postorder.
  struct Retreat {
    BlockId tail;
    BlockId head;
    bool isBack = false;  // The head dominates the tail.
    int loop = -1;
    Blocks added;  // To that loop, in the order of the search.
  };
  struct Loop {
    BlockId header;
    Blocks blocks;  // With the header, in layout order.
  };

  bool isReducible() const { return std::ranges::all_of(retreats, &Retreat::isBack); }

  flow::Dominators dominators;
  std::vector<Retreat> retreats;
  std::vector<Loop> loops;
};

}  // namespace spillway::analysis
