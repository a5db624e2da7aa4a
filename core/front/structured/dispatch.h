// How a SWITCH finds its case: by a table where the cases are dense, and elsewhere by a binary
// search, which may end at tables of its own.
#pragma once

#include <vector>

#include "core/front/structured/ssa.h"

namespace spillway::structured {

/// A table is worth its check of the range and its jump from so many cases on,
inline constexpr int kLeastCasesInTable = 5;
/// if it has at most so many entries for each.
inline constexpr int kMostEntriesPerCase = 4;
inline constexpr int kMostEntries = 512;
/// It is as quick to try so few in turn as to halve them.
inline constexpr int kMostCasesInTurn = 3;

/// One basic block of the dispatch.
struct Probe {
  enum class Kind {
    Jump,
    Equal,    // To the first target if the value equals `value`, else to the second.
    Less,     // Likewise.
    InRange,  // Likewise, if it is one of the `count` from `value` on.
    Table,    // To the target for each of those.
  };
  struct Target {
    bool isProbe = false;  // Or else one of the SWITCH's successors.
    int index = 0;
  };

  Kind kind = Kind::Jump;
  Word value = 0;
  Word count = 0;
  std::vector<Target> targets;
};

/// It starts at the first.
std::vector<Probe> planDispatch(const Node& node);

ir::Dispatch summaryOf(const Node& node);

}  // namespace spillway::structured
