// Where everything will be once the body is complete, so that nothing moves as it grows.
//
// Each row of the outline is a row of the picture, with its statement on the left and its node on
// the right. Both are indented as the source is. An edge to the next node is a short arrow, a false
// edge runs down the indentation on the left, and any other takes a lane on the right.
#pragma once

#include <string_view>
#include <vector>

#include "views/figure/geometry.h"
#include "views/scenes/ssa/structured/growth.h"

namespace spillway::scenes::growing {

enum class Parts { Both, Tree, Graph };

inline constexpr double kFont = 15;
inline constexpr double kTagFont = 13;
inline constexpr double kLineHeight = 19;
inline constexpr double kNodePadding = 4;  // Above the first line, and below the last.
inline constexpr double kCaptionGap = 34;  // After a chip, with room for a number.
inline constexpr double kGutter = 30;      // For line numbers.

struct Layout {
  struct Row {
    figure::Box chip;  // The statement.
    figure::Box node;
    double textLeft = 0;
  };
  struct Edge {
    NodeId from;
    NodeId to;
    std::vector<figure::Point> points;  // Its corners.
  };

  Parts parts = Parts::Both;
  int longestLine = 0;  // In characters. What is longer is cut.
  std::vector<Row> rows;
  std::vector<Edge> edges;
  figure::Box bounds;
};

Layout layOut(const structured::Record& record, Parts parts);

/// What a row's chip says: "SIMPLE", "IF", "LOOP" or "COND".
std::string_view chipLabelOf(const structured::Body& body, const structured::OutlineRow& row);

}  // namespace spillway::scenes::growing
