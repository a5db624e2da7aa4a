#include "views/figure/palette.h"

#include <array>

namespace spillway::figure {
namespace {

// Far enough apart to survive a printer, in an order that keeps the first few furthest apart.
constexpr std::array<std::uint32_t, 4> kGreys = {0xE2E2E2, 0xA2A2A2, 0xC2C2C2, 0x828282};

}  // namespace

std::uint32_t inkColour(Ink ink, Theme theme) {
  using enum Ink;
  const auto pick = [&](std::uint32_t light, std::uint32_t dark, std::uint32_t grey) {
    return theme == Theme::Light ? light : theme == Theme::Dark ? dark : grey * 0x010101;
  };
  switch (ink) {
    case None:
    case Paper: return pick(0xFFFFFF, 0x1B1D22, 0xFF);
    case Panel: return pick(0xF1F2F5, 0x282B32, 0xF4);
    case Highlight: return pick(0xD9E6FF, 0x27406B, 0xDA);
    case Picked: return pick(0xFFE39A, 0x6B5514, 0xCC);
    case Faint: return pick(0xBFC3CB, 0x555A66, 0xB4);
    case Muted: return pick(0x5B616E, 0xA3A9B6, 0x5C);
    case Text: return pick(0x14161A, 0xF0F1F4, 0x00);
    case OnRegister: return 0;
    case Accent: return pick(0x1249D6, 0x82B1FF, 0x00);
    case Warn: return pick(0xC22512, 0xFF8A75, 0x20);
    case Good: return pick(0x0A7350, 0x55D6A4, 0x3C);
  }
  return 0;
}

Texture registerTexture(int index, Theme theme) {
  return theme == Theme::Grey ? static_cast<Texture>(index / kGreys.size() % 4) : Texture::Plain;
}

std::uint32_t registerColour(int index, Theme theme) {
  if (theme == Theme::Grey) return kGreys[index % kGreys.size()];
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
