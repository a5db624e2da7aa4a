// Cuts a line into labels, a mnemonic, operands and a comment, and reads the operands' literals.
#include "core/sim/syntax.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/c_text.h"
#include "core/base/diagnostic.h"
#include "core/base/text.h"

namespace spillway::sim {
namespace {

constexpr std::string_view kSpace = " \t\r";

/// The first `wanted` outside any string, or else the text's size. Parentheses hide a comma too.
std::size_t findUnquoted(std::string_view text, char wanted) {
  bool quoted = false;
  bool bracketed = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (!quoted && text[i] == wanted && !(bracketed && wanted == ',')) return i;
    if (!quoted && (text[i] == '(' || text[i] == ')')) bracketed = text[i] == '(';
    if (text[i] == '"') quoted = !quoted;
    if (quoted && text[i] == '\\') ++i;
  }
  return text.size();
}

/// Takes the text up to an unquoted separator, and the separator too.
std::string_view takeUntil(std::string_view& text, char separator) {
  const std::string_view piece = text.substr(0, findUnquoted(text, separator));
  text.remove_prefix(std::min(piece.size() + 1, text.size()));
  return trimmed(piece);
}

}  // namespace

Statement parseStatement(std::string_view text, int line) {
  Statement statement{.line = line};
  std::string_view code = takeUntil(text, '#');
  statement.comment = trimmed(text);
  for (; !code.empty(); code = trimmed(code)) {
    const auto end = std::ranges::find_if_not(code, isNameCharacter);
    if (end == code.end() || *end != ':') break;
    statement.labels.emplace_back(takeUntil(code, ':'));
  }
  statement.mnemonic = code.substr(0, code.find_first_of(kSpace));
  code.remove_prefix(statement.mnemonic.size());
  while (!code.empty()) statement.operands.emplace_back(takeUntil(code, ','));
  return statement;
}

void reject(int line, const std::string& message) {
  throw InputError({.line = line, .column = 1}, message);
}

std::string parseString(std::string_view literal, int line) {
  if (literal.size() < 2 || !literal.starts_with('"') || !literal.ends_with('"'))
    reject(line, fmt::format("expected a string, not '{}'", literal));
  for (std::size_t i = 1; i + 1 < literal.size(); ++i) {
    const bool isEscape = literal[i] == '\\';
    if (isEscape) ++i;
    if (isEscape ? i + 1 == literal.size() : literal[i] == '"')
      reject(line, fmt::format("expected one string, not '{}'", literal));
    if (isEscape && literal[i] == 'u')
      reject(line, "assemblers differ on the escape \\u: write the character itself");
  }
  return bytesOfLiteral(literal);
}

}  // namespace spillway::sim
