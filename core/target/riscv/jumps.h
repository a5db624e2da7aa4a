// Takes jumps off the paths of a function that has been printed.
#pragma once

#include "core/target/common/lines.h"

namespace spillway::target::riscv {

/// No path becomes longer. A line that is copied stays a part of the instruction that it came from.
void removeJumps(Lines& lines, int function);

}  // namespace spillway::target::riscv
