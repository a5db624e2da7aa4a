// Random textbook code that jumps anywhere, so much of it is irreducible.
#pragma once

#include <cstdint>
#include <string>

namespace spillway::test {

struct FlowShape {
  bool ends = true;  // Each jump backwards spends some fuel. Else there may be endless loops.
  bool hasPointers = false;
};

/// One statement to a line, and every block has a label. The inputs are `a` and `b`.
std::string randomFlow(std::uint64_t seed, FlowShape shape = {});

}  // namespace spillway::test
