#include "views/paint/theme.h"

namespace spillway::paint {
namespace {

QFont fontNamed(const char* family, QFont::StyleHint style, double pixels) {
  QFont font(QString::fromLatin1(family));
  font.setStyleHint(style);
  font.setPixelSize(std::max(1, qRound(pixels)));
  font.setHintingPreference(QFont::PreferNoHinting);  // So that widths scale exactly.
  font.setStyleStrategy(QFont::NoSubpixelAntialias);
  return font;
}

}  // namespace

QColor colourOf(figure::Ink ink, Theme theme) {
  using enum figure::Ink;
  const auto pick = [&](QRgb light, QRgb dark) {
    return QColor(theme == Theme::Light ? light : dark);
  };
  switch (ink) {
    case Paper: return pick(0xFFFFFF, 0x1B1D22);
    case Panel: return pick(0xF1F2F5, 0x282B32);
    case Highlight: return pick(0xD9E6FF, 0x27406B);
    case Picked: return pick(0xFFE39A, 0x6B5514);
    case Faint: return pick(0xBFC3CB, 0x555A66);
    case Muted: return pick(0x5B616E, 0xA3A9B6);
    case Text: return pick(0x14161A, 0xF0F1F4);
    case OnRegister: return {0, 0, 0};
    case Accent: return pick(0x1249D6, 0x82B1FF);
    case Warn: return pick(0xC22512, 0xFF8A75);
    case Good: return pick(0x0A7350, 0x55D6A4);
    case None: break;
  }
  return Qt::transparent;
}

QFont monoFont(double pixels, bool bold) {
  QFont font = fontNamed("DejaVu Sans Mono", QFont::Monospace, pixels);
  font.setBold(bold);
  return font;
}

QFont proseFont(double pixels) { return fontNamed("DejaVu Sans", QFont::SansSerif, pixels); }

}  // namespace spillway::paint
