// The x86-64 target, under the System V calling convention and with doubles in SSE2 registers.
//
// To read it in the order in which it works: registers.h and opcodes.h describe the machine,
// trees.h finds what one instruction can do for several, select.cpp chooses instructions, print.cpp
// writes them out once they have registers, and startup.cpp and routines.cpp add what makes the
// file a whole program. All of these write AT&T's syntax, from which syntax.h makes Intel's.
#pragma once

#include "core/machine/target.h"
#include "core/target/x86/syntax.h"

namespace spillway::target {

const machine::Target& x64(x86::Syntax syntax = x86::Syntax::Att);

}  // namespace spillway::target
