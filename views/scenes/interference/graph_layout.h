// Where each node of each round is drawn.
//
// The engine lays out the part of a class's first graph that is the same whatever K is. After that
// nodes never jump: survivors keep their places, and a spill temporary appears beside the value
// that it carries.
#pragma once

#include <stop_token>
#include <string>
#include <vector>

#include "core/regalloc/allocate.h"
#include "views/figure/figure.h"
#include "views/figure/sketch.h"

namespace spillway::scenes {

inline figure::Key pairKey(regalloc::NodeId a, regalloc::NodeId b) {
  return figure::keyOf('p', std::min(a, b).index, std::max(a, b).index);
}

struct RoundLayout {
  // The node that stands for each node in the picture. That is itself, except for machine
  // registers: none if it takes no part, and one for a whole group that have the same neighbours
  // and no moves, such as those that calls overwrite.
  IdVector<regalloc::NodeId, regalloc::NodeId> drawnAs;
  IdVector<regalloc::NodeId, int> groupSize;
  IdVector<regalloc::NodeId, figure::Point> places;
  IdVector<regalloc::NodeId, figure::Size> sizes;        // The largest that each grows to.
  std::vector<std::pair<figure::Key, int>> sortedEdges;  // The `pairKey` and index of each edge.
  int drawnCount = 0;
  int drawnEdges = 0;
  figure::Box bounds;

  bool placed = false;  // If not, it is too large to be drawn whole, and `places` means nothing.

  /// In a pane, a larger one gives way to the step's neighbourhood if it is dense or does not fit.
  bool isAlwaysWhole() const { return drawnCount <= 12; }
  bool isDense() const { return drawnEdges > 64; }
  bool isSmall() const { return drawnCount <= figure::kSmallGraph; }
};

/// One for each of the history's rounds.
using RoundLayouts = std::vector<RoundLayout>;

RoundLayouts layOutRounds(const regalloc::History& history, const figure::Layouter& layouter,
                          const std::stop_token& stop = {});

/// A node's names on at most two lines, and the size of the shape that holds them.
std::string nodeLabel(const std::vector<std::string>& names);
/// A wide one has room for a pair's registers or a slot's name below them.
figure::Size nodeSize(const std::string& label, bool wide = false);
std::string groupLabel(int registers);
inline constexpr double kNodeFont = 17;

}  // namespace spillway::scenes
