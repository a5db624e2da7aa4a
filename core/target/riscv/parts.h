// What rv64.cpp and rv32.cpp put together.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>

#include "core/ir/ir.h"
#include "core/machine/code.h"
#include "core/machine/target.h"
#include "core/target/common/data.h"
#include "core/target/common/lines.h"
#include "core/target/common/runtime.h"
#include "core/target/riscv/variant.h"

namespace spillway::target::riscv {

// Instruction selection for RISC-V.

/// Requires: the function has no phis. Throws `InputError` for a double that the variant or K has
/// no room for.
machine::Function select(const ir::Function& function, ir::Convention convention,
                         const Variant& variant, std::optional<int> k,
                         const select::Request* request);

/// RARS and Ripes link nothing, and would take a function `add` for an instruction.
inline Symbols symbolsFor(ir::Convention convention, const Variant& variant) {
  return {convention == ir::Convention::C && !variant.forRars};
}

/// The text of the run-time library, in pieces that are printed only when needed.
runtime::Library library();

/// The C function `main`, which stands between the command line and the program's own `main`.
DataWord dataWordOf(const Variant& variant);

/// Its code and data. Empty for a program without a `main`, and for C, whose own it is. For
/// RARS there is no command line, and this is only the data.
std::string startup(const ir::Program& program, const Variant& variant);

/// Appends code that gives a register one word of a parameter, from this byte of its value on.
using LoadArgument = std::function<void(machine::Reg reg, int parameter, int byte)>;

/// Calls the program's `main` as any caller would, reports the results of textbook code, and leaves
/// the exit status in a0.
void callProgram(Lines& code, const ir::Program& program, const Variant& variant,
                 const LoadArgument& load);

// Prints allocated code as one file that the GNU assembler accepts.

/// `libraryFor` gives what must follow the program's text to make it whole.
machine::Assembly print(const ir::Program& program, std::span<const machine::Function> allocated,
                        const Variant& variant, const std::string& heading,
                        const std::function<std::string(std::string_view text)>& libraryFor);

}  // namespace spillway::target::riscv
