#include "views/widgets/timeline.h"

#include <QtWidgets>

namespace spillway::widgets {

using figure::Ink;

Timeline::Timeline(QWidget* parent) : QWidget(parent) {
  setMouseTracking(true);
  setMinimumSize(120, 34);
  setAccessibleName(tr("Timeline"));
}

void Timeline::setCells(std::vector<Cell> cells) {
  cells_ = std::move(cells);
  update();
}

void Timeline::setBookmarks(std::vector<int> steps) {
  bookmarks_ = std::move(steps);
  update();
}

void Timeline::setCurrent(int step, bool hideLater) {
  current_ = step;
  hideLater_ = hideLater;
  update();
}

void Timeline::setTheme(paint::Theme theme) {
  theme_ = theme;
  update();
}

int Timeline::cellOf(int step) const {
  return static_cast<int>(std::ranges::lower_bound(cells_, step, {}, &Cell::step) - cells_.begin());
}

int Timeline::cellAt(double x) const {
  return std::clamp(static_cast<int>(x / cellWidth()), 0, count() - 1);
}

// A name that does not fit loses what follows its comma, and then its later words.
void Timeline::paintPhases(QPainter& painter, double bottom) const {
  painter.setFont(paint::proseFont(std::max(13.0, 0.36 * height())));
  for (int first = 0, end = 0; first < shownCount(); first = end) {
    QString name = cells_[first].phase;
    while (end < shownCount() && cells_[end].phase == name) ++end;
    const QRectF box(first * cellWidth(), 0, (end - first) * cellWidth(), bottom);
    if (first > 0 && box.width() > 3)
      painter.fillRect(QRectF(std::floor(box.left()), 0, 1, height()),
                       paint::colourOf(Ink::Faint, theme_));
    const bool isNumbered = name.count(' ') == 1 && name.back().isDigit();
    while (!name.isEmpty() && painter.fontMetrics().horizontalAdvance(name) > box.width() - 8)
      name = name.contains(',') ? name.section(',', 0, 0)
             : isNumbered       ? name.section(' ', 1)
                                : name.section(' ', 0, 0).left(name.contains(' ') ? -1 : 0);
    const bool isPresent = reached() > first && reached() <= end;
    painter.setPen(paint::colourOf(isPresent ? Ink::Text : Ink::Muted, theme_));
    painter.drawText(box.adjusted(5, 0, 0, 0), Qt::AlignVCenter, name);
  }
}

void Timeline::paintEvent(QPaintEvent*) {
  if (cells_.empty()) return;
  QPainter painter(this);
  const auto colour = [&](Ink ink) { return paint::colourOf(ink, theme_); };
  const double cell = cellWidth();
  const double full = height();
  const double band = 0.42 * full;
  painter.fillRect(rect(), colour(Ink::Paper));
  painter.fillRect(QRectF(0, 0, cell * reached(), full), colour(Ink::Highlight));
  paintPhases(painter, full - band);

  // Where several steps share a pixel, the weightiest stands for them.
  for (int at = 0; at < shownCount();) {
    const double left = std::floor(at * cell);
    const figure::StepMark* mark = &cells_[at].mark;
    for (++at; at < shownCount() && std::floor(at * cell) == left; ++at)
      if (cells_[at].mark.weight > mark->weight) mark = &cells_[at].mark;
    const double wide = std::max(1.0, std::floor(at * cell) - left - (cell >= 3 ? 1 : 0));
    const double tall = band * mark->weight / (cell < 12 ? 4.4 : 8);
    painter.fillRect(QRectF(left, full - tall, wide, tall),
                     colour(mark->ink == Ink::Muted ? Ink::Faint : mark->ink));
  }
  painter.setPen(Qt::NoPen);
  painter.setBrush(colour(Ink::Accent));
  for (const int step : bookmarks_) {
    const double x = std::floor(cellOf(step) * cell);
    painter.drawPolygon(QPolygonF({{x, 0}, {x + 0.25 * full, 0}, {x, 0.25 * full}}));
  }
  painter.fillRect(QRectF(std::max(0.0, std::floor(reached() * cell) - 3), full - band, 3, band),
                   colour(Ink::Accent));
}

// A click on a phase's name goes to its beginning.
void Timeline::mousePressEvent(QMouseEvent* event) {
  if (cells_.empty() || event->button() != Qt::LeftButton) return;
  int at = cellAt(event->position().x());
  const bool isOnName = event->position().y() < 0.45 * height() && !cells_[at].phase.isEmpty();
  while (isOnName && at > 0 && cells_[at - 1].phase == cells_[at].phase) --at;
  emit picked(cells_[at].step);
}

void Timeline::mouseMoveEvent(QMouseEvent* event) {
  if (cells_.empty()) return;
  const int at = cellAt(event->position().x());
  const auto& [step, mark, phase] = cells_[at];
  if (event->buttons().testFlag(Qt::LeftButton))
    emit picked(step);
  else if (at < shownCount() && !mark.kind.empty())
    QToolTip::showText(
        event->globalPosition().toPoint(),
        tr("%1\nStep %2: %3").arg(phase).arg(step + 1).arg(QString::fromUtf8(mark.kind)).trimmed(),
        this);
}

}  // namespace spillway::widgets
