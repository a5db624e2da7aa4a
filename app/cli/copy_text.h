// Reads a parallel copy given on the command line.
#pragma once

#include <string_view>

#include "core/regalloc/shuffle.h"

namespace spillway::cli {

/// `a, b := b, a` or `(a, b) ← (b, a)`. Any word names a place. The temporary is `tmp`, or `tmp.1`
/// if the copy itself has a `tmp`. Throws `InputError`.
regalloc::ParallelCopy readParallelCopy(std::string_view text);

}  // namespace spillway::cli
