// Checks the invariants that ir.h states, so that a pass that breaks one is caught at once.
#pragma once

#include "core/ir/ir.h"

namespace spillway::ir {

/// Throws InternalError, naming the broken invariant and printing the function.
void verify(const Function& function);

}  // namespace spillway::ir
