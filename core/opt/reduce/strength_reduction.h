// Operator strength reduction, after Cooper, Simpson and Vick, "Operator Strength Reduction"
// (TOPLAS, 2001).
#pragma once

#include "core/base/trace.h"
#include "core/opt/algebra.h"
#include "core/opt/reduce/events.h"

namespace spillway::opt {

/// Replaces products of induction variables by induction variables of their own, and then tests of
/// the old variables by tests of the new. It leaves copies and dead code behind. Returns whether
/// it replaced anything.
///
/// Requires: copies have been propagated. It finds more if invariants have been hoisted, as only
/// what is computed before a loop is a region constant there.
bool reduceStrength(Ssa& ssa, const CostOf& costOf, Trace<ReduceEvent> trace = {},
                    bool replacesTests = true);

}  // namespace spillway::opt
