// The tokens of a DOT file, found before cgraph parses it: cgraph knows no columns and no limits.
#pragma once

#include <string_view>
#include <vector>

#include "core/base/diagnostic.h"

namespace spillway::graphviz {

struct DotToken {
  std::string_view text;
  SourceSpan span;
  bool isId = false;  // A word, a number or a string.

  /// Without the quotes of a string.
  std::string_view contents() const;
};

/// Throws InputError for an unfinished string or comment, a stray character, and whatever would
/// take cgraph past a limit.
std::vector<DotToken> scanDot(std::string_view text);

}  // namespace spillway::graphviz
