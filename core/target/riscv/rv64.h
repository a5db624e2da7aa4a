// The 64-bit RISC-V target: RV64IMFD under the LP64D calling convention.
//
// To read it in the order in which it works: registers.h and opcodes.h describe the machine,
// select.cpp and convention.cpp choose instructions, frame.cpp and print.cpp write them out once
// they have registers, and startup.cpp and routines.cpp add what makes the file a whole program.
#pragma once

#include "core/machine/target.h"

namespace spillway::target {

const machine::Target& rv64();

}  // namespace spillway::target
