#include "views/widgets/sentence.h"

#include <QtWidgets>

#include "views/paint/theme.h"

namespace spillway::widgets {

Sentence::Sentence(QWidget* parent) : QWidget(parent) {
  setMouseTracking(true);
  setSize(21);
}

void Sentence::setText(const QString& text, std::vector<Term> terms, bool isQuestion) {
  // A line never ends in the middle of "3 < K" or "a ← b".
  static const QRegularExpression sign(" ([<≥=←]) ");
  text_ = QString(text).replace(sign, "\u00A0\\1\u00A0");
  terms_ = std::move(terms);
  isQuestion_ = isQuestion;
  setAccessibleName(text);
  QAccessibleEvent said(this, QAccessible::Alert);
  QAccessible::updateAccessibility(&said);
  layOut();
}

void Sentence::setSize(double pixels, int lines) {
  pixels_ = pixels;
  setFixedHeight(qRound(pixels * (1.2 * lines + 0.2)));
  layOut();
}

void Sentence::resizeEvent(QResizeEvent*) { layOut(); }

void Sentence::layOut() {
  double used = 0;
  layout_.setText(text_);
  for (int pixels = qRound(pixels_); pixels >= 9; --pixels) {
    QFont font = paint::proseFont(pixels);
    font.setBold(isQuestion_);
    layout_.setFont(font);
    used = 0;
    layout_.beginLayout();
    for (QTextLine line = layout_.createLine(); line.isValid(); line = layout_.createLine()) {
      line.setLineWidth(width());
      // Qt would also break a name such as "i.1" after its dot.
      const int end = line.textStart() + line.textLength();
      const int afterSpace = static_cast<int>(text_.lastIndexOf(' ', end - 1)) + 1;
      if (end < text_.size() && afterSpace > line.textStart() && afterSpace < end)
        line.setNumColumns(afterSpace - line.textStart());
      line.setPosition({0, used});
      used += line.height();
    }
    layout_.endLayout();
    if (used <= height()) break;
  }
  layout_.setPosition({0, std::max(0.0, std::floor((height() - used) / 2))});
  update();
}

QList<QRectF> Sentence::boxesOf(const Term& term) const {
  QList<QRectF> boxes;
  for (int i = 0; i < layout_.lineCount(); ++i) {
    const QTextLine line = layout_.lineAt(i);
    const int from = std::max(term.start, line.textStart());
    const int to = std::min(term.start + term.length, line.textStart() + line.textLength());
    if (from < to)
      boxes.push_back(QRectF(line.cursorToX(from), line.y(),
                             line.cursorToX(to) - line.cursorToX(from), line.height())
                          .translated(layout_.position()));
  }
  return boxes;
}

QPoint Sentence::placeOf(const Term& term) const {
  return boxesOf(term).value(0).center().toPoint();
}

const Sentence::Term* Sentence::termAt(QPointF point) const {
  for (const Term& term : terms_)
    for (const QRectF& box : boxesOf(term))
      if (box.contains(point)) return &term;
  return nullptr;
}

void Sentence::paintEvent(QPaintEvent*) {
  QPainter painter(this);
  painter.setPen(palette().color(isQuestion_ ? QPalette::Link : QPalette::WindowText));
  layout_.draw(&painter, {});
  painter.setPen(QPen(palette().color(QPalette::PlaceholderText), 1, Qt::DotLine));
  for (const Term& term : terms_)
    for (const QRectF& box : boxesOf(term))
      painter.drawLine(QLineF(box.bottomLeft(), box.bottomRight()).translated(0, -0.08 * pixels()));
}

void Sentence::mouseMoveEvent(QMouseEvent* event) {
  const Term* term = termAt(event->position());
  setCursor(term != nullptr ? Qt::WhatsThisCursor : Qt::ArrowCursor);
  QToolTip::showText(event->globalPosition().toPoint(),
                     term == nullptr ? QString()
                                     : "<qt><b>" + term->name.toHtmlEscaped() +
                                           "</b>: " + term->meaning.toHtmlEscaped() + "</qt>",
                     this);
}

void Sentence::mouseReleaseEvent(QMouseEvent* event) {
  if (const Term* term = termAt(event->position())) emit termClicked(term->name);
}

}  // namespace spillway::widgets
