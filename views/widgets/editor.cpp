#include "views/widgets/editor.h"

#include <QtWidgets>

namespace spillway::widgets {
namespace {

using figure::Ink;

constexpr int kMostNameMarks = 400;
const QString kNameCharacter = QStringLiteral(R"([\w.%'′])");

QRegularExpression wholeName(const QString& pattern) {
  return QRegularExpression(QString("(?<!%1)%2(?!%1)").arg(kNameCharacter, pattern),
                            QRegularExpression::UseUnicodePropertiesOption);
}

}  // namespace

Editor::Editor(QWidget* parent)
    : QPlainTextEdit(parent),
      gutter_(new QWidget(this)),
      highlighter_(new Highlighter(document())) {
  setLineWrapMode(NoWrap);
  setFrameShape(NoFrame);
  setTabChangesFocus(true);
  setAccessibleName(tr("Source"));
  setPlaceholderText(tr("Type or paste textbook code, Bril, C, RISC-V assembly or a graph."));
  gutter_->installEventFilter(this);
  connect(this, &QPlainTextEdit::blockCountChanged, this, &Editor::layOutGutter);
  connect(this, &QPlainTextEdit::updateRequest, gutter_, qOverload<>(&QWidget::update));
  setZoom(1);
}

QString Editor::text() const {
  return document()->toRawText().replace(QChar::ParagraphSeparator, '\n');
}

void Editor::setMarks(Marks marks) {
  const int line = marks.pickedLine != marks_.pickedLine && marks.pickedLine > 0 ? marks.pickedLine
                   : marks.stepLine != marks_.stepLine                           ? marks.stepLine
                                                                                 : 0;
  marks_ = std::move(marks);
  updateMarks();
  // The view follows the marks, but is never pulled away from someone who is typing.
  if (line <= 0 || line > blockCount() || hasFocus()) return;
  QScrollBar* bar = verticalScrollBar();
  const int row = document()->findBlockByNumber(line - 1).firstLineNumber();
  if (row < bar->value() || row >= bar->value() + bar->pageStep())
    bar->setValue(row - bar->pageStep() / 4);
}

void Editor::setError(std::optional<SourceSpan> span) {
  error_ = span;
  updateMarks();
  gutter_->update();
}

void Editor::goTo(SourceSpan span) {
  span.length = 0;
  setTextCursor(cursorAt(span));
  centerCursor();
}

void Editor::setTheme(paint::Theme theme) {
  theme_ = theme;
  const QSignalBlocker quiet(this);  // New colours are no edit.
  highlighter_->setTheme(theme);
  updateMarks();
}

void Editor::setC(bool isC) {
  const QSignalBlocker quiet(this);
  highlighter_->setC(isC);
}

void Editor::setStripes(std::map<int, int> stripes) {
  stripes_ = std::move(stripes);
  gutter_->update();
}

void Editor::setZoom(double zoom) {
  setFont(paint::monoFont(13 * zoom));
  setTabStopDistance(8 * fontMetrics().horizontalAdvance(' '));
  layOutGutter();
}

// Spans count code points, and Qt counts UTF-16 units.
QTextCursor Editor::cursorAt(SourceSpan span) const {
  const QTextBlock block =
      document()->findBlockByNumber(std::clamp(span.line, 1, blockCount()) - 1);
  const QString line = block.text();
  const auto positionOf = [&](int column) {
    int index = 0;
    for (; column > 1 && index < line.size(); --column)
      index += line[index].isHighSurrogate() ? 2 : 1;
    return block.position() + index;
  };
  QTextCursor cursor(document());
  cursor.setPosition(positionOf(span.column));
  cursor.setPosition(positionOf(span.column + span.length), QTextCursor::KeepAnchor);
  return cursor;
}

void Editor::updateMarks() {
  QList<QTextEdit::ExtraSelection> marks;
  const auto mark = [&](const QTextCursor& cursor) -> QTextCharFormat& {
    marks.push_back({cursor, {}});
    return marks.back().format;
  };
  for (const auto& [line, ink] :
       {std::pair(marks_.stepLine, Ink::Highlight), std::pair(marks_.pickedLine, Ink::Picked)}) {
    if (line <= 0 || line > blockCount()) continue;
    QTextCharFormat& format = mark(cursorAt({line, 1, 0}));
    format.setBackground(paint::colourOf(ink, theme_));
    format.setProperty(QTextFormat::FullWidthSelection, true);
  }
  if (!marks_.pickedName.isEmpty()) {
    const QRegularExpression name = wholeName(QRegularExpression::escape(marks_.pickedName));
    QTextCursor found;
    while (marks.size() < kMostNameMarks &&
           !(found = document()->find(name, found, QTextDocument::FindCaseSensitively)).isNull())
      mark(found).setBackground(paint::colourOf(Ink::Picked, theme_));
  }
  if (error_ && error_->line > 0) {
    QTextCursor cursor = cursorAt({error_->line, error_->column, std::max(error_->length, 1)});
    if (!cursor.hasSelection() &&
        !cursor.atBlockStart())  // Something is missing at the line's end.
      cursor.movePosition(QTextCursor::PreviousCharacter, QTextCursor::KeepAnchor);
    QTextCharFormat& format = mark(cursor);
    format.setUnderlineStyle(QTextCharFormat::WaveUnderline);
    format.setUnderlineColor(paint::colourOf(Ink::Warn, theme_));
    format.setForeground(paint::colourOf(Ink::Warn, theme_));
  }
  setExtraSelections(marks);
}

void Editor::layOutGutter() {
  const int width =
      fontMetrics().horizontalAdvance(QString::number(std::max(blockCount(), 10))) + 16;
  setViewportMargins(width, 0, 0, 0);
  gutter_->setGeometry(0, 0, width, height());
}

void Editor::paintGutter() {
  QPainter painter(gutter_);
  painter.fillRect(gutter_->rect(), paint::colourOf(Ink::Panel, theme_));
  for (QTextBlock block = firstVisibleBlock(); block.isValid(); block = block.next()) {
    const QRectF area = blockBoundingGeometry(block).translated(contentOffset());
    if (area.top() > viewport()->height()) break;
    const QRectF cell(0, area.top(), gutter_->width(), fontMetrics().height());
    const bool faulty = error_ && error_->line == block.blockNumber() + 1;
    if (faulty) painter.fillRect(cell, paint::colourOf(Ink::Warn, theme_));
    if (const auto stripe = stripes_.find(block.blockNumber() + 1); stripe != stripes_.end())
      painter.fillRect(QRectF(cell.right() - 7, area.top(), 6, area.height()),
                       QColor(figure::registerColour(stripe->second, theme_)));
    painter.setPen(paint::colourOf(faulty ? Ink::Paper : Ink::Muted, theme_));
    painter.drawText(cell.adjusted(0, 0, -11, 0), Qt::AlignRight,
                     QString::number(block.blockNumber() + 1));
  }
}

bool Editor::eventFilter(QObject* watched, QEvent* event) {
  if (watched == gutter_ && event->type() == QEvent::Paint) paintGutter();
  return QPlainTextEdit::eventFilter(watched, event);
}

void Editor::resizeEvent(QResizeEvent* event) {
  QPlainTextEdit::resizeEvent(event);
  layOutGutter();
}

void Editor::mouseReleaseEvent(QMouseEvent* event) {
  QPlainTextEdit::mouseReleaseEvent(event);
  const QTextCursor cursor = textCursor();
  QString name;
  for (const QRegularExpressionMatch& match :
       wholeName(kNameCharacter + '+').globalMatch(cursor.block().text()))
    if (match.capturedStart() <= cursor.positionInBlock() &&
        cursor.positionInBlock() <= match.capturedEnd())
      name = match.captured();
  emit picked(cursor.blockNumber() + 1, name);
}

void Editor::keyPressEvent(QKeyEvent* event) {
  if (event->key() == Qt::Key_Escape)
    emit escaped();
  else if (event->matches(QKeySequence::InsertLineSeparator))  // Not a line end to any reader.
    insertPlainText("\n");
  else
    QPlainTextEdit::keyPressEvent(event);
}

// A dropped file is left for the window to open.
bool Editor::canInsertFromMimeData(const QMimeData* source) const {
  return !source->hasUrls() && QPlainTextEdit::canInsertFromMimeData(source);
}

}  // namespace spillway::widgets
