// Runs RV64 assembly from its text.
//
// It shares no table with the compiler, so a mistake in one shows up against the other. It is also
// stricter than hardware: it scrambles the caller-saved registers at every call and return, checks
// that the callee-saved ones come back unchanged, and knows where each heap allocation ends.
//
// It heeds these comments on an instruction, separated by commas:
//
//   line 7            the source line to blame for a fault
//   spill             the load or store is spill code
//   takes a0 fa0      a call's arguments; without it, all the argument registers
//   gives a0          a call's result; without it, a0, a1, fa0 and fa1
//   unscrambled       the call leaves the registers alone, as hardware does
//
// Code in the section `.text.runtime` is the run-time library. It runs like any other but is not
// counted, and when it exits with status 3, its last message ("line 7: cause") is the fault.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "core/base/execution.h"

namespace spillway::sim {

/// Starts at `main`. Throws `InputError` for text that does not assemble, `UsageError` if the
/// library rejects the arguments, and `InternalError` if a function breaks the calling convention.
RunResult runRiscv(std::string_view assembly, std::span<const std::string> arguments,
                   const RunContext& context);

}  // namespace spillway::sim
