// Structured SSA as it grows: its pictures and its words.
#pragma once

#include "views/scenes/common/scene.h"
#include "views/scenes/ssa/structured/growth.h"
#include "views/scenes/ssa/structured/growth_layout.h"

#include <string>
#include <string_view>

namespace spillway::scenes::growing {

/// The tree and the graph, as far as they have grown.
Figure draw(const Growth& growth, const Layout& layout, const Selection& selection);

/// The graph, and beside it the tree.
figure::Diagram diagramOf(const Growth& growth);

/// What is said about each step of the construction.
std::string_view kindOf(const structured::Record& record, int step);
Step describe(const Growth& growth);

/// The source variable that this is a name for, or words that stand for one.
std::string whatIs(const Growth& growth, VarId var);
/// The values for which a SWITCH goes there: "1, 2, default".
std::string casesFor(const structured::Node& node, structured::NodeId successor);
/// Predecessor k of the JOIN `id`: "the then arm", "the break on line 7".
std::string wayInto(const Growth& growth, NodeId id, std::size_t k);
/// "Here x is x.1 from the then arm and x from the else arm".
std::string disagreement(const Growth& growth, NodeId join, const structured::Phi& phi);

/// What stands beside a statement when the graph is not shown.
std::string captionOf(const Growth& growth, const structured::OutlineRow& row);

// What each part of the picture of structured SSA is, and why it is there.

/// Subjects are a Value for a variable, an Instruction for a row, and an Edge between two nodes.
Explanation explain(const Growth& growth, Subject subject);

}  // namespace spillway::scenes::growing
