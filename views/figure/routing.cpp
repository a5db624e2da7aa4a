#include "views/figure/routing.h"

#include <limits>

namespace spillway::figure {

Curve Router::route(Point from, Point to) {
  const bool flipped = std::tie(to.x, to.y) < std::tie(from.x, from.y);
  if (flipped) std::swap(from, to);
  std::vector<double>& taken = bendsTaken_[{from.x, from.y, to.x, to.y}];

  double best = 0;
  double leastCost = std::numeric_limits<double>::infinity();
  for (const double bend : {0, 22, -22, 44, -44, 66, -66, 96, -96, 130, -130}) {
    if (std::abs(bend) > mostBend_) break;
    const double cost = intrusion(Curve::between(from, to, bend)) + std::abs(bend) / 8 +
                        1000.0 * static_cast<double>(std::ranges::count(taken, bend));
    if (cost < leastCost) std::tie(best, leastCost) = std::pair(bend, cost);
    if (cost == 0) break;
  }
  taken.push_back(best);
  return flipped ? Curve::between(to, from, -best) : Curve::between(from, to, best);
}

double Router::intrusion(const Curve& curve) const {
  constexpr int kPieces = 6;
  constexpr double kClearance = 5;
  double sum = 0;
  for (const Box& box : obstacles_) {
    if (box.contains(curve.from) || box.contains(curve.to)) continue;
    double nearest = kClearance;
    for (int i = 0; i < kPieces; ++i) {
      const Point start = curve.at(i / double{kPieces});
      const Point end = curve.at((i + 1) / double{kPieces});
      // A wide box may be met near either of its ends.
      const double radius = std::min(box.width(), box.height()) / 2;
      for (const double x : {box.left + radius, box.centre().x, box.right - radius})
        nearest = std::min(
            nearest,
            distanceOutside(nearestOnSegment({x, box.centre().y}, start, end), box, radius));
    }
    sum += kClearance - nearest;
  }
  return sum;
}

bool placeLabel(Text& label, const Curve& curve, const Box& bounds, std::vector<Box>& taken) {
  const double sideways = label.box().width() / 2 + 4;
  for (const Point offset :
       {Point{}, Point{0, -13}, Point{0, 13}, Point{-sideways, 0}, Point{sideways, 0}}) {
    for (const double t : {0.5, 0.4, 0.6, 0.3, 0.7, 0.2, 0.8}) {
      label.at = curve.at(t) + offset;
      const Box box = label.box().grown(1);
      if (bounds.united(box) != bounds ||
          std::ranges::any_of(taken, [&](const Box& other) { return box.meets(other); }))
        continue;
      taken.push_back(box);
      return true;
    }
  }
  return false;
}

}  // namespace spillway::figure
