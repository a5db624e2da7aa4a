// Runs gcc's code for a Bril program, and Spillway's, by the same rules.
#pragma once

#include <array>
#include <string>

#include "core/ir/ir.h"

namespace spillway::test {

/// gcc -O2's RV64 assembly for the program's plain C, as a whole file for the simulator. The
/// start-up and the printing are Spillway's run-time library, which the simulator does not count.
std::string rv64ByGcc(const ir::Program& program);

/// The CPU seconds that this x86-64 machine takes for one call of the program's `main`, as compiled
/// by Spillway at -O1 and at -O2, and by gcc -O2.
///
/// All three are in one process, which calls each in turn for 2 ms or more at a time, and keeps the
/// best of five such turns. So the start of the process is not timed. Nor is printing: it only adds
/// to a checksum, and this throws unless the three checksums agree.
std::array<double, 3> nativeSeconds(const ir::Program& program);

}  // namespace spillway::test
