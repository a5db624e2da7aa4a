// The window. It holds the panes together, and recompiles whenever the source or an option changes.
#pragma once

#include <QDockWidget>
#include <QMainWindow>

#include "app/gui/option_bar.h"
#include "app/gui/preferences.h"
#include "app/gui/run_pane.h"
#include "app/gui/source_pane.h"
#include "app/gui/stage_view.h"
#include "app/gui/step_bar.h"
#include "app/gui/worker.h"
#include "app/workbench/samples.h"

namespace spillway::gui {

/// A document, and where to begin in it.
struct Opening {
  workbench::Source source;
  QString path;  // Empty if it is not a file of the user's.
  pipeline::Options options;
  scenes::Stage stage = scenes::Stage::Allocate;
  int step = 0;

  static Opening of(const workbench::Sample& sample);
};

class MainWindow : public QMainWindow {
  Q_OBJECT

 public:
  explicit MainWindow(QString settingsPath = Preferences::defaultPath());
  ~MainWindow() override;

  /// Both ask first if edits would be lost.
  void open(const Opening& opening);
  void openFile(const QString& path);

  void setTheme(paint::Theme theme);
  Stepper& stepper() { return stepper_; }
  /// Whether an edit or an option has yet to reach the picture.
  bool isBusy() const { return typing_.isActive() || compiler_.isBusy(); }

 protected:
  void closeEvent(QCloseEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  void showEvent(QShowEvent* event) override;
  void dragEnterEvent(QDragEnterEvent* event) override;
  void dropEvent(QDropEvent* event) override;

 private:
  // main_window_menus.cpp
  void fillFileMenu(QMenu& menu);
  void fillEditMenu(QMenu& menu);
  void fillViewMenu(QMenu& menu);
  void fillGallery();

  void addPanes();
  QDockWidget* addDock(const char* name, const QString& title, QWidget* pane);
  void resetLayout();
  void shareSpace();
  void connectPanes();
  void fitPanesToScene();
  void applyZoom();
  void showTitle();

  /// `reuse` is the compilation to show another function of, if nothing else has changed.
  void compile(std::shared_ptr<const pipeline::Compilation> reuse = {});
  void showRun(std::shared_ptr<const workbench::Showing> showing);
  void showFailure(const Diagnostic& failure);

  QString settingsPath_;
  Preferences preferences_;
  Stepper stepper_;
  Worker compiler_;
  QTimer typing_;
  std::optional<int> wantedStep_;  // For the next good run.
  std::optional<scenes::Stage> wantedStage_;
  bool spaceShared_ = false;
  bool failed_ = false;
  bool hadCode_ = true;

  QMenu* gallery_ = nullptr;
  QAction* darkTheme_ = nullptr;
  OptionBar* options_ = nullptr;
  SourcePane* source_ = nullptr;
  StageView* centre_ = nullptr;
  StepBar* stepBar_ = nullptr;
  RunPane* run_ = nullptr;
  QPlainTextEdit* assembly_ = nullptr;
  widgets::Canvas* legend_ = nullptr;
  struct Docks {
    QDockWidget *source, *code, *state, *run, *assembly, *legend;
  } docks_{};
};

}  // namespace spillway::gui
