// Columns count code points, so a cursor never stops inside one.
#include "core/front/cursor.h"

#include <fmt/format.h>

namespace spillway::front {

std::string_view Cursor::character() const { return firstCodePoints(text_.substr(offset_), 1); }

char32_t Cursor::decode() const {
  std::string_view rest = text_.substr(offset_);
  return rest.empty() ? 0 : takeCodePoint(rest);
}

void Cursor::skipRestOfLine() {
  skipWhile([](char c) { return !isLineEnd(c); });
}

SourceSpan Cursor::spanFrom(const Cursor& start) const {
  return {start.line_, start.column_,
          line_ == start.line_ ? std::max(column_ - start.column_, 1) : 1, file_};
}

SourceSpan spanning(SourceSpan first, SourceSpan last) {
  if (first.line == last.line && first.file == last.file)
    first.length = last.column + last.length - first.column;
  return first;
}

std::string quote(std::string_view text) {
  constexpr int kLongest = 40;
  std::string shown;
  Cursor cursor(text);
  for (int count = 0; count < kLongest && !cursor.atEnd(); ++count, cursor.advance()) {
    const auto byte = static_cast<unsigned char>(cursor.peek());
    if (byte < ' ' || byte == 0x7F)
      shown += fmt::format("\\x{:02x}", byte);
    else
      shown += cursor.character();
  }
  return fmt::format("'{}{}'", shown, cursor.atEnd() ? "" : "...");
}

}  // namespace spillway::front
