// From a line of assembly back to the instruction of the IR that it serves.
#pragma once

#include "views/scenes/machine/program.h"

namespace spillway::scenes::running {

/// In the function's `lowered`. None for a line that the IR did not ask for, such as a prologue's.
const ir::Instruction* originInIr(const Program& program, const Program::Line& line);

}  // namespace spillway::scenes::running
