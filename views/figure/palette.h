// The colours of the inks and of the registers, on the screen and in every export.
#pragma once

#include <cstdint>

#include "views/figure/figure.h"

namespace spillway::figure {

/// Grey is for print.
enum class Theme { Light, Dark, Grey };

/// As 0xRRGGBB.
std::uint32_t inkColour(Ink ink, Theme theme);

/// As 0xRRGGBB. Black text can be read on all of them. They repeat after 24, which does no harm,
/// as a register's name always stands with its colour.
std::uint32_t registerColour(int index, Theme theme = Theme::Light);
inline constexpr int kRegisterColours = 24;

/// Lines over a register's colour. Four greys with four textures tell 16 registers apart.
/// None slants, as that would mean a spill.
enum class Texture { Plain, Rows, Columns, Squares };
Texture registerTexture(int index, Theme theme);

}  // namespace spillway::figure
