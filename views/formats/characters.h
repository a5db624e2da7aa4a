// Users' text, a character at a time.
#pragma once

#include <string>
#include <string_view>

namespace spillway::formats {

/// U+FFFD stands for a control character, for one that XML cannot hold, and for broken UTF-8.
/// A line break or a tab becomes a space.
std::u32string printableCharacters(std::string_view utf8);

/// The printable characters, as UTF-8.
std::string onOneLine(std::string_view utf8);

/// The printable characters, fit for an element or an attribute of XML or HTML.
std::string escapeXml(std::string_view utf8);

/// To so many decimal places at most, with no zeros at the end.
std::string decimal(double value, int places = 2);

}  // namespace spillway::formats
