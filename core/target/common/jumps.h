// Takes jumps off the paths of a function that has been printed.
#pragma once

#include "core/target/common/transfer.h"

namespace spillway::target {

/// No path becomes longer, but for one jump into a loop that then saves one on each trip. A line
/// that is copied stays a part of the instruction that it came from. `function` is the function's
/// index in its file, which keeps new labels distinct.
void removeJumps(Lines& lines, int function, const TransferSyntax& syntax);

}  // namespace spillway::target
