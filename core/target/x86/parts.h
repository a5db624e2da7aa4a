// What x86.cpp puts together.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "core/ir/ir.h"
#include "core/machine/code.h"
#include "core/machine/target.h"
#include "core/target/common/data.h"
#include "core/target/common/runtime.h"
#include "core/target/x86/syntax.h"

namespace spillway::target::x86 {

/// Requires: the function has no phis.
machine::Function select(const ir::Function& function, ir::Convention convention,
                         std::optional<int> k, Syntax syntax, const select::Request* request);

/// The text of the run-time library, in pieces that are printed only when needed.
runtime::Library library();

Symbols symbolsFor(ir::Convention convention, Syntax syntax);

inline constexpr DataWord kQuad{".quad", 8, 16};

/// The C function `main`, which stands between the command line and the program's own, with its
/// data. Empty for a program without a `main`, and for C, whose own it is.
std::string startup(const ir::Program& program);

/// Prints allocated code as one file that the GNU assembler accepts and the C library completes.
machine::Assembly print(const ir::Program& program, std::span<const machine::Function> allocated,
                        Syntax syntax);

}  // namespace spillway::target::x86
