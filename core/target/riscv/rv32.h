// The 32-bit RISC-V target: RV32IM with Zdinx, under the ILP32 calling convention.
//
// It is rv64's selector, frame and printer with another `Variant`. What is its own is in rv32/: the
// run-time library, since there is no C library to lean on, and the dialect of RARS and Ripes.
#pragma once

#include <memory>

#include "core/machine/target.h"
#include "core/target/riscv/rv32/library.h"
#include "core/target/riscv/variant.h"

namespace spillway::target {

/// The library is written in C, and a target cannot read C: the pipeline lends it `compile`.
std::unique_ptr<machine::Target> makeRv32(riscv::Variant variant, riscv::CompileLibrary compile);

}  // namespace spillway::target
