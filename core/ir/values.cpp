// Floats are printed as Bril prints them, with printf's rounding.
#include "core/ir/values.h"

#include <fmt/format.h>

#include <boost/locale/utf.hpp>
#include <charconv>
#include <cmath>
#include <iterator>

#include "core/base/text.h"

namespace spillway::ir {
namespace {

using Utf8 = boost::locale::utf::utf_traits<char>;

std::string formatFloat(double value) {
  if (std::isnan(value)) return "NaN";
  if (std::isinf(value)) return value < 0 ? "-Infinity" : "Infinity";
  const double size = std::abs(value);
  const bool extreme = size >= 1e10 || (size > 0 && size <= 1e-10);
  return extreme ? fmt::format("{:.17e}", value) : fmt::format("{:.17f}", value);
}

std::string formatChar(Word codePoint) {
  std::string text;
  Utf8::encode(static_cast<char32_t>(codePoint), std::back_inserter(text));
  return text;
}

std::optional<Word> parseFloat(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  if (std::isnan(value)) return std::nullopt;
  return bitsOf(value);
}

std::optional<Word> parseChar(std::string_view text) {
  auto next = text.begin();
  const Word codePoint = Utf8::decode(next, text.end());
  if (next != text.end() || !isScalarValue(codePoint)) return std::nullopt;
  return codePoint;
}

}  // namespace

bool isScalarValue(Word word) {
  return word >= 0 && word <= 0x10FFFF && (word < 0xD800 || word > 0xDFFF);
}

std::string_view nameOf(Type type) {
  switch (type) {
    case Type::Int: return "int";
    case Type::Bool: return "bool";
    case Type::Char: return "char";
    case Type::Float: return "float";
    case Type::Pointer: return "ptr";
    case Type::Single: return "f32";
    case Type::Wide: return "i64";
  }
  throw InternalError("a type has no name");
}

std::string formatValue(Word word, Type type) {
  switch (type) {
    case Type::Bool: return word != 0 ? "true" : "false";
    case Type::Char: return formatChar(word);
    case Type::Float: return formatFloat(floatOf(word));
    case Type::Single: return fmt::format("{:#}f", static_cast<float>(floatOf(word)));
    default: return fmt::format("{}", word);
  }
}

std::optional<Word> parseValue(std::string_view text, Type type) {
  if (type == Type::Int) return parseInteger(text);
  if (type == Type::Char) return parseChar(text);
  if (type == Type::Float) return parseFloat(text);
  if (type == Type::Bool && (text == "true" || text == "false")) return text == "true" ? 1 : 0;
  return std::nullopt;
}

}  // namespace spillway::ir
