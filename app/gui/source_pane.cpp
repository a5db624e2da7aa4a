#include "app/gui/source_pane.h"

#include <QFileInfo>

#include "app/gui/worker.h"

namespace spillway::gui {

SourcePane::SourcePane(QWidget* parent)
    : QWidget(parent),
      editor_(new widgets::Editor),
      viewer_(new widgets::Editor),
      tabs_(named<QTabBar>("files")),
      message_(named<QLabel>("message")) {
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
  layout->addWidget(tabs_);
  layout->addWidget(editor_, 1);
  layout->addWidget(viewer_, 1);
  layout->addWidget(message_);
  setFocusProxy(editor_);
  connect(editor_, &QPlainTextEdit::textChanged, this, &SourcePane::edited);

  viewer_->setObjectName("otherFile");
  viewer_->setReadOnly(true);
  viewer_->setC(true);
  viewer_->hide();
  tabs_->setDocumentMode(true);
  tabs_->setExpanding(false);
  tabs_->setAutoHide(true);
  tabs_->setAccessibleName(tr("The program's files"));
  connect(tabs_, &QTabBar::currentChanged, this, &SourcePane::showTab);
  for (const widgets::Editor* each : {editor_, viewer_})
    connect(each, &widgets::Editor::picked, this, [this](int line, const QString& name) {
      if (fileInView() == markedFile_) emit picked(line, name);
    });
}

void SourcePane::load(const std::string& text) {
  editor_->setPlainText(qt(text));
  editor_->document()->setModified(false);
  setOtherFiles({}, {});
  showNotes({});
}

void SourcePane::setOtherFiles(const std::string& mainName, std::vector<ir::SourceFile> files) {
  if (files == files_) return;
  const int shown = fileInView();
  while (tabs_->count() > 0) tabs_->removeTab(tabs_->count() - 1);
  files_ = std::move(files);
  const auto add = [&](const std::string& path, const QString& tip) {
    tabs_->setTabToolTip(tabs_->addTab(QFileInfo(qt(path)).fileName().replace('&', "&&")), tip);
  };
  add(mainName, {});
  for (const ir::SourceFile& file : files_)
    add(file.name, tr("This file is only shown here. It is read again at each edit."));
  showFile(shown);
}

int SourcePane::fileInView() const {
  return tabs_->currentIndex() > 0 ? fileNamed(files_[tabs_->currentIndex() - 1].name) : 0;
}

void SourcePane::showFile(int file) {
  const auto found = std::ranges::find(
      files_, file, [](const ir::SourceFile& each) { return fileNamed(each.name); });
  tabs_->setCurrentIndex(found == files_.end() ? 0 : static_cast<int>(found - files_.begin()) + 1);
}

void SourcePane::showTab(int tab) {
  viewer_->setPlainText(tab > 0 ? qt(files_[tab - 1].text) : QString());
  editor_->setVisible(tab <= 0);
  viewer_->setVisible(tab > 0);
  setMarks(markedFile_, marks_);
  viewer_->setError(error_ && tab > 0 && error_->file == fileInView() ? error_ : std::nullopt);
}

void SourcePane::setMarks(int file, const widgets::Editor::Marks& marks) {
  marks_ = marks;
  if (std::exchange(markedFile_, file) != file && !editor_->hasFocus()) showFile(file);
  editor_->setMarks(file == 0 ? marks : widgets::Editor::Marks());
  viewer_->setMarks(file == fileInView() ? marks : widgets::Editor::Marks());
}

void SourcePane::setZoom(double zoom) {
  editor_->setZoom(zoom);
  viewer_->setZoom(zoom);
}

void SourcePane::showNotes(const Notes& notes) {
  constexpr std::size_t kMost = 2;
  QStringList lines;
  for (std::size_t i = 0; i < std::min(notes.size(), kMost); ++i)
    lines.push_back(tr("Note: ") + qt(notes[i].message));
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
  editor_->setError(error && error->file == 0 ? error : std::nullopt);
  viewer_->setError(error && error->file == fileInView() ? error : std::nullopt);
  message_->setText(text);
  message_->setVisible(!text.isEmpty());
  setTheme(theme_);
}

void SourcePane::setTheme(paint::Theme theme) {
  using figure::Ink;
  theme_ = theme;
  editor_->setTheme(theme);
  viewer_->setTheme(theme);
  QPalette colours;
  colours.setColor(QPalette::Window, paint::colourOf(error_ ? Ink::Warn : Ink::Panel, theme));
  colours.setColor(QPalette::WindowText, paint::colourOf(error_ ? Ink::Paper : Ink::Muted, theme));
  message_->setPalette(colours);
}

bool SourcePane::eventFilter(QObject* watched, QEvent* event) {
  if (event->type() == QEvent::MouseButtonPress && error_ && error_->line > 0) {
    showFile(error_->file);
    widgets::Editor* shown = fileInView() == 0 ? editor_ : viewer_;
    if (fileInView() == error_->file) shown->goTo(*error_);
    shown->setFocus();
  }
  return QWidget::eventFilter(watched, event);
}

}  // namespace spillway::gui
