// The tiles of x86-64. Most of them are parts of its addresses.
#pragma once

#include "core/target/common/tiles.h"

namespace spillway::target::x86 {

/// Displacements stay below this, so that they still fit once a frame's or a global's is added.
inline constexpr Word kLargestDisplacement = Word{1} << 24;
constexpr bool isDisplacement(Word value) {
  return value > -kLargestDisplacement && value < kLargestDisplacement;
}

/// With `twoRegisters`, an address may have both a base and an index.
std::shared_ptr<const select::Table> tilesFor(const ir::Function& function, bool twoRegisters);

}  // namespace spillway::target::x86
