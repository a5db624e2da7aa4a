// Bends edges round nodes and away from each other, and finds room for their labels.
#pragma once

#include <map>
#include <tuple>
#include <vector>

#include "views/figure/figure.h"

namespace spillway::figure {

class Router {
 public:
  explicit Router(double mostBend = 66) : mostBend_(mostBend) {}

  void avoid(Point centre, Size size) { obstacles_.push_back(Box::around(centre, size)); }

  /// The straightest curve that misses the obstacles other than its own ends, and that differs from
  /// every curve given for these two points before.
  Curve route(Point from, Point to);

 private:
  double intrusion(const Curve& curve) const;

  double mostBend_;
  std::vector<Box> obstacles_;
  std::map<std::tuple<double, double, double, double>, std::vector<double>> bendsTaken_;
};

/// Puts a label on or just beside its curve, within `bounds` and clear of the `taken` boxes, and
/// adds its box to them. Returns false if there is no such place.
bool placeLabel(Text& label, const Curve& curve, const Box& bounds, std::vector<Box>& taken);

}  // namespace spillway::figure
