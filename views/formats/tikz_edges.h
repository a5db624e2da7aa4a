// A Figure's links are bare curves. This finds the nodes that they join, and the plainest TikZ
// that draws the same line between them.
#pragma once

#include <span>
#include <string>

#include "views/figure/figure.h"

namespace spillway::formats {

struct TikzNode {
  std::string name;
  const figure::Shape* shape;
};

struct TikzPath {
  std::string text;  // Such as "(a) to[bend left=20] (b)".
  const TikzNode* from = nullptr;
  const TikzNode* to = nullptr;
};

/// The pieces join up.
TikzPath tikzPathOf(std::span<const figure::Curve> pieces, std::span<const TikzNode> nodes);

}  // namespace spillway::formats
