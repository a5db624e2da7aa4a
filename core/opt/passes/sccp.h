// Sparse conditional constant propagation (Wegman and Zadeck, 1991).
//
// It assumes the best: no edge is taken, and no value is defined, until that is shown. A phi then
// looks only at the edges that can be taken, so a constant can decide the very branch that would
// have spoilt it.
#pragma once

#include <set>

#include "core/opt/passes/constant.h"
#include "core/opt/passes/editor.h"

namespace spillway::opt {

struct Sccp {
  using Edge = std::pair<BlockId, BlockId>;  // From no block, into the entry.
  struct Variations {
    bool zeroAbsorbs = false;  // 0 × varies is 0.
    bool testsInform = false;  // Where `x == 3` holds, x is 3.
  };
  struct Event {
    enum class Kind { Edge, Name, Value, Branch };
    Kind kind;
    Edge edge;                       // It is taken from its queue,
    VarId name;                      // or this is;
    Place at;                        // or this is evaluated.
    bool isFirst = false;            // The edge is the first into its block.
    std::vector<Constant> operands;  // Of a phi, undefined on an edge that is not marked.
    Constant before;
    Constant after;
    std::vector<Edge> edges;  // The queues, afterwards.
    std::vector<VarId> names;
  };

  Sccp(const Editor& editor, Variations variations = {false, false}, Trace<Event> trace = {});

  /// Substitutes the literals, decides the branches, and drops the blocks that were never visited.
  void apply(Editor& editor) const;

  IdVector<VarId, Constant> values;
  IdVector<BlockId, bool> isVisited;
  std::set<Edge> marked;
};

}  // namespace spillway::opt
