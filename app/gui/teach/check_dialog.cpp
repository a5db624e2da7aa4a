#include "app/gui/teach/check_dialog.h"

#include "app/workbench/files.h"
#include "app/workbench/teach/homework.h"
#include "app/workbench/teach/html_text.h"
#include "views/scenes/teach/marking_feedback.h"

namespace spillway::gui {

CheckDialog::CheckDialog(workbench::Source source, pipeline::Options options, QWidget* parent)
    : QDialog(parent),
      source_(std::move(source)),
      options_(std::move(options)),
      program_(new widgets::Editor),
      answer_(named<widgets::Editor>("answer")),
      verdict_(named<QLabel>("verdict")),
      findings_(named<QListWidget>("findings")) {
  setWindowTitle(tr("Check an Answer"));
  resize(900, 620);
  program_->setPlainText(qt(source_.text));
  program_->setReadOnly(true);
  answer_->setPlaceholderText(
      tr("Steps, such as \"simplify a\";\nan assignment, such as \"a = r1\";\nor your allocator's "
         "code."));
  verdict_->setTextFormat(Qt::PlainText);
  verdict_->setWordWrap(true);
  findings_->setAccessibleName(tr("Findings"));
  findings_->setWordWrap(true);
  for (widgets::Editor* editor : {program_, answer_}) {
    editor->setTabChangesFocus(true);
    editor->setTheme(themeOf(*this));
  }

  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
  connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
  connect(buttons->addButton(tr("&Open an Answer…"), QDialogButtonBox::ActionRole),
          &QPushButton::clicked, this, [this] {
            const QString path = QFileDialog::getOpenFileName(this, tr("Open an Answer"));
            if (!path.isEmpty()) openAnswer(path);
          });
  auto* grid = new QGridLayout(this);
  for (int column = 0; const auto& [title, editor] :
                       {std::pair(tr("&Problem"), program_), std::pair(tr("&Answer"), answer_)}) {
    auto* label = new QLabel(title);
    label->setBuddy(editor);
    grid->addWidget(label, 0, column);
    grid->addWidget(editor, 1, column++);
  }
  grid->addWidget(verdict_, 2, 0, 1, 2);
  grid->addWidget(findings_, 3, 0, 1, 2);
  grid->addWidget(buttons, 4, 0, 1, 2);
  grid->setRowStretch(1, 3);
  grid->setRowStretch(3, 1);
  answer_->setFocus();

  pause_.setSingleShot(true);
  pause_.setInterval(300);
  connect(&pause_, &QTimer::timeout, this, &CheckDialog::check);
  connect(answer_, &QPlainTextEdit::textChanged, &pause_, qOverload<>(&QTimer::start));
  connect(findings_, &QListWidget::currentRowChanged, this, &CheckDialog::showFinding);
}

void CheckDialog::openAnswer(const QString& path) {
  try {
    const std::string file = path.toStdString();
    answer_->setPlainText(qt(workbench::plainTextOf(file, workbench::readText(file))));
  } catch (const std::exception&) {
    verdict_->setText(inWords(diagnosticOf(std::current_exception())));
  }
}

void CheckDialog::check() {
  verdict_->setText(tr("Checking…"));
  worker_.start(
      [this, source = source_, options = options_, answer = answer_->text().toStdString()](
          const std::stop_token& stop) mutable -> std::function<void()> {
        options.stop = stop;
        bool inAnswer = false;
        try {
          const teach::Marking marking = workbench::markingOf(source, options);
          inAnswer = true;
          return [this, marks = mark(marking, answer)] { display(marks); };
        } catch (const std::exception& error) {
          inAnswer = inAnswer && dynamic_cast<const teach::ProblemError*>(&error) == nullptr;
          return [this, inAnswer, failure = diagnosticOf(std::current_exception())] {
            display({});
            verdict_->setText(qt(workbench::whyUnmarked(failure, inAnswer)));
            if (inAnswer) answer_->setError(failure.span);
          };
        }
      });
}

void CheckDialog::display(teach::Marks marks) {
  findings_->clear();
  marks_ = std::move(marks);
  verdict_->setText(qt(workbench::verdictOn(marks_)));
  for (const teach::Finding& finding : marks_.findings)
    findings_->addItem(qt(workbench::inWords(finding)));
  findings_->setCurrentRow(0);
  if (marks_.findings.empty()) showFinding(-1);
}

// The line that reads is lit as a step's is, and the line that overwrote as a selection.
void CheckDialog::showFinding(int row) {
  const teach::Finding finding = row < 0 ? teach::Finding{} : marks_.findings.at(row);
  const teach::Misread& misread = finding.misread;
  const QString variable = qt(misread.expected);
  program_->setMarks({finding.line, misread.programWriter, variable});
  answer_->setError(std::nullopt);
  if (marks_.form == teach::Marks::Form::Code)
    answer_->setMarks({finding.span.line, misread.writer, qt(misread.place)});
  else
    answer_->setMarks({finding.span.line});
  if (finding.line == 0) return;
  program_->setTextCursor(QTextCursor(program_->document()->findBlockByNumber(finding.line - 1)));
  emit lineChosen(finding.line, variable);
}

}  // namespace spillway::gui
