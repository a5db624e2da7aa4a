#include "views/widgets/highlighter.h"

#include <QRegularExpression>

namespace spillway::widgets {
namespace {

/// Its groups are a comment, a string, a key word, a label and a number.
QRegularExpression rulesWith(const char* comment, const char* words, const char* label) {
  return QRegularExpression(
      QString(
          R"((%1|//.*|/\*.*?(?:\*/|$))|("(?:\\.|[^"])*"|(?<!\w)'(?:\\.|[^'])')|(%2)|(%3)|((?<![\w.])\d[\w.]*))")
          .arg(comment, words, label));
}

}  // namespace

void Highlighter::setTheme(paint::Theme theme) {
  if (std::exchange(theme_, theme) != theme) rehighlight();
}

void Highlighter::setC(bool isC) {
  if (std::exchange(isC_, isC) != isC) rehighlight();
}

void Highlighter::highlightBlock(const QString& text) {
  using figure::Ink;
  constexpr int kInComment = 1;
  constexpr int kLongestLine = 2000;
  static const QRegularExpression c = rulesWith(
      "(?!)",
      R"(^\s*#\s*\w+|\b(?:if|else|for|while|do|switch|case|default|break|continue|return|goto|sizeof|)"
      R"(typedef|struct|union|enum|static|extern|const|volatile|inline|void|char|short|int|long|)"
      R"(float|double|signed|unsigned|bool|actor|update|stabilize|initially|die|new)\b)",
      R"(\b\w+(?=\())");
  static const QRegularExpression other = rulesWith(
      "#.*",
      R"(\b(?:if|ifFalse|else|goto|return|print|call|br|jmp|ret|const|phi|graph|mod)\b|(?<!\w)\.[a-z]+\b(?!:))",
      R"(@[\w.]+|(?<![\w.])[.A-Za-z_][\w.-]*:(?![=:]|\s*(?:int|bool|float|char|ptr)\b))");
  const auto colour = [&](qsizetype from, qsizetype length, Ink ink, bool bold = false) {
    QTextCharFormat format;
    format.setForeground(paint::colourOf(ink, theme_));
    if (bold) format.setFontWeight(QFont::Bold);
    setFormat(static_cast<int>(from), static_cast<int>(length), format);
  };

  qsizetype start = 0;
  setCurrentBlockState(0);
  if (previousBlockState() == kInComment) {
    const qsizetype end = text.indexOf("*/");
    start = end < 0 ? text.size() : end + 2;
    colour(0, start, Ink::Muted);
    if (end < 0) setCurrentBlockState(kInComment);
  }
  if (text.size() > kLongestLine) return;
  for (const QRegularExpressionMatch& match : (isC_ ? c : other).globalMatch(text, start)) {
    constexpr std::array kInks = {Ink::Muted, Ink::Warn, Ink::Accent, Ink::Text, Ink::Good};
    const int group = match.lastCapturedIndex();
    colour(match.capturedStart(), match.capturedLength(), kInks[group - 1], group == 4);
    if (match.capturedView().startsWith(u"/*") && !match.capturedView().endsWith(u"*/"))
      setCurrentBlockState(kInComment);
  }
}

}  // namespace spillway::widgets
