// How the window begins: with the start page, or with the work that was open when it last closed.
#include "app/gui/main_window.h"
#include "app/workbench/files.h"
#include "app/workbench/lesson/lesson_file.h"

namespace spillway::gui {
namespace {

QString keptWorkBeside(const QString& settings) {
  return QFileInfo(settings).dir().filePath("last.spillway");
}

}  // namespace

void MainWindow::connectStartPage() {
  for (const QDockWidget* dock : findChildren<QDockWidget*>())
    connect(dock, &QDockWidget::visibilityChanged, start_, [this](bool visible) {
      if (visible && start_->isVisible()) showStartPage(false);
    });
  connect(start_, &StartPage::pasteWanted, this, &MainWindow::pasteAsNew);
  connect(start_, &StartPage::openWanted, findChild<QAction*>("open"), &QAction::trigger);
  connect(start_, &StartPage::courseWanted, this, [this] { openCourse(0); });
  connect(start_, &StartPage::practiceWanted, findChild<QAction*>("practise-allocation"),
          &QAction::trigger);
  connect(start_, &StartPage::fileChosen, this, &MainWindow::openFile);
  connect(start_, &StartPage::sampleChosen, this,
          [this](const workbench::Sample& sample) { open(workbench::Opening::of(sample)); });
}

void MainWindow::showStartPage(bool shown) {
  if (shown == (pages_->currentWidget() == start_)) return;
  if (!shown) {
    pages_->setCurrentIndex(0);
    for (QWidget* part : std::exchange(behindStart_, {})) part->show();
    if (isVisible() && !std::exchange(spaceShared_, true)) shareSpace();
    for (QDockWidget* dock : {docks_.source, docks_.state}) dock->raise();
    return centre_->setFocus();
  }
  for (QWidget* part : findChildren<QWidget*>(Qt::FindDirectChildrenOnly))
    if ((part->inherits("QDockWidget") || part->inherits("QToolBar")) && !part->isHidden())
      behindStart_.push_back(part);
  for (QWidget* part : behindStart_) part->hide();
  pages_->setCurrentWidget(start_);
  start_->setRecent(preferences_.recentFiles);
  start_->setFocus();
}

// With nothing on the clipboard, there is an empty editor to paste into.
void MainWindow::pasteAsNew() {
  workbench::Flags flags;
  flags.file = "-";
  flags.lesson.source = {"untitled", QGuiApplication::clipboard()->text().toStdString()};
  open(workbench::Opening::forWindow(flags));
  if (start_->isVisible()) return;
  if (flags.lesson.source.text.empty()) return source_->setFocus();
  source_->editor().document()->setModified(true);
}

// Untitled text is not kept, since the user has just chosen not to save it.
void MainWindow::keepWork() {
  const QString path = keptWorkBeside(settingsPath_);
  preferences_.lastFile = session_.document().path().empty()
                              ? QString()
                              : QFileInfo(qt(session_.document().path())).absoluteFilePath();
  QFile::remove(path);
  if (!session_.showing() || session_.failure()) return;
  try {
    QFileInfo(path).dir().mkpath(".");
    workbench::Lesson work = session_.lesson();
    if (preferences_.lastFile.isEmpty() && work.source.name.starts_with("untitled")) return;
    workbench::saveLesson(path.toStdString(), work, workbench::noLoss);
  } catch (const std::runtime_error&) {
    preferences_.lastFile.clear();
  }
}

// A file is read again, since it may have been changed meanwhile.
void MainWindow::resume() try {
  workbench::Lesson work =
      workbench::readLesson(workbench::readText(keptWorkBeside(settingsPath_).toStdString()));
  const std::string path = preferences_.lastFile.toStdString();
  if (workbench::hasLessonExtension(path)) {
    const workbench::Bookmark here = work.here;
    work = workbench::readLesson(workbench::readText(path));
    work.here = here;
  } else if (!path.empty()) {
    work.source = work.source.savedAs(path);
    work.source.text = workbench::readText(path);
    work.bookmarks.clear();
  }
  open(workbench::Opening::of(std::move(work), path));
} catch (const std::runtime_error&) {
  showStartPage(true);
}

}  // namespace spillway::gui
