// The window. It holds together the panes that show a session.
#pragma once

#include "app/gui/kit.h"
#include "app/gui/lesson/lesson_pane.h"
#include "app/gui/lesson/presentation.h"
#include "app/gui/machine/machine_stage.h"
#include "app/gui/option_bar.h"
#include "app/gui/preferences.h"
#include "app/gui/run_pane.h"
#include "app/gui/saver.h"
#include "app/gui/source_pane.h"
#include "app/gui/stage_view.h"
#include "app/gui/start_page.h"
#include "app/gui/step_bar.h"

namespace spillway::gui {

class CompareDialog;

class MainWindow : public QMainWindow {
  Q_OBJECT

 public:
  explicit MainWindow(QString settingsPath = Preferences::defaultPath());
  ~MainWindow() override;

  /// Both ask first if edits would be lost.
  void open(const workbench::Opening& opening);
  void openFile(const QString& path);
  void openFiles(QStringList paths);
  /// With the work that was open at the last close, or else with the start page.
  void resume();
  /// Of work that a crash left unsaved.
  void offerRecovery();
  void present(bool byBookmarks = false);

  void setTheme(paint::Theme theme);
  LiveSession& session() { return session_; }
  Saver& saver() { return saver_; }

 protected:
  void closeEvent(QCloseEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  void showEvent(QShowEvent* event) override;
  void dragEnterEvent(QDragEnterEvent* event) override;
  void dropEvent(QDropEvent* event) override;

 private:
  // main_window_menus.cpp
  /// Returns the one for stepping, still empty.
  QMenu* addMenus();
  void fillFileMenu(QMenu& menu);
  void fillEditMenu(QMenu& menu);
  void fillViewMenu(QMenu& menu);
  void fillCompileMenu(QMenu& menu);
  void fillExportMenu(QMenu& menu);
  void fillGallery(QMenu& menu);

  // main_window_start.cpp
  void connectStartPage();
  void showStartPage(bool shown);
  void pasteAsNew();
  void keepWork();

  // main_window_lesson.cpp
  void fillLessonMenu(QMenu& menu);
  void fillCourseMenu(QMenu& menu);
  void connectLesson();
  void openCourse(std::size_t index);
  void showLessonPane();

  // main_window_teach.cpp
  void fillTeachMenu(QMenu& menu);
  void gradeClass(const QString& answers);
  void askWhatIf();
  void drawGraph();

  void addPanes();
  void addBars();
  QDockWidget* addDock(const char* name, const QString& title, QWidget* pane);
  void resetLayout();
  void shareSpace();
  void connectPanes();
  void fitPanesToScene();
  void makeRoomForMachine(bool shown);
  void applyZoom();
  void showTitle();
  void showRun();
  void showFailure();

  QString settingsPath_;
  Preferences preferences_;
  LiveSession session_;
  workbench::Guide& guide_ = session_.guide();
  Saver saver_;
  std::optional<std::size_t> sequel_;  // The next lesson of the course.
  bool spaceShared_ = false;
  bool hadCode_ = true;

  OptionBar* options_ = nullptr;
  QStackedWidget* pages_ = nullptr;
  StartPage* start_ = nullptr;
  QList<QWidget*> behindStart_;
  QAction* darkTheme_ = nullptr;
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
