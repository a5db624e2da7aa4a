// A lecturer's table of tiles: one to a line, with its cost, its instruction and perhaps a guard.
//
//   r + r * c    1   madd d, r1, r2, c    if c is 2, 4 or 8
//   a: r + c     0   c(r)                 if c fits 12 bits
//   M[a]         2   load d, a
#pragma once

#include "core/select/tiles.h"

namespace spillway::select {

/// Throws `InputError`.
Table readTiles(std::string_view text);

/// For those who bring none.
std::string_view usualTiles();

/// How tightly an infix operator binds, from 1. It is 0 for any other.
int strengthOf(ir::Op op);
inline constexpr int kStrongest = 9;

}  // namespace spillway::select
