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

}  // namespace spillway::figure
