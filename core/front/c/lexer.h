// Cuts C into tokens.
#pragma once

#include <string_view>
#include <vector>

#include "core/front/cursor.h"

namespace spillway::front::c {

enum class Dialect {
  C,
  Extended,
  Helper,  // The compiler's own C, whose names may have dots so that no user's name is the same.
};

struct Token {
  enum class Kind {
    End,
    Name,  // Or a key word.
    Number,
    Character,
    String,
    Punctuator,
    Stray,  // An unknown character or an open quotation: an error, unless `#if` skips it.
  };
  Kind kind = Kind::End;
  std::string_view text;
  SourceSpan span;
  bool startsLine = false;
  bool followsSpace = false;
  bool neverExpands = false;  // A macro's name, met inside its own expansion.

  bool is(std::string_view spelling) const { return text == spelling; }
};

using Tokens = std::vector<Token>;

class Lexer {
 public:
  /// Tokens refer to the text.
  Lexer(std::string_view text, Dialect dialect, int file = 0)
      : cursor_(text, file), dialect_(dialect) {}

  /// Throws InputError for a comment that is never closed, or a token that a backslash splits.
  Token next();

 private:
  void skipSpace();
  bool skipSplice();
  Token::Kind scan();
  void scanNumber();
  bool scanQuoted(char mark);
  bool scanPunctuator();

  Cursor cursor_;
  Dialect dialect_;
  bool atLineStart_ = true;
};

}  // namespace spillway::front::c
