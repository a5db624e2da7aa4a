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
  return ink == figure::Ink::None ? Qt::transparent : QColor(figure::inkColour(ink, theme));
}

QFont monoFont(double pixels, bool bold) {
  QFont font = fontNamed("DejaVu Sans Mono", QFont::Monospace, pixels);
  font.setBold(bold);
  return font;
}

QFont proseFont(double pixels) { return fontNamed("DejaVu Sans", QFont::SansSerif, pixels); }

}  // namespace spillway::paint
