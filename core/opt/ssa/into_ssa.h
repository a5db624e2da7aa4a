// Entering SSA form.
#pragma once

#include <span>
#include <string>

#include "core/base/trace.h"
#include "core/opt/ssa/events.h"

namespace spillway::opt {

/// Puts a function's blocks in the shape that `Ssa` asks for.
void shapeBlocks(ir::Function& function);

/// Does that, and adds the copies from and to its fixed variables. Its variables are still assigned
/// as they were.
Ssa prepareForSsa(ir::Function function, std::span<const std::string> machineRegisters);

/// Places phis, and gives each assignment a name of its own. Throws InputError if the result would
/// be too large.
void buildSsa(Ssa& prepared, Trace<SsaEvent> trace = {});

}  // namespace spillway::opt
