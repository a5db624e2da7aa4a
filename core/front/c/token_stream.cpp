#include "core/front/c/token_stream.h"

#include <fmt/format.h>

#include <unordered_map>
#include <unordered_set>

#include "core/front/refusals.h"

namespace spillway::front::c {
namespace {

const std::unordered_set<std::string_view> kKeywords = {
    "_Alignof", "_Bool",   "_Generic", "_Noreturn", "_Static_assert",
    "auto",     "break",   "case",     "char",      "const",
    "continue", "default", "do",       "double",    "else",
    "enum",     "extern",  "float",    "for",       "goto",
    "if",       "inline",  "int",      "long",      "register",
    "restrict", "return",  "short",    "signed",    "sizeof",
    "static",   "struct",  "switch",   "typedef",   "union",
    "unsigned", "void",    "volatile", "while"};

}  // namespace

bool isKeyword(std::string_view word) { return kKeywords.contains(word); }

int precedenceOf(const Token& token) {
  static const std::unordered_map<std::string_view, int> table = {
      {"||", 1}, {"&&", 2}, {"|", 3},  {"^", 4},  {"&", 5},  {"==", 6}, {"!=", 6},
      {"<", 7},  {"<=", 7}, {">", 7},  {">=", 7}, {"<<", 8}, {">>", 8}, {"+", 9},
      {"-", 9},  {"+?", 9}, {"-?", 9}, {"*", 10}, {"/", 10}, {"%", 10}, {"*?", 10}};
  const auto found = table.find(token.text);
  return found == table.end() ? 0 : found->second;
}

const Token& TokenStream::expect(std::string_view text) {
  if (at(text)) return take();
  // What is missing from the end of a line is best shown there, not on the next.
  if (position_ > 0 && (tokens_[position_ - 1].span.line < peek().span.line ||
                        tokens_[position_ - 1].span.file != peek().span.file)) {
    const Token& last = tokens_[position_ - 1];
    throw InputError(last.span, fmt::format("expected {} after {}", quote(text), quote(last.text)));
  }
  refuse(quote(text));
}

const Token& TokenStream::expectName() {
  if (peek().kind != Token::Kind::Name || isKeyword(peek().text)) refuse("a name");
  return take();
}

void TokenStream::skipBraces() {
  const Token& opening = expect("{");
  for (int open = 1; open > 0; take()) {
    if (atEnd()) throw InputError(opening.span, "this '{' is never closed");
    open += at("{") ? 1 : at("}") ? -1 : 0;
  }
}

SourceSpan TokenStream::spanFrom(std::size_t start) const {
  SourceSpan span = tokens_[start].span;
  const auto begin = tokens_.begin() + static_cast<std::ptrdiff_t>(start);
  const auto end =
      std::partition_point(begin, tokens_.begin() + static_cast<std::ptrdiff_t>(position_),
                           [&](const Token& token) { return token.span.line <= span.line; });
  if (end != begin) span.length = std::max(span.length, spanning(span, end[-1].span).length);
  return span;
}

void TokenStream::refuse(std::string_view what) const {
  throw InputError(peek().span,
                   fmt::format("expected {}, not {}", what,
                               atEnd() ? (tokens_.back().text.empty() ? "the end of the file"
                                                                      : "the end of the line")
                                       : quote(peek().text)));
}

TokenStream::Level::Level(TokenStream& stream) : stream_(stream) {
  checkNesting(++stream.depth_, stream.peek().span);
}

}  // namespace spillway::front::c
