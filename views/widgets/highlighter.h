// Colours code by its words alone, so one set of rules serves every notation.
#pragma once

#include <QSyntaxHighlighter>

#include "views/paint/theme.h"

namespace spillway::widgets {

class Highlighter : public QSyntaxHighlighter {
 public:
  using QSyntaxHighlighter::QSyntaxHighlighter;

  void setTheme(paint::Theme theme);
  /// In C, `#` begins a directive and not a comment.
  void setC(bool isC);

 protected:
  void highlightBlock(const QString& text) override;

 private:
  paint::Theme theme_ = paint::Theme::Light;
  bool isC_ = false;
};

}  // namespace spillway::widgets
