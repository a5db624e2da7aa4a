#include <QMenu>

#include "app/gui/dialogs.h"
#include "app/gui/main_window.h"
#include "app/gui/teach/check_dialog.h"
#include "app/gui/teach/draw_window.h"
#include "app/gui/teach/exercise_dialog.h"
#include "app/gui/teach/grade_window.h"
#include "app/gui/teach/practice_window.h"
#include "app/gui/teach/what_if_window.h"

namespace spillway::gui {

void MainWindow::fillTeachMenu(QMenu& menu) {
  const auto add = [&](QMenu& to, const char* name, const QString& text, const QKeySequence& key,
                       auto effect) {
    QAction* action = to.addAction(text, key, this, effect);
    action->setObjectName(name);
    return action;
  };
  add(menu, "whatIf", tr("&What If…"), Qt::Key_W, [this] { askWhatIf(); });
  add(menu, "drawGraph", tr("&Draw a Graph…"), Qt::CTRL | Qt::Key_G, [this] { drawGraph(); });
  menu.addSeparator();

  const auto practise = [this](teach::Topic topic, bool onDocument) {
    (new PracticeWindow({topic, onDocument, session_.isUpToDate() ? session_.showing() : nullptr,
                         session_.shownOptions(), preferences_.animated},
                        this))
        ->show();
  };
  add(menu, "practise", tr("&Practise This Stage…"), Qt::Key_P,
      [this, practise] { practise(workbench::topicOf(session_.stage()), true); });
  QMenu* fresh = menu.addMenu(tr("Practise on a &Fresh Problem"));
  for (const teach::Topic topic : teach::kTopics)
    add(*fresh, ("practise-" + std::string(topic->name)).c_str(), PracticeWindow::titleOf(topic),
        {}, [practise, topic] { practise(topic, false); });
  menu.addSeparator();

  const auto launch = [](QDialog* dialog) {
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->show();
  };
  add(menu, "setHomework", tr("Set &Homework…"), {}, [this, launch] {
    auto* dialog = new ExerciseDialog(this);
    connect(dialog, &ExerciseDialog::written, this,
            [this](const QString& folder) { preferences_.homework = folder; });
    launch(dialog);
  });
  add(menu, "gradeClass", tr("&Grade a Class…"), {}, [this] { gradeClass({}); });
  add(menu, "checkAnswer", tr("&Check an Answer…"), {}, [this, launch] {
    auto* dialog = new CheckDialog(session_.document().source(), session_.options(), this);
    connect(dialog, &CheckDialog::lineChosen, this, [this](int line, const QString& variable) {
      session_.select({.line = line, .name = variable.toStdString()});
    });
    launch(dialog);
  });
}

void MainWindow::gradeClass(const QString& answers) {
  auto* window = new GradeWindow(preferences_.homework, this);
  window->setAttribute(Qt::WA_DeleteOnClose);
  connect(window, &GradeWindow::graded, this,
          [this](const QString& folder) { preferences_.homework = folder; });
  window->show();
  // The homework that is filled in may be another week's, so the user has the last word.
  if (!answers.isEmpty()) window->offer(answers);
}

void MainWindow::askWhatIf() {
  const bool isPresenting = presentation_ != nullptr && presentation_->isVisible();
  QWidget* over = isPresenting ? static_cast<QWidget*>(presentation_) : this;
  if (!session_.isUpToDate())
    return complain(over, tr("A what-if starts from a run, and the source has yet to compile."));

  const scenes::DrawOptions drawn = session_.drawOptions();
  // While the room is being asked, the step in question is the next.
  const int step = session_.step() + (session_.question().empty() ? 0 : 1);
  auto* window = new WhatIfWindow(
      {{session_.showing(), session_.stage(), step, session_.view(), {}, drawn.pins},
       session_.shownOptions(),
       preferences_.animated,
       run_->chosenArguments()},
      over);
  connect(window, &WhatIfWindow::argumentsChosen, run_, &RunPane::chooseArguments);
  connect(window, &WhatIfWindow::adopted, this,
          [this](const std::vector<std::string>& choices, scenes::Stage stage, int at) {
            workbench::Place place = session_.place();
            place.recipe = {
                workbench::Recipe::of(session_.shownOptions(), session_.run().source).options,
                choices};
            place.stage = stage;
            place.step = at;
            session_.visit(place);
            if (session_.document().isLesson()) saver_.noteLessonChange();
          });
  session_.setPlaying(false);
  window->show();
}

// Anything but a graph in DOT gives way to a new, empty one.
void MainWindow::drawGraph() {
  if (session_.document().source().formatToRead() != front::Format::Dot)
    open(workbench::Opening::of(workbench::Source{"untitled.dot", "graph {\n  k = 3\n}\n"}));
  if (session_.document().source().formatToRead() != front::Format::Dot) return;
  delete findChild<DrawWindow*>();
  (new DrawWindow(source_->editor(), session_, this))->show();
}

}  // namespace spillway::gui
