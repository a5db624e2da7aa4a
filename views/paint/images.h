// A Figure as an image file, with its step's sentence beneath it.
#pragma once

#include <QByteArray>
#include <string>

#include "views/figure/figure.h"
#include "views/paint/theme.h"

namespace spillway::paint {

struct Page {
  figure::Box bounds;  // Of the figure, or of all the figures of a series.
  int captionLines = 0;
  Theme theme = Theme::Light;

  /// Makes the page large enough for this figure and its caption too.
  void include(const figure::Figure& figure, const std::string& caption);
};

QByteArray toSvg(const figure::Figure& figure, const std::string& caption, const Page& page);
/// `scale` is lowered if the image would be more than 8,000 pixels on a side.
QByteArray toPng(const figure::Figure& figure, const std::string& caption, const Page& page,
                 double scale);

}  // namespace spillway::paint
