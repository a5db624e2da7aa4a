// The colours that stand for registers, in every theme and every export.
#pragma once

#include <cstdint>

namespace spillway::figure {

/// As 0xRRGGBB. Black text can be read on all of them. They repeat after 24, which does no harm,
/// as a register's name always stands with its colour.
std::uint32_t registerColour(int index);

}  // namespace spillway::figure
