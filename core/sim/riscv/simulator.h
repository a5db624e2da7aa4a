// Runs RISC-V assembly from its text.
//
// It shares no table with the compiler, so a mistake in one shows up against the other. It is also
// stricter than hardware: it scrambles the caller-saved registers at every call and return, checks
// that the callee-saved ones come back unchanged, and knows where each heap allocation ends.
// core/sim/assembler.h lists the comments that it heeds.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "core/sim/machine.h"
#include "core/sim/riscv/isa.h"

namespace spillway::sim {

/// A machine about to take the program's first step. Throws `InputError` for text that does not
/// assemble, and what `Machine::runTo` throws.
std::unique_ptr<Machine> startRiscv(std::string_view assembly,
                                    std::span<const std::string> arguments,
                                    const RunContext& context,
                                    riscv::Model model = riscv::Model::Rv64);

RunResult runRiscv(std::string_view assembly, std::span<const std::string> arguments,
                   const RunContext& context, riscv::Model model = riscv::Model::Rv64);

}  // namespace spillway::sim
