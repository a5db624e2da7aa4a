// Splits a text into its lines.
#pragma once

#include <algorithm>
#include <string_view>

namespace spillway {

/// Takes the first line off the text, whether LF, CRLF or CR ends it.
inline std::string_view takeLine(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
  text.remove_prefix(line.size());
  text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, text.size()));
  return line;
}

}  // namespace spillway
