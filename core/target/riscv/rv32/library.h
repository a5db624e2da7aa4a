// RV32's run-time library. The calls of the system are a few lines of assembly; the rest is C
// (sources.h), which Spillway compiles for itself the first time that a program needs it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/target/riscv/variant.h"

namespace spillway::target::riscv {

struct CompiledLibrary {
  std::vector<ir::Global> globals;
  std::vector<std::vector<std::string>> listings;  // Of its functions, in the source's order.
};

/// Compiles C for rv32, with every function marked as a helper.
using CompileLibrary = CompiledLibrary (*)(std::string_view source);

/// The routines that the code of this program names, and those that they name in turn.
std::string rv32Routines(std::string_view code, const ir::Program& program, const Variant& variant,
                         CompileLibrary compile);

/// Whether it has this function or variable of the C library.
bool rv32Has(std::string_view name, const Variant& variant);

}  // namespace spillway::target::riscv
