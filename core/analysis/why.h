// Why a fact is as it is at a point: the statements that decide it, and a path from one of them.
#pragma once

#include "core/analysis/value_flow.h"

namespace spillway::analysis {

struct Point {
  BlockId block;
  bool isOut = false;
};

struct Reason {
  std::vector<Place> deciders;  // The nearest on each path that has one; the nearest of all first.
  bool hasBoundary = false;     // Some path has none, all the way to the entry or an exit.
  Blocks path;                  // From the first of those, in the order in which it runs.
};

/// It follows only paths along which the fact is as it is at the point.
/// Requires: the run was recorded.
Reason whySo(const Code& code, const GenKill& problem, int fact, Point point);
/// The assignments to the variable that reach the point.
Reason whySo(const Code& code, const ValueFlow& values, VarId var, Point point);

}  // namespace spillway::analysis
