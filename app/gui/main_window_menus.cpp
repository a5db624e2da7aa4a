
#include "app/gui/compare_dialog.h"
#include "app/gui/dialogs.h"
#include "app/gui/export_dialog.h"
#include "app/gui/kit.h"
#include "app/gui/main_window.h"
#include "app/workbench/files.h"
#include "app/workbench/lesson/replay.h"

namespace spillway::gui {

void MainWindow::fillFileMenu(QMenu& menu) {
  menu.addAction(tr("&New"), QKeySequence::New, this, [this] {
    open(workbench::Opening::of(workbench::Source{"untitled"}));
    source_->setFocus();
  });
  menu.addAction(tr("&Open…"), QKeySequence::Open, this, [this] {
    const QStringList paths = QFileDialog::getOpenFileNames(
        this, tr("Open"), QFileInfo(preferences_.recentFiles.value(0)).path(),
        tr("Code, graphs and lessons (*.spillway *.tac *.iloc *.i *.c *.sw *.s *.bril *.json *.dot "
           "*.gv *.col *.edges *.txt);;All "
           "files (*)"));
    openFiles(paths);
  });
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
  QAction* picture = menu.addAction(tr("&Export…"), Qt::CTRL | Qt::Key_E, this, [this] {
    if (machine_->isBeyondTheScene())
      return machine_->exportFromHere(preferences_.theme, "machine");
    FramesMaker bookmarks;
    if (guide_.count() > 0)
      bookmarks = [lesson = session_.lesson()](const std::vector<std::string>& views) {
        return workbench::bookmarkFrames(lesson, views);
      };
    exportPicture(this, session_, session_.view(), preferences_.theme, saver_.title(), bookmarks);
  });
  picture->setObjectName("export");
  QAction* assembly = menu.addAction(tr("Export the Assem&bly…"), this, [this] {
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
  connect(&session_, &LiveSession::sceneChanged, this, [this, picture, assembly] {
    picture->setEnabled(session_.scene() != nullptr);
    assembly->setEnabled(session_.showing() && session_.showing()->compilation->hasCode());
  });
  menu.addSeparator();
  menu.addAction(tr("&Quit"), Qt::CTRL | Qt::Key_Q, this, &QWidget::close);
}

void MainWindow::fillEditMenu(QMenu& menu) {
  widgets::Editor* editor = &source_->editor();
  menu.addAction(tr("&Undo"), QKeySequence::Undo, editor, &QPlainTextEdit::undo);
  menu.addAction(tr("&Redo"), QKeySequence::Redo, editor, &QPlainTextEdit::redo);
  menu.addSeparator();
  // While the editor has the keys, it takes Ctrl+V for itself.
  menu.addAction(tr("&Paste as the Whole Source"), QKeySequence::Paste, this, [editor] {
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
  menu.addSeparator();
  menu.addAction(tr("Use the Default &Options"), this, [this] {
    session_.setOptions({.function = session_.options().function}, {}, session_.step());
  });
}

void MainWindow::fillViewMenu(QMenu& menu) {
  menu.addAction(tr("&Compare Allocators…"), Qt::CTRL | Qt::Key_K, this, [this] {
    compare_->setArguments(run_->chosenArguments());
    compare_->show();
    compare_->activateWindow();
  });
  menu.addSeparator();
  menu.addAction(tr("&Next View of the Stage"), Qt::Key_V, this,
                 [this] { session_.showNextView(); });
  menu.addAction(tr("Select the Step's N&ode"), Qt::Key_S, this, [this] {
    const std::vector<std::string>& nodes = session_.description().nodes;
    const auto selected = std::ranges::find(nodes, session_.selection().name);
    const auto next = selected == nodes.end() ? nodes.begin() : selected + 1;
    session_.selectInSource(0, next == nodes.end() ? "" : *next);
  });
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
  menu.addAction(tr("&Reset Layout"), this, [this] {
    resetLayout();
    docks_.code->setVisible(hadCode_);
    shareSpace();
  });
}

void MainWindow::fillGallery() {
  QMenu* topic = nullptr;
  for (const workbench::Sample& sample : workbench::samples()) {
    if (const QString title = qt(sample.topic); topic == nullptr || topic->title() != title)
      topic = gallery_->addMenu(title);
    topic
        ->addAction(qt(sample.lesson), this,
                    [this, &sample] { open(workbench::Opening::of(sample)); })
        ->setObjectName(qt(sample.file));
  }
}

}  // namespace spillway::gui
