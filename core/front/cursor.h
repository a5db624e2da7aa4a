// A place in UTF-8 text that knows its line and column, for the readers' scanners.
#pragma once

#include <string>
#include <string_view>

#include "core/base/diagnostic.h"
#include "core/base/text.h"

namespace spillway::front {

inline bool isAscii(char c) { return (c & 0x80) == 0; }
inline bool isLetter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
inline bool isLineEnd(char c) { return c == '\n' || c == '\r'; }
inline bool isBlank(char c) { return c == ' ' || c == '\t' || c == '\f' || c == '\v'; }
inline bool isSpace(char c) { return isBlank(c) || isLineEnd(c); }

/// Copy a cursor to remember a place. A line ends with LF, CR or CRLF.
class Cursor {
 public:
  explicit Cursor(std::string_view text, int file = 0) : text_(text), file_(file) {}

  bool atEnd() const { return offset_ == text_.size(); }
  std::size_t offset() const { return offset_; }
  std::string_view rest() const { return text_.substr(offset_); }

  /// A byte ahead, or 0 past the end.
  char peek(std::size_t ahead = 0) const {
    return offset_ + ahead < text_.size() ? text_[offset_ + ahead] : '\0';
  }
  /// The bytes of the next code point.
  std::string_view character() const;
  char32_t codePoint() const { return isAscii(peek()) ? peek() : decode(); }

  /// Moves on by one code point.
  void advance() {
    if (atEnd()) return;
    const bool endsLine = peek() == '\n' || (peek() == '\r' && peek(1) != '\n');
    offset_ += isAscii(peek()) ? 1 : character().size();
    line_ += endsLine ? 1 : 0;
    column_ = endsLine ? 1 : column_ + 1;
  }
  /// Moves past `prefix` if it comes next.
  bool skip(std::string_view prefix) {
    if (!prefix.empty() && (peek() != prefix[0] || !rest().starts_with(prefix))) return false;
    for (const std::size_t end = offset_ + prefix.size(); offset_ < end;) advance();
    return true;
  }
  template <class Predicate>
  void skipWhile(Predicate holds) {
    while (!atEnd() && holds(peek())) advance();
  }
  /// Moves up to the line's end, but not past it.
  void skipRestOfLine();

  SourceSpan here() const { return {line_, column_, 1, file_}; }
  /// If `start` is on an earlier line, only its first character is covered.
  SourceSpan spanFrom(const Cursor& start) const;
  std::string_view textFrom(const Cursor& start) const {
    return text_.substr(start.offset_, offset_ - start.offset_);
  }

 private:
  char32_t decode() const;

  std::string_view text_;
  int file_;
  std::size_t offset_ = 0;
  int line_ = 1;
  int column_ = 1;
};

/// From the start of `first` to the end of `last`, or just `first` if they are on different lines.
SourceSpan spanning(SourceSpan first, SourceSpan last);

/// A piece of the input as a message shows it: in quotes, cut short, and with no control character.
std::string quote(std::string_view text);

}  // namespace spillway::front
