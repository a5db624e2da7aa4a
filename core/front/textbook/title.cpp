// Tells a title from a mistyped instruction. Skipping an instruction would change the exercise,
// while refusing a title only costs its author a `#`, so every doubt counts as code.
#include "core/base/text.h"
#include "core/front/textbook/grammar.h"

namespace spillway::front::textbook {
namespace {

/// A name that could be a word of a sentence, unlike `x` or `t1`.
bool isWord(const Token& token) {
  const auto isCodeLike = [](char c) { return isDigit(c) || c == '_' || c == '$' || c == '@'; };
  return token.isName() && token.text.size() >= 2 && std::ranges::none_of(token.text, isCodeLike);
}

/// Whether it assigns or jumps. The `=` of "Graph 11.1 (K = 4)" or "Problem 2, K = 3" does not.
bool hasCodeSymbol(std::span<const Token> line) {
  for (std::size_t i = 0; i < line.size(); ++i) {
    const bool statesK = i >= 3 && line[i - 1].is("k") && !line[i - 2].isAny(": ; if") &&
                         i + 1 < line.size() && line[i + 1].isNumber();
    if (line[i].isAny(":= <- => goto") || (line[i].isAny("= ==") && !statesK)) return true;
  }
  return line.back().is(";");
}

std::span<const Token> afterLabels(std::span<const Token> line) {
  while (!line.empty()) {
    const bool isLabel = line.size() >= 2 && line[1].is(":");
    if (!isLabel && !line[0].isNumber() && !line[0].isAny("( ) . :")) break;
    line = line.subspan(1);
  }
  return line;
}

/// Whether it begins like `live-in:`, `caller saved:` or `registers:`.
bool isDeclaration(std::span<const Token> line) {
  if (line.size() >= 2 && beginsDeclaration(line[0]) && line[1].is(":")) return true;
  return line.size() >= 3 && line[0].isAny("live caller callee") &&
         (line[1].isAny("in out save saved") || line[2].isAny("in out save saved"));
}

}  // namespace

bool looksLikeProse(std::span<const Token> line) {
  if (hasCodeSymbol(line) || isDeclaration(line)) return false;
  const auto words = std::ranges::count_if(line, isWord);
  const std::span<const Token> text = afterLabels(line);
  if (text.empty()) return words > 0;  // "Exercise: 3"

  const Token& first = text[0];
  const Token second = text.size() > 1 ? text[1] : Token();
  const bool isCapitalised = lowerCase(first.text) != first.text;
  if (isKeyword(first)) return isCapitalised && isWord(second) && words >= 3;  // "Add two numbers"
  if (first.isName() && second.isAny("+ * % < > <= >= [")) return false;
  if (isWord(first) && (isCapitalised || text.size() == 1 || second.isNumber())) return true;
  return words >= 2;
}

}  // namespace spillway::front::textbook
