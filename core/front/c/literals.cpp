// Numbers, characters and strings. A number gets the type that gcc would give it.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "core/base/c_text.h"
#include "core/front/c/type_checker.h"
#include "core/ir/values.h"

namespace spillway::front::c {
namespace {

[[noreturn]] void refuseNumber(const Token& token, std::string_view why) {
  throw InputError(token.span, fmt::format("{} {}", quote(token.text), why));
}

template <class Float>
double parseFloat(const Token& token, std::string_view text, bool isHexadecimal) {
  const auto read = [&](auto& value) {
    return std::from_chars(text.data(), text.data() + text.size(), value,
                           isHexadecimal ? std::chars_format::hex : std::chars_format::general);
  };
  Float value = 0;
  const auto [end, error] = read(value);
  const std::string_view suffix = text.substr(end - text.data());
  if (suffix == "l")
    refuseNumber(token,
                 "is a long double, which is not supported; leave out the suffix to get a double");
  if (error == std::errc::invalid_argument || !suffix.empty())
    refuseNumber(token, "is not a number");
  if (error == std::errc()) return value;
  // As in gcc, it becomes infinite or 0.
  long double wider = 0;
  if (read(wider).ec != std::errc()) refuseNumber(token, "is out of a double's range");
  return static_cast<Float>(wider);
}

/// The first type that can hold the value. A decimal is unsigned by its suffix, or past INT64_MAX.
Type typeOfInteger(std::uint64_t value, bool isDecimal, std::string_view suffix,
                   ir::WordSize word) {
  const bool isUnsigned = suffix.find('u') != std::string_view::npos;
  using enum Type::Kind;
  const std::array kinds = {Int, Unsigned, Long, UnsignedLong, LongLong};
  for (const Type::Kind kind : std::span(kinds).subspan(2 * std::ranges::count(suffix, 'l'))) {
    const Type type{kind};
    const ir::WordSize bits{8 * static_cast<int>(*constantSizeOf(type, word))};
    if (hasSign(type) ? !isUnsigned && value <= bits.withoutSign(bits.max())
                      : (isUnsigned || !isDecimal) && value <= bits.withoutSign(-1))
      return type;
  }
  return {UnsignedLongLong};
}

/// `text` follows a backslash.
void checkEscape(std::string_view text, SourceSpan span) {
  const std::size_t hexDigits =
      std::min(text.find_first_not_of("0123456789abcdefABCDEF", 1), text.size()) - 1;
  const bool known = text[0] == 'x' ? hexDigits == 1 || hexDigits == 2
                                    : std::string_view("abefnrtv01234567\\'\"?").find(text[0]) !=
                                          std::string::npos;
  if (!known)
    throw InputError(
        span, fmt::format("the escape {} is not supported",
                          quote("\\" + std::string(text[0] == 'x' ? text.substr(0, hexDigits + 1)
                                                                  : Cursor(text).character()))));
}

}  // namespace

const Expr* TypeChecker::number(const Token& token) {
  const std::string lower = lowerCase(token.text);
  const int base = lower.starts_with("0x")   ? 16
                   : lower.starts_with("0b") ? 2
                   : lower.starts_with('0')  ? 8
                                             : 10;
  const std::string_view text = std::string_view(lower).substr(base == 16 || base == 2 ? 2 : 0);
  if (base != 2 && text.find_first_of(base == 16 ? ".p" : ".e") != std::string_view::npos) {
    if (!text.ends_with('f'))
      return literal(kDouble, ir::bitsOf(parseFloat<double>(token, text, base == 16)), token.span);
    return literal(
        kFloat, ir::bitsOf(parseFloat<float>(token, text.substr(0, text.size() - 1), base == 16)),
        token.span);
  }

  std::uint64_t value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value, base);
  const std::string_view suffix = text.substr(end - text.data());
  constexpr auto kSuffixes =
      std::to_array<std::string_view>({"", "u", "l", "ll", "ul", "ull", "lu", "llu"});
  if (error == std::errc::result_out_of_range) refuseNumber(token, "does not fit 64 bits");
  if (error != std::errc() || std::ranges::count(kSuffixes, suffix) == 0 ||
      token.text.find("lL") != std::string::npos || token.text.find("Ll") != std::string::npos)
    refuseNumber(token, "is not a number");

  const ir::WordSize word = unit_.word;
  const Type type = typeOfInteger(value, base == 10, suffix, word);
  return literal(type, (isWide(type, word) ? ir::kWord64 : word).wrap(value), token.span);
}

const Expr* TypeChecker::character(const Token& token) {
  const std::string bytes = bytesOf(token);
  if (bytes.size() != 1)
    throw InputError(token.span,
                     "a character constant must be one byte; a string needs double quotes");
  return literal(kInt, static_cast<std::int8_t>(bytes[0]), token.span);
}

std::string TypeChecker::bytesOf(const Token& token) {
  std::string joined;  // Without any backslash that only continues a line.
  for (Cursor cursor(token.text); !cursor.atEnd(); cursor.advance()) {
    while (cursor.skip("\\\r\n") || cursor.skip("\\\n") || cursor.skip("\\\r")) continue;
    if (cursor.skip("\\")) {
      checkEscape(cursor.rest(), token.span);
      joined += '\\';
    }
    joined += cursor.character();
  }
  return bytesOfLiteral(joined);
}

const Expr* TypeChecker::string(const std::string& bytes, SourceSpan span) {
  return make(Expr::Kind::String, arrayOf(kChar, std::ssize(bytes) + 1), span, {}, bytes);
}

}  // namespace spillway::front::c
