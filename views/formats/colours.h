// Colours by name, for formats that people read or restyle.
#pragma once

#include <string>
#include <vector>

#include "views/figure/drawing.h"

namespace spillway::formats {

/// Such as "Muted", or "Register3" for the third register's colour.
std::string nameOf(figure::Fill fill);
/// As 0xRRGGBB.
std::uint32_t rgbOf(figure::Fill fill, figure::Theme theme);
/// As "RRGGBB".
std::string hexOf(figure::Fill fill, figure::Theme theme);
/// Every ink, and the colours of so many registers.
std::vector<figure::Fill> allFills(int registers);

}  // namespace spillway::formats
