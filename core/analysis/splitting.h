// Splits live ranges round the loops that do not mention them, where registers run short (after
// Cooper and Simpson, 1998).
//
// A value is stored on each edge into the loop, and loaded on each edge out of it on which it is
// live. An edge weighs 10 to the power of the number of loops that hold both its ends.
#pragma once

#include "core/analysis/code.h"
#include "core/machine/code.h"

namespace spillway::analysis {

struct Splitting {
  using Edge = std::pair<BlockId, BlockId>;
  struct Offer {
    enum class Verdict { Taken, Dearer, Needless };
    VarId var;
    BlockId header;
    int pressure = 0;  // The most values of its class that are live in the loop, so far.
    int k = 0;
    std::vector<Edge> stores;
    std::vector<Edge> loads;
    std::int64_t cost = 0;
    std::int64_t spillCost = 0;  // The weights of all its definitions and uses.
    Verdict verdict = Verdict::Taken;
    VarId home;
  };
  struct Rules {
    machine::PerClass<int> k;
    std::span<const std::string> fixed;
    bool byCopies = false;  // The value waits in another variable, and not in memory.
    bool records = false;   // The offers that are refused, too.
  };

  /// The function has no phis, and a name for each web.
  Splitting(const ir::Function& function, const Rules& rules);

  std::vector<Offer> offers;  // Outer loops first.
  ir::Function split;
};

}  // namespace spillway::analysis
