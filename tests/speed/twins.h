// Generates one program twice: as Bril, and as LLVM IR in SSA form.
//
// Neither compiler can make it smaller. Each operation feeds the result, and reads a value that has
// just changed, so none is dead, repeated or invariant in its loop. The LLVM IR has a phi only
// where a value does change.
#pragma once

#include <cstdint>
#include <string>

namespace spillway::test {

enum class Shape {
  Chain,           // One function of loops and branches, through which 40 values are live.
  OneBlock,        // The same without the loops and branches.
  SmallFunctions,  // Chains of 100 operations, with 8 values each.
};

/// `main` prints one number. Bril's takes two arguments, and LLVM's passes 3 and 2 for them.
struct Twins {
  std::string bril;
  std::string llvm;
};

/// `operations` counts Bril's instructions.
Twins generateTwins(Shape shape, int operations, std::uint64_t seed);

}  // namespace spillway::test
