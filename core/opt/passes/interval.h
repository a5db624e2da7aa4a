// The values that an integer may have, and what arithmetic and tests make of them.
#pragma once

#include "core/ir/ir.h"

namespace spillway::opt {

struct Interval {
  Word least = INT64_MIN;
  Word largest = INT64_MAX;

  static Interval of(ir::Size size) { return {leastOf(size), largestOf(size)}; }
  bool operator==(const Interval&) const = default;
  bool isWithin(Interval other) const { return least >= other.least && largest <= other.largest; }
};

/// The values of either.
Interval hull(Interval a, Interval b);
/// The values of both; or `a` if there are none, as in code that never runs.
Interval meet(Interval a, Interval b);

/// The result of `a op b` on words of 64 bits: all values, if it could wrap or nothing is known.
Interval resultOf(ir::Op op, Interval a, Interval b);

/// The values of `a` for which `a test b` can hold.
Interval narrowed(Interval a, ir::Op test, Interval b);

}  // namespace spillway::opt
