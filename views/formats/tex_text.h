// Any text as TeX that prints it, in ASCII, with only the fonts of a minimal installation.
#pragma once

#include <string>
#include <string_view>

namespace spillway::formats {

/// Typewriter text keeps its spaces, and its quotes stay upright.
enum class TexFont { Prose, Typewriter };

/// The result uses the macros below, and is best set within `\swliteral`.
std::string escapeTex(std::string_view text, TexFont font);

/// Their definitions, which may stand in the preamble or the body, and more than once.
std::string_view texTextMacros();

}  // namespace spillway::formats
