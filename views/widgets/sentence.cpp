#include "views/widgets/sentence.h"

#include <QPainter>

#include "views/paint/theme.h"

namespace spillway::widgets {

Sentence::Sentence(QWidget* parent) : QWidget(parent) { setZoom(1); }

void Sentence::setText(const QString& text) {
  text_ = text;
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
