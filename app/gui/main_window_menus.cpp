
#include "app/gui/compare_dialog.h"
#include "app/gui/dialogs.h"
#include "app/gui/export_dialog.h"
#include "app/gui/kit.h"
#include "app/gui/main_window.h"
#include "app/gui/option_menu.h"
#include "app/workbench/files.h"
#include "app/workbench/lesson/replay.h"
#include "app/workbench/session/address.h"

namespace spillway::gui {

QMenu* MainWindow::addMenus() {
  fillFileMenu(*menuBar()->addMenu(tr("&File")));
  fillEditMenu(*menuBar()->addMenu(tr("&Edit")));
  QMenu* view = menuBar()->addMenu(tr("&View"));
  QMenu* steps = view->addMenu(tr("&Step"));
  fillViewMenu(*view);
  fillCompileMenu(*menuBar()->addMenu(tr("&Compile")));
  QMenu* teach = menuBar()->addMenu(tr("&Teach"));
  fillCourseMenu(*teach->addMenu(tr("Cou&rse")));
  fillLessonMenu(*teach->addMenu(tr("&Lesson")));
  teach->addSeparator();
  fillTeachMenu(*teach);
  QMenu* help = menuBar()->addMenu(tr("&Help"));
  help->addAction(tr("&Manual"), Qt::Key_F1, this, [this] { showHelp(this); });
  help->addAction(tr("&Glossary"), Qt::Key_G, this,
                  [this] { showGlossary(this, qt(session_.sentence())); });
  return steps;
}

void MainWindow::fillFileMenu(QMenu& menu) {
  menu.addAction(tr("S&tart Page"), Qt::ALT | Qt::Key_Home, this,
                 [this] {
                   if (!start_->isVisible() || session_.showing())
                     showStartPage(!start_->isVisible());
                 })
      ->setObjectName("startPage");
  menu.addAction(tr("&New"), QKeySequence::New, this, [this] {
    open(workbench::Opening::of(workbench::Source{"untitled"}));
    source_->setFocus();
  });
  menu.addAction(tr("&Open…"), QKeySequence::Open, this,
                 [this] {
                   const QStringList paths = QFileDialog::getOpenFileNames(
                       this, tr("Open"), QFileInfo(preferences_.recentFiles.value(0)).path(),
                       tr("Code, graphs and lessons (*.spillway *.tac *.iloc *.i *.c *.sw *.s "
                          "*.bril *.json *.dot "
                          "*.gv *.col *.edges *.txt);;All "
                          "files (*)"));
                   openFiles(paths);
                 })
      ->setObjectName("open");
  fillGallery(*menu.addMenu(tr("Open a Sa&mple")));
  QMenu* recent = menu.addMenu(tr("Open &Recent"));
  connect(&menu, &QMenu::aboutToShow, this, [this, recent] {
    recent->clear();
    recent->setEnabled(!preferences_.recentFiles.empty());
    for (const QString& path : std::as_const(preferences_.recentFiles))
      recent->addAction(QString(path).replace('&', "&&"), this, [this, path] { openFile(path); });
  });
  menu.addSeparator();
  menu.addAction(tr("&Save"), QKeySequence::Save, &saver_, &Saver::save);
  menu.addAction(tr("Save the Source &As…"), Qt::CTRL | Qt::SHIFT | Qt::Key_S, this,
                 [this] { saver_.saveAs(false); });
  menu.addAction(tr("Save as a &Lesson…"), Qt::CTRL | Qt::Key_L, this,
                 [this] { saver_.saveAs(true); });
  menu.addSeparator();
  QMenu* exports = menu.addMenu(tr("&Export"));
  exports->menuAction()->setObjectName("exports");
  fillExportMenu(*exports);
  menu.addAction(tr("Copy an A&ddress for the Page…"), this,
                 [this] {
                   bool isWanted = false;
                   const QString page = QInputDialog::getText(
                       this, tr("Copy an Address"),
                       tr("The address will open this example at this step.\nWhere does your class "
                          "find the page?"),
                       QLineEdit::Normal,
                       preferences_.page.isEmpty() ? "index.html" : preferences_.page, &isWanted);
                   if (!isWanted) return;
                   preferences_.page = page.trimmed().section('#', 0, 0);
                   QGuiApplication::clipboard()->setText(preferences_.page + '#' +
                                                         qt(workbench::addressOf(session_)));
                 })
      ->setObjectName("copyAddress");
  menu.addSeparator();
  menu.addAction(tr("&Quit"), Qt::CTRL | Qt::Key_Q, this, &QWidget::close);
}

void MainWindow::fillExportMenu(QMenu& menu) {
  const auto exportAs = [this](bool slides) {
    if (machine_->isBeyondTheScene())
      return machine_->exportFromHere(preferences_.theme, "machine");
    FramesMaker bookmarks;
    if (guide_.count() > 0)
      bookmarks = [lesson = session_.lesson()](const std::vector<std::string>& views) {
        return workbench::bookmarkFrames(lesson, views);
      };
    exportPicture(this, session_, slides, preferences_.theme, saver_.title(), bookmarks);
  };
  QAction* slides = menu.addAction(tr("&Slides…"), this, [exportAs] { exportAs(true); });
  slides->setObjectName("exportSlides");
  QAction* picture = menu.addAction(tr("A &Picture, an Animation or a Table…"),
                                    Qt::CTRL | Qt::Key_E, this, [exportAs] { exportAs(false); });
  picture->setObjectName("export");
  QAction* assembly = menu.addAction(tr("The &Assembly…"), this, [this] {
    const std::string text = session_.run().compilation->assembly;
    const QFileInfo source(saver_.title());
    const QString path = QFileDialog::getSaveFileName(
        this, tr("Export the Assembly"),
        source.baseName() + (source.suffix() == "s" ? "-scheduled.s" : ".s"));
    try {
      if (!path.isEmpty()) workbench::writeFile(path.toStdString(), text, workbench::noLoss);
    } catch (const std::runtime_error& error) {
      complain(this, error.what());
    }
  });
  connect(&session_, &LiveSession::sceneChanged, this, [this, slides, picture, assembly] {
    slides->setEnabled(session_.scene() != nullptr);
    picture->setEnabled(session_.scene() != nullptr);
    assembly->setEnabled(session_.showing() && session_.showing()->compilation->hasCode());
  });
}

void MainWindow::fillEditMenu(QMenu& menu) {
  widgets::Editor* editor = &source_->editor();
  menu.addAction(tr("&Undo"), QKeySequence::Undo, editor, &QPlainTextEdit::undo);
  menu.addAction(tr("&Redo"), QKeySequence::Redo, editor, &QPlainTextEdit::redo);
  menu.addSeparator();
  // While the editor has the keys, it takes Ctrl+V for itself.
  menu.addAction(tr("&Paste as the Whole Source"), QKeySequence::Paste, this, [this, editor] {
    if (start_->isVisible()) return pasteAsNew();
    if (!editor->canPaste()) return;
    editor->selectAll();
    editor->paste();
    editor->moveCursor(QTextCursor::Start);
  });
  menu.addAction(tr("&Edit the Source"), Qt::Key_F2, this, [this] {
    docks_.source->show();
    docks_.source->raise();
    source_->setFocus();
  });
}

void MainWindow::fillCompileMenu(QMenu& menu) {
  menu.addAction(tr("&Run or Stop the Program"), Qt::CTRL | Qt::Key_R, this,
                 [this] {
                   docks_.run->show();
                   docks_.run->raise();
                   run_->runOrStop();
                 })
      ->setObjectName("runProgram");
  menu.addSeparator();
  for (const auto which : {pipeline::Option::Menu::Passes, pipeline::Option::Menu::Allocator})
    menu.addMenu(new OptionMenu(session_, which, &menu));
  menu.addAction(tr("C&hoose Steps…"), Qt::ALT | Qt::Key_O, this,
                 [this] { options_->editChoices(); })
      ->setObjectName("choose");
  menu.addAction(tr("Use the Default &Options"), this, [this] {
    session_.setOptions({.function = session_.options().function}, {}, session_.step());
  });
  menu.addSeparator();
  menu.addAction(tr("&Compare Allocators…"), Qt::CTRL | Qt::Key_K, this, [this] {
    compare_->setArguments(run_->chosenArguments());
    compare_->show();
    compare_->activateWindow();
  });
}

void MainWindow::fillViewMenu(QMenu& menu) {
  menu.addAction(tr("&Next View of the Stage"), Qt::Key_V, this,
                 [this] { session_.showNextView(); });
  menu.addAction(tr("Select the Step's N&ode"), Qt::Key_S, this, [this] {
    const std::vector<std::string>& nodes = session_.description().nodes;
    const auto selected = std::ranges::find(nodes, session_.selection().name);
    const auto next = selected == nodes.end() ? nodes.begin() : selected + 1;
    session_.selectInSource(0, next == nodes.end() ? "" : *next);
  });
  menu.addAction(tr("Fit the &Whole Picture"), Qt::Key_F, this,
                 [this](bool whole) { centre_->pane().setWhole(whole); })
      ->setCheckable(true);
  menu.addAction(tr("Put Dragged Nodes &Back"), this, [this] { session_.setPins({}); });
  menu.addSeparator();
  const auto zoomTo = [this](double zoom) {
    preferences_.zoom = std::clamp(zoom, 0.5, 3.0);
    applyZoom();
  };
  menu.addAction(tr("Zoom &In"), this, [this, zoomTo] { zoomTo(preferences_.zoom + 0.125); })
      ->setShortcuts({QKeySequence::ZoomIn, Qt::CTRL | Qt::Key_Equal});
  menu.addAction(tr("Zoom O&ut"), QKeySequence::ZoomOut, this,
                 [this, zoomTo] { zoomTo(preferences_.zoom - 0.125); });
  menu.addAction(tr("Reset &Zoom"), Qt::CTRL | Qt::Key_0, this, [this, zoomTo] {
    for (widgets::Canvas* canvas : findChildren<widgets::Canvas*>()) canvas->resetMagnification();
    zoomTo(1);
  });
  menu.addSeparator();
  darkTheme_ = menu.addAction(tr("&Dark Theme"), Qt::CTRL | Qt::Key_D, this, [this](bool dark) {
    setTheme(dark ? paint::Theme::Dark : paint::Theme::Light);
  });
  darkTheme_->setCheckable(true);
  QAction* animate = menu.addAction(tr("&Animate"), this, [this](bool animated) {
    session_.setAnimated(preferences_.animated = animated);
  });
  animate->setObjectName("animate");
  animate->setCheckable(true);
  animate->setChecked(preferences_.animated);
  menu.addAction(tr("&Full Screen"), Qt::Key_F11, this,
                 [this] { setWindowState(windowState() ^ Qt::WindowFullScreen); });
  menu.addSeparator();
  int digit = 0;
  for (QDockWidget* dock :
       {docks_.source, docks_.code, docks_.state, docks_.run, docks_.assembly, docks_.legend})
    menu.addAction(dock->windowTitle(), QKeySequence(QString("Ctrl+%1").arg(++digit)), dock,
                   [dock] {
                     dock->show();
                     dock->raise();
                   });
  menu.addAction(tr("Lesson"), QKeySequence(QString("Ctrl+%1").arg(++digit)), this,
                 &MainWindow::showLessonPane);
  menu.addAction(tr("Fold the Right Pane Awa&y"), Qt::CTRL | Qt::Key_Backslash, this, [this] {
    const bool folds = !docks_.state->isHidden();
    for (QDockWidget* dock : {docks_.run, docks_.assembly, docks_.legend, docks_.state})
      dock->setVisible(!folds);
    docks_.state->raise();
  });
  menu.addAction(tr("&Reset Layout"), this, [this] {
    resetLayout();
    docks_.code->setVisible(hadCode_);
    shareSpace();
  });
}

void MainWindow::fillGallery(QMenu& menu) {
  QMenu* topic = nullptr;
  for (const workbench::Sample& sample : workbench::samples()) {
    if (const QString title = qt(sample.topic); topic == nullptr || topic->title() != title)
      topic = menu.addMenu(title);
    topic
        ->addAction(qt(sample.lesson), this,
                    [this, &sample] { open(workbench::Opening::of(sample)); })
        ->setObjectName(qt(sample.file));
  }
}

}  // namespace spillway::gui
