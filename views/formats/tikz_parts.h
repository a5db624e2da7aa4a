// A Figure as TikZ commands that a person can edit: a shape is a named node, an edge joins nodes
// and follows them when they move, and looks are the styles of picture.tex.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "views/figure/drawing.h"

namespace spillway::formats {

/// In the order in which they are written. Edges are drawn behind the nodes, but must follow them.
enum TikzLayer { kTikzTiles, kTikzNodes, kTikzEdges, kTikzTexts };

/// A command a line.
using TikzParts = std::array<std::vector<std::string>, 4>;

/// Throws `UsageError` if there are more parts than TeX can hold.
TikzParts tikzPartsOf(const figure::Figure& figure, figure::Theme theme);

/// "(x,y)".
std::string tikzPoint(figure::Point point);

}  // namespace spillway::formats
