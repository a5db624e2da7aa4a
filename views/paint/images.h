// Pages as PNG, PDF and GIF. They need a QGuiApplication, for its fonts, but not its thread.
#pragma once

#include <QByteArray>
#include <QImage>

#include "views/formats/pages.h"

namespace spillway::paint {

/// The page in the middle of an image of this size.
QImage toImage(const formats::Page& page, figure::Theme theme, double scale, QSize size);
QSize pixelsOf(figure::Size size, double scale);

/// The style's scale, or else 2, or less for a page that would be over 8,000 pixels on a side.
/// If a page would pass the limits, a scale up to `kFittedScale` is lowered, and any other is a
/// `UsageError`.
double pngScaleOf(const formats::Pages& pages);
QByteArray toPng(const formats::Page& page, figure::Theme theme, double scale);

QByteArray toPdf(const formats::Pages& pages, const formats::Progress& progress);

/// Throws `UsageError` past the limits.
QSize gifSizeOf(const formats::Pages& pages);
/// Each step moves into the next as it does in the window.
QByteArray toGif(const formats::Pages& pages, const formats::Progress& progress);

}  // namespace spillway::paint
