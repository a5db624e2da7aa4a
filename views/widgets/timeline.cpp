#include "views/widgets/timeline.h"

#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>
#include <algorithm>
#include <array>

namespace spillway::widgets {
namespace {

using figure::Ink;

/// The rarer and graver a step, the taller its mark, so that it shows even among thousands.
struct Mark {
  std::string_view kind;
  const char* sign;
  Ink ink;
  int weight;  // 1 to 4.
};

constexpr auto kMarks = std::to_array<Mark>({
    {"", "·", Ink::Muted, 1},
    {"build", "B", Ink::Text, 4},
    {"simplify", "s", Ink::Muted, 1},
    {"coalesce", "C", Ink::Good, 2},
    {"park", "p", Ink::Accent, 2},
    {"wake", "w", Ink::Accent, 1},
    {"constrain", "x", Ink::Muted, 2},
    {"freeze", "F", Ink::Accent, 3},
    {"potential-spill", "?", Ink::Warn, 3},
    {"select", "r", Ink::Text, 1},
    {"spill", "!", Ink::Warn, 4},
    {"uncolour", "u", Ink::Warn, 2},
    {"undo", "U", Ink::Warn, 2},
    {"dead-copy", "d", Ink::Muted, 2},
    {"spill-coalesce", "M", Ink::Good, 3},
    {"propagate", "P", Ink::Warn, 3},
    {"slot", "S", Ink::Text, 2},
    {"rewrite", "R", Ink::Warn, 3},
    {"done", "✓", Ink::Good, 4},
    {"give-up", "G", Ink::Accent, 3},
    {"intervals", "I", Ink::Text, 3},
    {"expire", "e", Ink::Muted, 1},
    {"seed", "H", Ink::Text, 3},
    {"bound", "≥", Ink::Accent, 2},
    {"improve", "↓", Ink::Good, 3},
    {"solve", "=", Ink::Good, 4},
    {"iterate", "↻", Ink::Text, 4},
    {"scan", "·", Ink::Muted, 1},
    {"entry", "E", Ink::Text, 4},
    {"copy", "‖", Ink::Text, 4},
    {"move", "m", Ink::Muted, 1},
    {"break", "b", Ink::Warn, 3},
    {"block", "B", Ink::Text, 3},
    {"edge", "e", Ink::Accent, 2},
    {"height", "h", Ink::Muted, 1},
    {"issue", "i", Ink::Good, 2},
    {"stall", "–", Ink::Warn, 2},
    {"hoist", "↑", Ink::Accent, 3},
    {"close", "]", Ink::Text, 3},
    {"phi", "φ", Ink::Accent, 3},
    {"remove-phi", "φ", Ink::Warn, 3},
    {"cond", "?", Ink::Text, 2},
    {"join", "J", Ink::Text, 2},
    {"loop", "L", Ink::Text, 3},
    {"back-edge", "↻", Ink::Text, 2},
    {"dominator", "d", Ink::Text, 1},
    {"frontier", "f", Ink::Text, 2},
    {"rename", "r", Ink::Muted, 1},
    {"pass", "P", Ink::Text, 4},
    {"fold", "f", Ink::Good, 2},
    {"reuse", "=", Ink::Good, 2},
    {"dead", "x", Ink::Warn, 2},
    {"scc", "○", Ink::Text, 2},
    {"induction", "I", Ink::Good, 3},
    {"replace", "R", Ink::Accent, 3},
    {"reduce", "r", Ink::Accent, 2},
    {"apply", "a", Ink::Accent, 1},
    {"test-replace", "T", Ink::Good, 3},
    {"test-keep", "T", Ink::Warn, 3},
    {"result", "✓", Ink::Good, 4},
});

const Mark& markOf(std::string_view kind) {
  const auto found = std::ranges::find(kMarks, kind, &Mark::kind);
  return found == kMarks.end() ? kMarks[0] : *found;
}

}  // namespace

Timeline::Timeline(QWidget* parent) : QWidget(parent) {
  setMouseTracking(true);
  setMinimumSize(120, 28);
  setAccessibleName(tr("Timeline"));
}

void Timeline::setKinds(std::vector<std::string_view> kinds) {
  kinds_ = std::move(kinds);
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

double Timeline::cellWidth() const {
  return std::min(2.0 * height(), static_cast<double>(width()) / std::max(count(), 1));
}

int Timeline::stepAt(double x) const {
  return std::clamp(static_cast<int>(x / cellWidth()), 0, count() - 1);
}

void Timeline::paintEvent(QPaintEvent*) {
  if (kinds_.empty()) return;
  QPainter painter(this);
  const auto colour = [&](Ink ink) { return paint::colourOf(ink, theme_); };
  const double cell = cellWidth();
  const double full = height();
  const bool lettered = cell >= 0.42 * full;
  painter.fillRect(QRectF(0, 0, cell * count(), full), colour(Ink::Paper));
  painter.fillRect(QRectF(0, 0, cell * (current_ + 1), full), colour(Ink::Highlight));
  painter.setFont(paint::monoFont(0.54 * full, true));

  // Where several steps share a pixel, the weightiest stands for them.
  for (int step = 0; step < shownCount();) {
    const double left = std::floor(step * cell);
    const Mark* mark = &markOf(kinds_[step]);
    for (++step; step < shownCount() && std::floor(step * cell) == left; ++step)
      if (const Mark& other = markOf(kinds_[step]); other.weight > mark->weight) mark = &other;
    const double wide = std::max(1.0, std::floor(step * cell) - left - (cell >= 3 ? 1 : 0));
    const double tall = lettered ? mark->weight + 1 : full * mark->weight / 4.4;
    painter.fillRect(QRectF(left, full - tall, wide, tall), colour(mark->ink));
    painter.setPen(colour(mark->ink));
    if (lettered)
      painter.drawText(QRectF(left, 0, wide, full - 4), Qt::AlignCenter,
                       QString::fromUtf8(mark->sign));
  }
  painter.setPen(Qt::NoPen);
  painter.setBrush(colour(Ink::Accent));
  for (const int step : bookmarks_) {
    const double x = std::floor(step * cell);
    painter.drawPolygon(QPolygonF({{x, 0}, {x + 0.4 * full, 0}, {x, 0.4 * full}}));
  }
  painter.setBrush(Qt::NoBrush);
  painter.setPen(QPen(colour(Ink::Accent), 2));
  painter.drawRect(QRectF(std::floor(current_ * cell), 1, std::max(cell - 1, 2.0), full - 2));
}

void Timeline::mousePressEvent(QMouseEvent* event) { mouseMoveEvent(event); }

void Timeline::mouseMoveEvent(QMouseEvent* event) {
  if (kinds_.empty()) return;
  const int step = stepAt(event->position().x());
  if (event->buttons().testFlag(Qt::LeftButton))
    emit picked(step);
  else if (step < shownCount())
    QToolTip::showText(event->globalPosition().toPoint(),
                       QString("%1: %2").arg(step + 1).arg(QString::fromUtf8(kinds_[step])), this);
}

}  // namespace spillway::widgets
