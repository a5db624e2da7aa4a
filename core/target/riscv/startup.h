// The C function `main`, which stands between the command line and the program's own `main`.
#pragma once

#include <functional>
#include <string>

#include "core/target/common/data.h"
#include "core/target/common/lines.h"
#include "core/target/riscv/variant.h"

namespace spillway::target::riscv {

DataWord dataWordOf(const Variant& variant);

/// Its code and data. Empty for a program without a `main`, which can still be linked with C. For
/// RARS there is no command line, and this is only the data.
std::string startup(const ir::Program& program, const Variant& variant);

/// Appends code that gives a register one word of a parameter, from this byte of its value on.
using LoadArgument = std::function<void(machine::Reg reg, int parameter, int byte)>;

/// Calls the program's `main` as any caller would, reports the results of textbook code, and leaves
/// the exit status in a0.
void callProgram(Lines& code, const ir::Program& program, const Variant& variant,
                 const LoadArgument& load);

}  // namespace spillway::target::riscv
