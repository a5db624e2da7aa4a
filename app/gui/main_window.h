// The window. It holds the panes together, and recompiles whenever the source or an option changes.
#pragma once

#include <QDockWidget>
#include <QMainWindow>

#include "app/gui/document.h"
#include "app/gui/lesson/lesson_pane.h"
#include "app/gui/lesson/presentation.h"
#include "app/gui/machine/machine_stage.h"
#include "app/gui/opening.h"
#include "app/gui/option_bar.h"
#include "app/gui/preferences.h"
#include "app/gui/run_pane.h"
#include "app/gui/source_pane.h"
#include "app/gui/stage_view.h"
#include "app/gui/step_bar.h"
#include "app/gui/worker.h"

namespace spillway::gui {

class CompareDialog;

class MainWindow : public QMainWindow {
  Q_OBJECT

 public:
  explicit MainWindow(QString settingsPath = Preferences::defaultPath());
  ~MainWindow() override;

  /// Both ask first if edits would be lost.
  void open(const Opening& opening);
  void openFile(const QString& path);
  /// Of work that a crash left unsaved.
  void offerRecovery();
  void present(bool byBookmarks = false);

  void setTheme(paint::Theme theme);
  Stepper& stepper() { return stepper_; }
  Guide& guide() { return guide_; }
  Document& document() { return document_; }
  /// Whether an edit or an option has yet to reach the picture.
  bool isBusy() const { return typing_.isActive() || compiler_.isBusy() || guide_.isBusy(); }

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

  // main_window_lesson.cpp
  void fillLessonMenu(QMenu& menu);
  void fillCourseMenu(QMenu& menu);
  void connectLesson();
  void openCourse(std::size_t index);
  void showLessonPane();
  void goTo(const workbench::Place& place);
  workbench::Lesson contents() const;
  workbench::Lesson contentsToSave() const;

  // main_window_teach.cpp
  void fillTeachMenu(QMenu& menu);
  void askWhatIf();
  void drawGraph();

  void addPanes();
  QDockWidget* addDock(const char* name, const QString& title, QWidget* pane);
  void resetLayout();
  void shareSpace();
  void connectPanes();
  void fitPanesToScene();
  void makeRoomForMachine(bool shown);
  void applyZoom();
  void showTitle();
  workbench::Source source() const;
  bool isUpToDate() const {
    return stepper_.showing() && !failed_ && !typing_.isActive() && !compiler_.isBusy();
  }

  /// `reuse` is the compilation to show another function of, if nothing else has changed.
  void compile(std::shared_ptr<const pipeline::Compilation> reuse = {});
  void showRun(std::shared_ptr<const workbench::Showing> showing, workbench::Recipe recipe);
  void showFailure(const Diagnostic& failure);

  QString settingsPath_;
  Preferences preferences_;
  Stepper stepper_;
  Guide guide_;
  Document document_;
  Worker sweeper_;
  Worker compiler_;
  QTimer typing_;
  std::optional<int> wantedStep_;  // For the next good run.
  std::optional<scenes::Stage> wantedStage_;
  std::optional<workbench::Place> wantedPlace_;
  std::optional<std::size_t> sequel_;  // The next lesson of the course.
  bool spaceShared_ = false;
  bool failed_ = false;
  bool hadCode_ = true;

  QMenu* gallery_ = nullptr;
  QAction* darkTheme_ = nullptr;
  OptionBar* options_ = nullptr;
  SourcePane* source_ = nullptr;
  StageView* centre_ = nullptr;
  MachineStage* machine_ = nullptr;
  QList<QWidget*> displaced_;  // By the machine view, which needs their room.
  StepBar* stepBar_ = nullptr;
  RunPane* run_ = nullptr;
  LessonPane* lesson_ = nullptr;
  Presentation* presentation_ = nullptr;
  CompareDialog* compare_ = nullptr;
  QPlainTextEdit* assembly_ = nullptr;
  widgets::Canvas* legend_ = nullptr;
  struct Docks {
    QDockWidget *source, *code, *state, *run, *assembly, *legend, *lesson;
  } docks_{};
};

}  // namespace spillway::gui
