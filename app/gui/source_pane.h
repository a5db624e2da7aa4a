// The document: its editor, its file, and what the compiler has to say about it.
#pragma once

#include <QLabel>
#include <QWidget>
#include <optional>

#include "app/workbench/build.h"
#include "views/widgets/editor.h"

namespace spillway::gui {

class SourcePane : public QWidget {
  Q_OBJECT

 public:
  explicit SourcePane(QWidget* parent = nullptr);

  widgets::Editor& editor() const { return *editor_; }
  workbench::Source source() const;
  /// Empty for a sample or a new document.
  const QString& path() const { return path_; }
  const QString& title() const { return title_; }

  /// Drops whatever is in the editor: ask `mayDiscard` first.
  void load(const workbench::Source& source, const QString& path);
  /// Offers to save any edits. False if the user thinks better of it, or saving fails.
  bool mayDiscard();
  bool save();
  bool saveAs();
  bool saveTo(const QString& path);

  void showNotes(const Notes& notes);
  void showError(const Diagnostic& error, bool lastRunStays);
  void setTheme(paint::Theme theme);

 signals:
  void edited();
  void saved();

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  void showMessage(const QString& text, std::optional<SourceSpan> error);

  widgets::Editor* editor_;
  QLabel* message_;
  QString path_;
  QString title_;
  std::optional<front::Format> format_;
  bool crlf_ = false;
  std::optional<SourceSpan> error_;
  paint::Theme theme_ = paint::Theme::Light;
};

}  // namespace spillway::gui
