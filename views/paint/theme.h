// The colours of the inks, and the font of every picture.
#pragma once

#include <QColor>
#include <QFont>

#include "views/figure/palette.h"

namespace spillway::paint {

using figure::Theme;

QColor colourOf(figure::Ink ink, Theme theme);

/// DejaVu Sans Mono, in which 1, l, 0 and O all differ. Scenes rely on its width.
QFont monoFont(double pixels, bool bold = false);
QFont proseFont(double pixels);

}  // namespace spillway::paint
