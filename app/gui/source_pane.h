// The editor, and what the compiler has to say about its text. The other files of a C program are
// in tabs beside it, only to be read.
#pragma once

#include <optional>

#include <QTabBar>

#include "app/gui/kit.h"
#include "core/base/diagnostic.h"
#include "core/ir/ir.h"
#include "views/widgets/editor.h"

namespace spillway::gui {

class SourcePane : public QWidget {
  Q_OBJECT

 public:
  explicit SourcePane(QWidget* parent = nullptr);

  widgets::Editor& editor() const { return *editor_; }
  void load(const std::string& text);

  void setOtherFiles(const std::string& mainName, std::vector<ir::SourceFile> files);
  /// They are for this file of the program, which comes to the front if they have moved to it.
  void setMarks(int file, const widgets::Editor::Marks& marks);
  void setC(bool isC) { editor_->setC(isC); }
  void setZoom(double zoom);
  void showNotes(const Notes& notes);
  void showError(const Diagnostic& error, bool lastRunStays);
  void setTheme(paint::Theme theme);

 signals:
  void edited();
  /// In the file that the marks are for.
  void picked(int line, const QString& name);

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  void showMessage(const QString& text, std::optional<SourceSpan> error);

  void showFile(int file);
  void showTab(int tab);
  int fileInView() const;

  widgets::Editor* editor_;
  widgets::Editor* viewer_;
  QTabBar* tabs_;
  std::vector<ir::SourceFile> files_;
  int markedFile_ = 0;
  widgets::Editor::Marks marks_;
  QLabel* message_;
  std::optional<SourceSpan> error_;
  paint::Theme theme_ = paint::Theme::Light;
};

}  // namespace spillway::gui
