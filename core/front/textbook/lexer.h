// Cuts textbook code into tokens, a line at a time.
#pragma once

#include <string_view>
#include <vector>

#include "core/front/cursor.h"

namespace spillway::front::textbook {

struct Token {
  enum class Kind { Name, Number, Symbol, Unknown, End };

  Kind kind = Kind::End;
  std::string_view text;     // For a symbol, its standard spelling: `≤` is "<=", `←` is ":=".
  std::string_view written;  // As it stands in the input.
  SourceSpan span;

  bool isName() const { return kind == Kind::Name; }
  bool isNumber() const { return kind == Kind::Number; }
  /// Whether it is this symbol, or this word in upper or lower case.
  bool is(std::string_view wanted) const;
  /// Likewise, for any entry of a list with spaces between.
  bool isAny(std::string_view list) const;
};

/// The tokens of the next line that has any; none at the end of the text.
/// A character that means nothing is a token too, since it may be part of a title.
std::vector<Token> readLine(Cursor& cursor);

}  // namespace spillway::front::textbook
