// Sentences broken into lines, without a font system.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace spillway::formats {

/// In DejaVu Sans. For ASCII it is right to a hundredth of an em a character; else it errs wide.
double proseWidth(std::string_view text, double size);

/// Breaks at line breaks, between words, and inside a word that is wider than a line.
std::vector<std::string> wrapped(std::string_view text, double size, double width);

}  // namespace spillway::formats
