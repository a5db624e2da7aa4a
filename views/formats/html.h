// One HTML file that replays the frames with the window's keys, and needs no network.
#pragma once

#include <string>

#include "views/formats/pages.h"

namespace spillway::formats {

/// The views "code" and "state" stand at the sides, and the others take turns in the middle.
/// Throws `UsageError` past the limit on size.
std::string toHtml(const Frames& frames, const Style& style, const Progress& progress);

}  // namespace spillway::formats
