// Runs x86-64 assembly from its text.
//
// It shares no table with the compiler, so a mistake in one shows up against the other. It is also
// stricter than hardware: it scrambles the caller-saved registers and the flags at every call and
// return, checks that the callee-saved ones come back unchanged and that the stack is aligned, and
// knows where each heap allocation ends. core/sim/assembler.h lists the comments that it heeds.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "core/sim/machine.h"

namespace spillway::sim {

/// A machine about to take the program's first step. Throws `InputError` for text that does not
/// assemble, and what `Machine::runTo` throws.
std::unique_ptr<Machine> startX86(std::string_view assembly, std::span<const std::string> arguments,
                                  const RunContext& context);

}  // namespace spillway::sim
