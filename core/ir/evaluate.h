// The meaning of the operations that only compute: Add to IntToChar.
#pragma once

#include <optional>

#include "core/ir/ir.h"

namespace spillway::ir {

/// `a op b`, or nothing if the operation faults. An operation on one value ignores `b`.
std::optional<Word> evaluate(Op op, Word a, Word b, WordSize word = {});

}  // namespace spillway::ir
