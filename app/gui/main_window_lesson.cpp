
#include "app/gui/kit.h"
#include "app/gui/main_window.h"
#include "app/workbench/lesson/course.h"
#include "app/workbench/lesson/replay.h"

namespace spillway::gui {
namespace {

/// Lets one action's key work in a window that keeps all other keys for itself.
class SharedKey : public QObject {
 public:
  SharedKey(QAction* action, QWidget* window) : QObject(window), key_(action->shortcut()) {
    window->addAction(action);
    window->installEventFilter(this);
  }

  bool eventFilter(QObject*, QEvent* event) override {
    return event->type() == QEvent::ShortcutOverride &&
           key_ == static_cast<QKeyEvent*>(event)->keyCombination();
  }

 private:
  QKeySequence key_;
};

}  // namespace

void MainWindow::fillLessonMenu(QMenu& menu) {
  QAction* whole = menu.addAction(tr("&Present"), this, [this] { present(); });
  whole->setObjectName("present");
  whole->setShortcuts({Qt::Key_F5, Qt::SHIFT | Qt::Key_F5});
  QList<QAction*> onBookmarks = {menu.addAction(
      tr("Present the Bookmarks &Only"), Qt::CTRL | Qt::Key_F5, this, [this] { present(true); })};
  menu.addSeparator();
  onBookmarks.push_back(
      menu.addAction(tr("Ne&xt Bookmark"), Qt::Key_BracketRight, this, [this] { guide_.next(); }));
  onBookmarks.push_back(menu.addAction(tr("Pre&vious Bookmark"), Qt::Key_BracketLeft, this,
                                       [this] { guide_.back(); }));
  menu.addSeparator();
  const auto mayMark = [this] {
    const QString why = machine_->whyNoBookmark();
    if (why.isEmpty()) return true;
    source_->showNotes({{{}, tr("this step cannot be bookmarked: %1").arg(why).toStdString()}});
    docks_.source->show();
    docks_.source->raise();
    return false;
  };
  const auto mark = [this, mayMark] {
    if (!mayMark()) return;
    guide_.add();
    showLessonPane();
  };
  menu.addAction(tr("&Bookmark This Step"), Qt::Key_B, this, mark);
  menu.addAction(tr("Write a &Note on This Step…"), Qt::Key_N, this, [this, mark, mayMark] {
    if (!mayMark()) return;
    if (guide_.bookmarkAt(session_.step()) < 0 && !guide_.isAsking()) mark();
    lesson_->editWords();
  });
  const QList<QAction*> onCurrent = {
      menu.addAction(tr("&Edit the Bookmark…"), lesson_, &LessonPane::editWords),
      menu.addAction(tr("Move the Bookmark to This &Step"), this,
                     [this, mayMark] {
                       if (mayMark()) guide_.moveHere();
                     }),
      menu.addAction(tr("Put It E&arlier"), this, [this] { guide_.reorder(-1); }),
      menu.addAction(tr("Put It &Later"), this, [this] { guide_.reorder(+1); }),
      menu.addAction(tr("&Remove It"), this, [this] { guide_.remove(); })};
  connect(&session_, &LiveSession::bookmarksChanged, this, [this, onBookmarks, onCurrent] {
    for (QAction* action : onBookmarks) action->setEnabled(guide_.count() > 0);
    for (QAction* action : onCurrent) action->setEnabled(guide_.current() >= 0);
  });
}

void MainWindow::fillCourseMenu(QMenu& menu) {
  QMenu* week = nullptr;
  for (std::size_t i = 0; i < workbench::course().size(); ++i) {
    const workbench::CourseLesson& each = workbench::course()[i];
    if (each.week > menu.actions().size())
      week = menu.addMenu(tr("Week %1: %2").arg(each.week).arg(qt(each.theme)));
    week->addAction(qt(each.lesson.title), this, [this, i] { openCourse(i); })
        ->setObjectName(qt(each.name));
  }
}

void MainWindow::connectLesson() {
  connect(&session_, &LiveSession::lessonEdited, &saver_, &Saver::noteLessonChange);
  connect(&session_, &LiveSession::bookmarksChanged, this,
          [this] { stepBar_->markBookmarks(guide_.bookmarkedSteps()); });
  connect(&session_, &LiveSession::diverged, this, [this] {
    if (!session_.failure())
      source_->showNotes({{{}, "this run is not the one that was saved: " + guide_.divergence()}});
  });
  connect(&session_, &LiveSession::lessonFinished, this, [this] {
    if (sequel_) openCourse(*sequel_);
  });
  connect(lesson_, &LessonPane::wantsKeys, this, [this] { centre_->setFocus(); });

  // A source file has no place for these, and nobody expects to be asked about them.
  const auto noteIfStored = [this] {
    if (session_.document().isLesson()) saver_.noteLessonChange();
  };
  connect(&session_, &LiveSession::optionsChanged, this, noteIfStored);
  connect(&session_, &LiveSession::pinsChanged, this, noteIfStored);
}

void MainWindow::openCourse(std::size_t index) {
  if (!saver_.mayDiscard()) return;
  open(workbench::Opening::of(workbench::course()[index].lesson));
  if (index + 1 == workbench::course().size()) return;
  sequel_ = index + 1;
  lesson_->setSequel(qt(workbench::course()[index + 1].lesson.title));
}

void MainWindow::showLessonPane() {
  if (!docks_.lesson->isHidden()) return docks_.lesson->raise();
  // A note speaks of the code, so both are in sight.
  docks_.source->show();
  addDockWidget(Qt::LeftDockWidgetArea, docks_.lesson, Qt::Vertical);
  docks_.lesson->show();
  resizeDocks({docks_.lesson}, {height() * 35 / 100}, Qt::Vertical);
}

void MainWindow::offerRecovery() {
  saver_.offerRecovery([this](const workbench::Opening& opening) { open(opening); });
}

void MainWindow::present(bool byBookmarks) {
  if (presentation_ == nullptr) {
    presentation_ = new Presentation(session_, this);
    new SharedKey(findChild<QAction*>("whatIf"), presentation_);
  }
  presentation_->start(preferences_.theme, byBookmarks);
}

}  // namespace spillway::gui
