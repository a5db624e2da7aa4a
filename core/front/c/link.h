// Joins the files of a program, as a linker would.
#pragma once

#include <vector>

#include "core/ir/ir.h"

namespace spillway::front::c {

/// What is static keeps its name unless another file has that too. Throws InputError for what is
/// defined twice, or is used as something that it is not.
ir::Program link(std::vector<ir::Program> files);

}  // namespace spillway::front::c
