// Runs code for the textbook machine from its text, whose format core/target/textbook/textbook.h
// describes.
//
// It shares no table with the compiler, so a mistake in one shows up against the other. Each call
// gets registers and slots of its own, which start scrambled; the registers that the caller
// declares caller-saved are scrambled again when the call returns.
#pragma once

#include <span>
#include <string_view>

#include "core/sim/machine.h"

namespace spillway::sim {

/// Starts at `main`, with one argument for each of its inputs. Throws `InputError` for text that
/// is not in the format, and `UsageError` for the wrong number of arguments.
std::unique_ptr<Machine> startTextbook(std::string_view assembly, std::span<const Word> arguments,
                                       const RunContext& context);

RunResult runTextbook(std::string_view assembly, std::span<const Word> arguments,
                      const RunContext& context);

}  // namespace spillway::sim
