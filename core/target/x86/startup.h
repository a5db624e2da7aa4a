// The C function `main`, which stands between the command line and the program's own `main`.
#pragma once

#include <string>

#include "core/target/common/data.h"

namespace spillway::target::x86 {

inline constexpr DataWord kQuad{".quad", 8};

/// Its code and data. Empty for a program without a `main`, which can still be linked with C.
std::string startup(const ir::Program& program);

}  // namespace spillway::target::x86
