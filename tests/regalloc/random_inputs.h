// Random inputs for the allocator's modes. The same seed always gives the same one.
#pragma once

#include <cstdint>
#include <string>

#include "core/base/random.h"
#include "core/regalloc/settings.h"

namespace spillway::test {

/// A value for each of MLRISC's settings. They never contradict each other.
regalloc::SettingValues randomSettings(Random& random);

/// A random textbook program in which some variables are halves of pairs, and some memory
/// registers.
std::string randomProgramWithPairs(std::uint64_t seed);

}  // namespace spillway::test
