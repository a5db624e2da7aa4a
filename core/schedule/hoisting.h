// When an instruction may move up into an earlier block, beyond what the edges of the graph say.
#pragma once

#include "core/schedule/ddg.h"

namespace spillway::schedule {

/// How often control goes on from one block of the region to a later one, per cent. 0 if there is
/// any other way to that one.
int shareOf(const Region& region, int from, int to);

/// The graph keeps a def from rising above an exit from the region that needs the old value, but it
/// has no edge between the two arms of a branch inside it. This looks at those.
bool mayHoist(const Region& region, const Ddg& ddg, NodeId node, int into);

/// What the node defines is now live along the way, which may forbid a hoist from another arm.
void noteHoist(Region& region, const Node& node, int into);

}  // namespace spillway::schedule
