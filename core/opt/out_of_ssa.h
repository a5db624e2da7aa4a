// Leaving SSA form.
#pragma once

#include "core/ir/ir.h"

namespace spillway::opt {

/// Replaces the phis of each block by one parallel copy on each edge into it.
/// A function with no phi is left as it is.
void lowerPhis(ir::Function& function);

}  // namespace spillway::opt
