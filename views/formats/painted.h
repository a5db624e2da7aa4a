// Pages as PNG, PDF and GIF. views/paint makes these, with Qt; a build without Qt refuses them.
#pragma once

#include <memory>

#include "views/formats/pages.h"

namespace spillway::paint {

/// Lets a command paint, with no display, for as long as the result lives. The window needs none.
std::shared_ptr<void> startFonts();

/// The style's scale, or else 2, or less for a page that would be over 8,000 pixels on a side.
/// If a page would pass the limits, a scale up to `kFittedScale` is lowered, and any other is a
/// `UsageError`.
double pngScaleOf(const formats::Pages& pages);
std::string toPng(const formats::Page& page, figure::Theme theme, double scale);

std::string toPdf(const formats::Pages& pages, const formats::Progress& progress);

std::string toSlides(const formats::Frames& frames, const formats::Style& style,
                     const formats::Progress& progress);

/// Each step moves into the next as it does in the window.
std::string toGif(const formats::Pages& pages, const formats::Progress& progress);

}  // namespace spillway::paint
