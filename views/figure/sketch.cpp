#include "views/figure/sketch.h"

#include <map>
#include <numbers>

namespace spillway::figure {
namespace {

constexpr double kAspect = 0.95;  // The stack goes beside it.

/// Which boxes are in which squares of the plane.
class Occupancy {
 public:
  bool isFree(const Box& box) {
    bool free = true;
    visit(box, [&](const std::vector<Box>& cell) {
      free = free && std::ranges::none_of(cell, [&](const Box& other) { return box.meets(other); });
    });
    return free;
  }
  void occupy(const Box& box) {
    visit(box, [&](std::vector<Box>& cell) { cell.push_back(box); });
  }

 private:
  template <class Visitor>
  void visit(const Box& box, Visitor visitor) {
    const auto cellOf = [](double position) {
      return static_cast<int>(std::floor(position / 160));
    };
    for (int x = cellOf(box.left); x <= cellOf(box.right); ++x)
      for (int y = cellOf(box.top); y <= cellOf(box.bottom); ++y) visitor(cells_[{x, y}]);
  }

  std::map<std::pair<int, int>, std::vector<Box>> cells_;
};

double gapFor(const Sketch& sketch) { return std::ssize(sketch.sizes) <= kSmallGraph ? 30 : 12; }

}  // namespace

std::vector<Point> fitToFrame(const Sketch& sketch, std::vector<Point> places) {
  if (places.empty()) return places;
  // The fewer the nodes, the more air each can have.
  const double air = std::max(46.0, 210 / std::pow(static_cast<double>(places.size()), 0.36));
  double area = 0;
  for (const Size& size : sketch.sizes) area += (size.width + air) * (size.height + air);
  const Size frame{std::sqrt(area * kAspect), std::sqrt(area / kAspect)};

  Box span = Box::around(places[0], {});
  for (const Point& place : places) span = span.united(Box::around(place, {}));
  for (Point& place : places)
    place = {(place.x - span.centre().x) * frame.width / std::max(span.width(), 1e-6),
             (place.y - span.centre().y) * frame.height / std::max(span.height(), 1e-6)};
  makeRoom(sketch, places, 0);
  return places;
}

// The search follows a sunflower's spiral, which covers the plane evenly. Its strides grow, so that
// thousands of nodes that start on one spot do not take quadratic time.
void makeRoom(const Sketch& sketch, std::vector<Point>& places, int firstNew) {
  const double goldenAngle = std::numbers::pi * (3 - std::sqrt(5.0));
  Occupancy occupancy;
  for (int node = 0; node < std::ssize(places); ++node) {
    const Point wanted = places[node];
    const auto box = [&] { return Box::around(places[node], sketch.sizes[node]); };
    for (int i = 1; node >= firstNew && !occupancy.isFree(box().grown(gapFor(sketch))); ++i) {
      const double angle = goldenAngle * i + node;
      places[node] =
          wanted + Point{std::cos(angle), std::sin(angle)} * (16 * std::sqrt(i) + 1.5 * i);
    }
    occupancy.occupy(box());
  }
}

Box boundsOf(const Sketch& sketch, const std::vector<Point>& places) {
  Box bounds = places.empty() ? Box() : Box::around(places[0], {});
  for (std::size_t i = 0; i < places.size(); ++i)
    bounds = bounds.united(Box::around(places[i], sketch.sizes[i]));
  return bounds;
}

}  // namespace spillway::figure
