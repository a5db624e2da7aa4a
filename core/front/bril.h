// Reads Bril, Cornell's teaching IR: the core language, with memory, floats, characters, bit casts
// and both forms of SSA. The text must be valid UTF-8. Bad input throws InputError.
#pragma once

#include <string_view>

#include "core/ir/ir.h"

namespace spillway::front {

ir::Program readBrilText(std::string_view text);
ir::Program readBrilJson(std::string_view text);

}  // namespace spillway::front
