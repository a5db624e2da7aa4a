// What is said about each step of the construction, and about each part of the picture.
#pragma once

#include <string>
#include <string_view>

#include "views/scenes/scene.h"
#include "views/scenes/structured/growth.h"

namespace spillway::scenes::growing {

std::string_view kindOf(const structured::Record& record, int step);
Step describe(const Growth& growth);

/// Subjects are a Value for a variable, an Instruction for a row, and an Edge between two nodes.
Explanation explain(const Growth& growth, figure::Subject subject);

/// What stands beside a statement when the graph is not shown.
std::string captionOf(const Growth& growth, const structured::OutlineRow& row);

}  // namespace spillway::scenes::growing
