// Random textbook programs that give the optimiser something to do.
#pragma once

#include <cstdint>
#include <string>

#include "core/ir/word_size.h"

namespace spillway::test {

/// Nested loops of every shape, cycles with two entries among them, full of products of their
/// counters. Factors may be zero, negative, or so large that a few steps wrap round. The input `n`
/// is a number that the compiler cannot know. A program may fault, but it ends.
std::string randomLoops(std::uint64_t seed, ir::WordSize word = {});

/// Jumps and branches at random between `blocks` blocks, all of which can be reached. It need not
/// end.
std::string randomFlow(std::uint64_t seed, int blocks);

}  // namespace spillway::test
