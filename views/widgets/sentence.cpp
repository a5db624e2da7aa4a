#include "views/widgets/sentence.h"

#include <QPainter>
#include <QRegularExpression>

#include "views/paint/theme.h"

namespace spillway::widgets {

Sentence::Sentence(QWidget* parent) : QWidget(parent) { setZoom(1); }

void Sentence::setText(const QString& text) {
  // A line never ends in the middle of "3 < K" or "a ← b".
  static const QRegularExpression sign(" ([<≥=←]) ");
  text_ = QString(text).replace(sign, "\u00A0\\1\u00A0");
  setAccessibleName(text);
  update();
}

void Sentence::setZoom(double zoom) {
  pixels_ = 21 * zoom;
  setFixedHeight(qRound(pixels_ * 2.6));
  update();
}

void Sentence::paintEvent(QPaintEvent*) {
  constexpr int kFlags = int{Qt::AlignLeft} | Qt::AlignVCenter | Qt::TextWordWrap;
  QPainter painter(this);
  for (int pixels = qRound(pixels_); pixels >= 9; --pixels) {
    painter.setFont(paint::proseFont(pixels));
    if (painter.boundingRect(rect(), kFlags, text_).height() <= height()) break;
  }
  painter.drawText(rect(), kFlags, text_);
}

}  // namespace spillway::widgets
