#include "views/figure/palette.h"

#include <array>

namespace spillway::figure {

std::uint32_t registerColour(int index) {
  // Okabe and Ito's colour-blind-safe set, with its dark blue lifted and grey for black, and then
  // two paler tints of it.
  constexpr std::array<std::uint32_t, 8> kBase = {0xE69F00, 0x56B4E9, 0x009E73, 0xF0E442,
                                                  0xCC79A7, 0xD55E00, 0x3F8AD1, 0xA8A8A8};
  constexpr std::array<std::uint32_t, 3> kPercentWhite = {12, 62, 38};
  const std::uint32_t white = kPercentWhite[index / kBase.size() % kPercentWhite.size()];
  std::uint32_t colour = 0;
  for (const int shift : {16, 8, 0}) {
    const std::uint32_t channel = kBase[index % kBase.size()] >> shift & 0xFF;
    colour |= (channel + (0xFF - channel) * white / 100) << shift;
  }
  return colour;
}

}  // namespace spillway::figure
