// Linear function test replacement. An induction variable that is left with nothing to do but to
// count for its tests can go, if they are made on one of the variables derived from it.
#pragma once

#include "core/opt/reduce/rewriter.h"

namespace spillway::opt {

void replaceTests(ValueGraph& graph, Rewriter& rewriter, Trace<ReduceEvent>& trace);

}  // namespace spillway::opt
