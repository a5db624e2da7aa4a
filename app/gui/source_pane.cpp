#include "app/gui/source_pane.h"

#include <QFileDialog>
#include <QFileInfo>
#include <QMessageBox>
#include <QVBoxLayout>

#include "app/gui/dialogs.h"
#include "app/gui/worker.h"
#include "app/workbench/files.h"

namespace spillway::gui {
namespace {

QString extensionOf(front::Format format) {
  using enum front::Format;
  switch (format) {
    case Bril: return "bril";
    case BrilJson: return "json";
    case Dot: return "dot";
    case Dimacs: return "col";
    case AppelGeorge: return "txt";
    case C: return "c";
    case ExtendedC: return "sw";
    case Riscv: return "s";
    case Textbook: break;
  }
  return "tac";
}

}  // namespace

SourcePane::SourcePane(QWidget* parent)
    : QWidget(parent), editor_(new widgets::Editor), message_(new QLabel) {
  message_->setObjectName("message");
  message_->setWordWrap(true);
  message_->setTextFormat(Qt::PlainText);
  message_->setMargin(4);
  message_->setAutoFillBackground(true);
  message_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  message_->installEventFilter(this);
  message_->hide();
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(0, 0, 0, 0);
  layout->setSpacing(0);
  layout->addWidget(editor_, 1);
  layout->addWidget(message_);
  setFocusProxy(editor_);
  connect(editor_, &QPlainTextEdit::textChanged, this, &SourcePane::edited);
}

// Without a file there is no extension to go by, so any notation can be pasted over a sample.
workbench::Source SourcePane::source() const {
  return {path_.toStdString(), editor_->text().toStdString(), format_};
}

void SourcePane::load(const workbench::Source& source, const QString& path) {
  path_ = path;
  title_ = QFileInfo(QString::fromStdString(source.name)).fileName();
  format_ = source.format;
  crlf_ = source.text.find("\r\n") != std::string::npos;
  editor_->setPlainText(QString::fromStdString(source.text));
  editor_->document()->setModified(false);
  showNotes({});
}

bool SourcePane::mayDiscard() {
  if (!editor_->document()->isModified()) return true;
  QMessageBox question(QMessageBox::Warning, tr("Spillway"),
                       tr("Save the changes to %1?").arg(title_),
                       QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, this);
  question.setTextFormat(Qt::PlainText);
  const int answer = question.exec();
  return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save());
}

bool SourcePane::save() { return path_.isEmpty() ? saveAs() : saveTo(path_); }

bool SourcePane::saveAs() {
  const QString fitting = QFileInfo(title_).baseName() + '.' +
                          extensionOf(format_.value_or(front::formatOf("", source().text)));
  const QString path =
      QFileDialog::getSaveFileName(this, tr("Save As"), path_.isEmpty() ? fitting : path_);
  return !path.isEmpty() && saveTo(path);
}

bool SourcePane::saveTo(const QString& path) {
  try {
    workbench::writeFile(
        path.toStdString(),
        (crlf_ ? editor_->text().replace('\n', "\r\n") : editor_->text()).toUtf8());
  } catch (const workbench::FileError&) {
    complain(this, inWords(currentFailure()));
    return false;
  }
  path_ = path;
  title_ = QFileInfo(path).fileName();
  editor_->document()->setModified(false);
  emit saved();
  return true;
}

void SourcePane::showNotes(const Notes& notes) {
  constexpr std::size_t kMost = 2;
  QStringList lines;
  for (std::size_t i = 0; i < std::min(notes.size(), kMost); ++i)
    lines.push_back(tr("Note: ") + QString::fromStdString(notes[i].message));
  if (notes.size() > kMost) lines.push_back(tr("…and %1 more").arg(notes.size() - kMost));
  showMessage(lines.join('\n'), std::nullopt);
}

void SourcePane::showError(const Diagnostic& error, bool lastRunStays) {
  showMessage(inWords(error).left(400) +
                  (lastRunStays ? tr(". The last good run is still shown.") : QString()),
              error.span);
}

void SourcePane::showMessage(const QString& text, std::optional<SourceSpan> error) {
  error_ = error;
  editor_->setError(error);
  message_->setText(text);
  message_->setVisible(!text.isEmpty());
  setTheme(theme_);
}

void SourcePane::setTheme(paint::Theme theme) {
  using figure::Ink;
  theme_ = theme;
  editor_->setTheme(theme);
  QPalette colours;
  colours.setColor(QPalette::Window, paint::colourOf(error_ ? Ink::Warn : Ink::Panel, theme));
  colours.setColor(QPalette::WindowText, paint::colourOf(error_ ? Ink::Paper : Ink::Muted, theme));
  message_->setPalette(colours);
}

bool SourcePane::eventFilter(QObject* watched, QEvent* event) {
  if (event->type() == QEvent::MouseButtonPress && error_ && error_->line > 0) {
    editor_->goTo(*error_);
    editor_->setFocus();
  }
  return QWidget::eventFilter(watched, event);
}

}  // namespace spillway::gui
