// Points and boxes, in units of one pixel at 100% zoom. y grows downwards.
#pragma once

#include <algorithm>
#include <cmath>

namespace spillway::figure {

struct Point {
  double x = 0;
  double y = 0;

  bool operator==(const Point&) const = default;
  Point operator+(Point other) const { return {x + other.x, y + other.y}; }
  Point operator-(Point other) const { return {x - other.x, y - other.y}; }
  Point operator*(double factor) const { return {x * factor, y * factor}; }
  double length() const { return std::sqrt(x * x + y * y); }
};

struct Size {
  double width = 0;
  double height = 0;

  bool operator==(const Size&) const = default;
};

struct Box {
  double left = 0;
  double top = 0;
  double right = 0;
  double bottom = 0;

  static Box around(Point centre, Size size) {
    return {centre.x - size.width / 2, centre.y - size.height / 2, centre.x + size.width / 2,
            centre.y + size.height / 2};
  }

  bool operator==(const Box&) const = default;
  double width() const { return right - left; }
  double height() const { return bottom - top; }
  Size size() const { return {width(), height()}; }
  Point centre() const { return {(left + right) / 2, (top + bottom) / 2}; }
  Box grown(double margin) const {
    return {left - margin, top - margin, right + margin, bottom + margin};
  }
  Box united(const Box& other) const {
    return {std::min(left, other.left), std::min(top, other.top), std::max(right, other.right),
            std::max(bottom, other.bottom)};
  }
  bool contains(Point p) const {
    return p.x >= left && p.x <= right && p.y >= top && p.y <= bottom;
  }
  bool meets(const Box& other) const {
    return left <= other.right && other.left <= right && top <= other.bottom && other.top <= bottom;
  }
  /// The area that the two have in common.
  double overlap(const Box& other) const {
    return std::max(0.0, std::min(right, other.right) - std::max(left, other.left)) *
           std::max(0.0, std::min(bottom, other.bottom) - std::max(top, other.top));
  }
};

inline double dot(Point a, Point b) { return a.x * b.x + a.y * b.y; }
inline Point mix(Point a, Point b, double t) { return a + (b - a) * t; }

/// The point of the segment from a to b that is nearest to p.
inline Point nearestOnSegment(Point p, Point a, Point b) {
  const double squared = dot(b - a, b - a);
  return squared == 0 ? a : mix(a, b, std::clamp(dot(p - a, b - a) / squared, 0.0, 1.0));
}

/// How far a point is outside a box whose corners are rounded by `radius`. Negative inside.
inline double distanceOutside(Point p, const Box& box, double radius) {
  const Point offset = p - box.centre();
  const Point beyond{std::abs(offset.x) - box.width() / 2 + radius,
                     std::abs(offset.y) - box.height() / 2 + radius};
  return Point{std::max(beyond.x, 0.0), std::max(beyond.y, 0.0)}.length() +
         std::min(std::max(beyond.x, beyond.y), 0.0) - radius;
}

/// A quadratic Bézier curve.
struct Curve {
  Point from;
  Point via;
  Point to;

  /// The middle of the curve lies `bend` to the left of the straight line.
  static Curve between(Point from, Point to, double bend = 0) {
    const Point along = to - from;
    const Point left = Point{along.y, -along.x} * (1 / std::max(along.length(), 1e-9));
    return {from, mix(from, to, 0.5) + left * (2 * bend), to};
  }

  bool operator==(const Curve&) const = default;
  Point at(double t) const { return mix(mix(from, via, t), mix(via, to, t), t); }
  Curve part(double start, double end) const {
    return {at(start), mix(mix(from, via, start), mix(via, to, start), end), at(end)};
  }
};

}  // namespace spillway::figure
