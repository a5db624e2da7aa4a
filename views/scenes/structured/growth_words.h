// What is said about each step of the construction.
#pragma once

#include <string>
#include <string_view>

#include "views/scenes/scene.h"
#include "views/scenes/structured/growth.h"

namespace spillway::scenes::growing {

std::string_view kindOf(const structured::Record& record, int step);
Step describe(const Growth& growth);

/// The source variable that this is a name for, or words that stand for one.
std::string whatIs(const Growth& growth, VarId var);
/// Predecessor k of the JOIN `id`: "the then arm", "the break on line 7".
std::string wayInto(const Growth& growth, NodeId id, std::size_t k);
/// "Here x is x.1 from the then arm and x from the else arm".
std::string disagreement(const Growth& growth, NodeId join, const structured::Phi& phi);

/// What stands beside a statement when the graph is not shown.
std::string captionOf(const Growth& growth, const structured::OutlineRow& row);

}  // namespace spillway::scenes::growing
