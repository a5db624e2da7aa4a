// What the simulators do to a program that goes wrong.
#pragma once

#include <stdexcept>

#include "core/base/execution.h"

namespace spillway::sim {

/// Ends the simulated program. The simulator that catches it adds the source line.
class Fault : public std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// What a register holds when nothing may be assumed of it. Copying it is legal; used as a number
/// it is conspicuous, and as an address it faults.
inline constexpr Word kScrambled = 0x5BAD'5BAD'5BAD'5B00;

/// With which a linked program exits after a fault.
inline constexpr int kFaultStatus = 3;

}  // namespace spillway::sim
