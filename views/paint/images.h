// Pages as images. They need a QGuiApplication, for its fonts, but not its thread.
#pragma once

#include <QImage>

#include "views/formats/painted.h"
#include "views/formats/slides.h"

namespace spillway::paint {

/// The page in the middle of an image of this size.
QImage toImage(const formats::Page& page, figure::Theme theme, double scale, QSize size);
QImage toImage(const formats::Slide& slide, figure::Theme theme, double scale);
QSize pixelsOf(figure::Size size, double scale);

/// Throws `UsageError` past the limits.
QSize gifSizeOf(const formats::Pages& pages);
}  // namespace spillway::paint
