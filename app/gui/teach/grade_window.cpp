#include "app/gui/teach/grade_window.h"

#include "app/gui/dialogs.h"
#include "app/workbench/files.h"
#include "app/workbench/teach/class_summary.h"
#include "app/workbench/teach/homework.h"
#include "app/workbench/teach/problem_set.h"
#include "views/scenes/teach/exercise.h"
#include "views/scenes/teach/mistake_sight.h"

namespace spillway::gui {

GradeWindow::GradeWindow(const QString& homework, QWidget* parent)
    : QDialog(parent),
      homework_(named<QLineEdit>("homework", homework)),
      answers_(named<QLineEdit>("answers")),
      gradebook_(named<QLineEdit>("gradebook")),
      results_(named<QLineEdit>("results")),
      status_(
          named<QLabel>("status", tr("Drop the course site's zip here, or a folder of answers."))),
      table_(named<QTreeWidget>("grades")),
      board_(new Board("mistake")),
      sentence_(new widgets::Sentence),
      feedback_(named<QPlainTextEdit>("feedback")) {
  setWindowTitle(tr("Grade a Class"));
  setAcceptDrops(true);
  resize(1180, 660);
  homework_->setPlaceholderText(tr("The folder that Set Homework wrote"));
  answers_->setPlaceholderText(tr("A zip or a folder"));
  gradebook_->setPlaceholderText(tr("The site's CSV, if it is to be filled in"));
  results_->setPlaceholderText(tr("Beside the homework, with -grades after its name"));
  auto* fields = new QGridLayout;
  for (int i = 0;
       const auto& [title, field, isFolder] : {std::tuple(tr("&Homework"), homework_, true),
                                               {tr("&Answers"), answers_, false},
                                               {tr("&Results"), results_, true},
                                               {tr("Grade&book"), gradebook_, false}}) {
    auto* label = new QLabel(title);
    label->setBuddy(field);
    fields->addWidget(label, i / 2, i % 2 * 2);
    fields->addLayout(withBrowser(field, isFolder), i / 2, i % 2 * 2 + 1);
    ++i;
  }
  auto* go = named<QPushButton>("grade", tr("&Grade"));
  go->setDefault(true);
  fields->addWidget(go, 0, 4);
  connect(go, &QPushButton::clicked, this, &GradeWindow::grade);
  connect(&grader_, &Worker::busyChanged, go, &QWidget::setDisabled);

  status_->setTextFormat(Qt::PlainText);
  status_->setWordWrap(true);
  table_->setAccessibleName(tr("Marks"));
  table_->setHeaderLabels({tr("Student"), tr("Status"), tr("Percent")});
  table_->setRootIsDecorated(false);
  table_->setSortingEnabled(true);
  table_->sortByColumn(-1, Qt::AscendingOrder);
  table_->setColumnWidth(0, 220);
  connect(table_, &QTreeWidget::currentItemChanged, this, &GradeWindow::showStudent);
  board_->setTheme(themeOf(*this));
  board_->setAccessibleName(tr("The first mistake"));
  sentence_->setSize(17, 3);
  feedback_->setAccessibleName(tr("The student's feedback"));
  feedback_->setReadOnly(true);

  auto* grid = new QGridLayout(this);
  grid->addLayout(fields, 0, 0, 1, 2);
  grid->addWidget(status_, 1, 0, 1, 2);
  grid->addWidget(table_, 2, 0);
  grid->addWidget(feedback_, 3, 0, 2, 1);
  grid->addWidget(board_, 2, 1, 2, 1);
  grid->addWidget(sentence_, 4, 1);
  grid->setColumnStretch(0, 2);
  grid->setColumnStretch(1, 3);
  grid->setRowStretch(2, 3);
  grid->setRowStretch(3, 1);
}

void GradeWindow::take(const QString& path) {
  const bool isHomework =
      QFileInfo::exists(QDir(path).filePath(qt(workbench::ProblemSet::kList))) &&
      QFileInfo::exists(QDir(path).filePath("problems"));
  (isHomework                                   ? homework_
   : path.endsWith(".csv", Qt::CaseInsensitive) ? gradebook_
                                                : answers_)
      ->setText(path);
  if (!answers_->text().isEmpty()) grade();
}

void GradeWindow::offer(const QString& answers) {
  answers_->setText(answers);
  status_->setText(tr("Check that the homework is the right one, and press Grade."));
}

void GradeWindow::dragEnterEvent(QDragEnterEvent* event) {
  if (event->mimeData()->urls().value(0).isLocalFile()) event->acceptProposedAction();
}

void GradeWindow::dropEvent(QDropEvent* event) {
  for (const QUrl& url : event->mimeData()->urls()) take(url.toLocalFile());
}

void GradeWindow::grade() {
  if (homework_->text().isEmpty())
    return status_->setText(tr("Now drop or name the folder of the homework."));
  if (answers_->text().isEmpty()) return status_->setText(tr("Now drop or name the answers."));
  const QString homework = QFileInfo(QDir::cleanPath(homework_->text())).absoluteFilePath();
  const workbench::Grading grading{
      .set = homework.toStdString(),
      .answers = answers_->text().toStdString(),
      .folder =
          (results_->text().isEmpty() ? homework + "-grades" : results_->text()).toStdString(),
      .gradebook = {.path = gradebook_->text().toStdString()}};
  table_->clear();
  status_->setText(tr("Marking…"));
  grader_.start(
      [this, grading](const std::stop_token&) {
        return [this, grading, result = workbench::grade(grading)] {
          grades_ = result.grades;
          QStringList outcome = {tr("%1. The marks and the feedback are in %2.")
                                     .arg(qt(workbench::tallyOf(grades_)), qt(grading.folder))};
          if (!result.gradebook.empty()) outcome << tr("Gradebook: %1.").arg(qt(result.gradebook));
          QStringList notes;
          for (const std::string& note : result.notes) notes << qt(note);
          if (!notes.empty()) outcome << tr("See the notes below.");
          listGrades(outcome.join(' '));
          feedback_->setPlainText(notes.join('\n'));
          if (notes.empty())
            table_->setCurrentItem(table_->findItems("wrong", Qt::MatchExactly, 1).value(0));
          emit graded(qt(grading.set));
        };
      },
      [this](const Diagnostic& failure) { status_->setText(inWords(failure)); });
}

void GradeWindow::listGrades(const QString& outcome) {
  status_->setText(outcome);
  for (int i = 0; const workbench::Grade& grade : grades_) {
    auto* row = new QTreeWidgetItem(
        {qt(grade.student.name.empty() ? grade.answer : grade.student.name), qt(grade.status)});
    if (const std::optional<double> share = grade.share())
      row->setData(2, Qt::DisplayRole, qRound(1000 * *share) / 10.0);
    row->setData(0, Qt::UserRole, i++);
    table_->addTopLevelItem(row);
  }
}

void GradeWindow::showStudent() {
  artist_.cancel();
  board_->display({}, false);
  sentence_->setText({});
  feedback_->clear();
  if (table_->currentItem() == nullptr) return;
  const workbench::Grade& grade = grades_.at(table_->currentItem()->data(0, Qt::UserRole).toInt());
  QString feedback = qt(grade.feedback);
  for (const std::string& note : grade.notes) feedback += '\n' + tr("For you alone: ") + qt(note);
  feedback_->setPlainText(feedback);
  if (!grade.marks) return sentence_->setText(qt(grade.remark));
  artist_.start(
      [this, path = grade.problem, marks = *grade.marks](const std::stop_token& stop) {
        const scenes::MistakeSight sight = scenes::sightOf(
            workbench::markingOf({path, workbench::readText(path)}, {}), marks, stop);
        return [this, sight, showing = showingOf(*sight.run, nullptr, stop)] {
          board_->display({.showing = showing,
                           .stage = sight.stage,
                           .step = sight.step,
                           .view = std::string(sight.stage->exercise->views[0]),
                           .cues = sight.cues,
                           .selection = showing->completed(sight.selection)},
                          false);
          sentence_->setText(qt(sight.sentence));
        };
      },
      [this](const Diagnostic& failure) { sentence_->setText(inWords(failure)); });
}

}  // namespace spillway::gui
