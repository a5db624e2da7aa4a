// The source editor: line numbers, an underlined error, and marks for the step and the selection.
#pragma once

#include <QPlainTextEdit>
#include <map>
#include <optional>

#include "core/base/diagnostic.h"
#include "views/paint/theme.h"
#include "views/widgets/highlighter.h"

namespace spillway::widgets {

class Editor : public QPlainTextEdit {
  Q_OBJECT

 public:
  explicit Editor(QWidget* parent = nullptr);

  struct Marks {
    int stepLine = 0;
    int pickedLine = 0;
    QString pickedName;
  };

  /// Exactly what was typed: `toPlainText` would turn no-break spaces into plain ones.
  QString text() const;
  void setMarks(Marks marks);
  void setError(std::optional<SourceSpan> span);
  void goTo(SourceSpan span);
  void setTheme(paint::Theme theme);
  void setC(bool isC);
  /// For each of these lines, a register's colour to stand in the margin.
  void setStripes(std::map<int, int> stripes);
  void setZoom(double zoom);

 signals:
  /// The user has clicked on this line, and on this name if it is not empty.
  void picked(int line, const QString& name);
  void escaped();

 protected:
  void resizeEvent(QResizeEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  bool canInsertFromMimeData(const QMimeData* source) const override;
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  QTextCursor cursorAt(SourceSpan span) const;
  void layOutGutter();
  void paintGutter();
  void updateMarks();

  QWidget* gutter_;
  Highlighter* highlighter_;
  std::map<int, int> stripes_;
  Marks marks_;
  std::optional<SourceSpan> error_;
  paint::Theme theme_ = paint::Theme::Light;
};

}  // namespace spillway::widgets
