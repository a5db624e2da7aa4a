// Reads three-address code and ILOC as textbooks and course notes write them.
// docs/input.md lists the notations.
#pragma once

#include <string_view>

#include "core/ir/ir.h"

namespace spillway::front {

/// A program with the one function `main`. The text must be valid UTF-8. Throws InputError.
ir::Program readTextbook(std::string_view text, Notes& notes);

}  // namespace spillway::front
