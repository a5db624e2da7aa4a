#include "views/widgets/canvas.h"

#include <QMouseEvent>
#include <QScrollBar>

#include "views/figure/legibility.h"
#include "views/figure/tween.h"

namespace spillway::widgets {

using figure::Figure;
using figure::Subject;

Canvas::Canvas(QWidget* parent) : QAbstractScrollArea(parent) {
  setFrameShape(QFrame::NoFrame);
  viewport()->setMouseTracking(true);
  viewport()->setAttribute(Qt::WA_OpaquePaintEvent);
  animation_.setStartValue(0.0);
  animation_.setEndValue(1.0);
  animation_.setEasingCurve(QEasingCurve::InOutCubic);
  connect(&animation_, &QVariantAnimation::valueChanged, this, [this](const QVariant& t) {
    if (scrolling_ && isAnimating()) scrollTo(QLineF(*scrolling_).pointAt(t.toDouble()).toPoint());
    viewport()->update();
  });
  connect(&animation_, &QVariantAnimation::finished, viewport(), qOverload<>(&QWidget::update));
}

// An animation that is interrupted goes on from the frame that it had reached.
void Canvas::moveTo(Figure figure, int milliseconds) {
  const bool animates = milliseconds > 0 && isVisible() && figure_.bounds != figure::Box();
  if (animates) previous_ = frame();
  animation_.stop();
  replace(std::move(figure));

  scrolling_.reset();
  if (figure_.focus) {
    const figure::Point offset = figure_.focus->centre() - figure::Point{0, figure_.bounds.top};
    const int top = qRound(offset.y * scaleOf(figure_)) - viewport()->height() / 2;
    // Sideways it moves only if it must.
    const auto across = [&](double x) {
      return qRound((x - figure_.bounds.left) * scaleOf(figure_));
    };
    const int first = across(figure_.focus->left - 20);
    const int last = across(figure_.focus->right + 20) - viewport()->width();
    const int left = scroll().x() >= last && scroll().x() <= first
                         ? scroll().x()
                         : std::min(first, (first + last) / 2);
    scrolling_ = QLine(scroll(), {std::clamp(left, 0, horizontalScrollBar()->maximum()),
                                  std::clamp(top, 0, verticalScrollBar()->maximum())});
    if (!animates) scrollTo(scrolling_->p2());
  }
  if (!animates) return;
  animation_.setDuration(milliseconds);
  animation_.start();
}

void Canvas::replace(Figure figure) {
  figure_ = std::move(figure);
  wheelMagnifies_ = figure_.minScale == 0;
  figure::makeLegible(figure_, figure::kLeastText, 0);
  updateScrollBars();
}

void Canvas::setWhole(bool whole) {
  whole_ = whole;
  resetMagnification();
}

void Canvas::setStale(bool stale) {
  stale_ = stale;
  viewport()->update();
}

void Canvas::setTheme(paint::Theme theme) {
  theme_ = theme;
  viewport()->update();
}

void Canvas::setZoom(double zoom) {
  if (zoom == zoom_) return;
  zoom_ = zoom;
  updateScrollBars();
  emit roomChanged();
}

void Canvas::magnify(double factor, QPointF about) {
  const figure::Point anchor = toFigure(about);
  magnification_ = std::clamp(magnification_ * factor, 1.0, 40.0);
  updateScrollBars();
  scrollTo(scroll() + (toPane(anchor) - about).toPoint());
}

void Canvas::resetMagnification() { magnify(0, {}); }

// Scroll bars are left out of account, or showing one could be the reason for showing it.
figure::Size Canvas::room() const {
  return {(width() - verticalScrollBar()->sizeHint().width()) / zoom_, height() / zoom_};
}

QPointF Canvas::toPane(figure::Point point) const {
  return transformOf(figure_).map(paint::toQt(point));
}

Figure Canvas::frame() const {
  return isAnimating() ? figure::tween(previous_, figure_, animation_.currentValue().toDouble())
                       : figure_;
}

double Canvas::scaleOf(const Figure& figure) const {
  const double across = room().width * zoom_ / std::max(figure.bounds.width(), 1.0);
  const double down = (height() - 1) / std::max(figure.bounds.height(), 1.0);
  if (whole_) return std::min({across, down, figure.maxScale * zoom_}) * magnification_;
  // A figure that will have to scroll anyway is not shrunk for the sake of its height.
  const bool scrolls = down < figure.minScale * zoom_;
  const double fit = scrolls ? std::min(across, zoom_) : std::min(across, down);
  return std::clamp(fit, std::max(figure.minScale * zoom_, 1e-4), figure.maxScale * zoom_) *
         magnification_;
}

QTransform Canvas::transformOf(const Figure& figure) const {
  const double scale = scaleOf(figure);
  const auto origin = [&](double start, double extent, int pane, int scrolled) {
    const double slack = figure.centred ? std::max(0.0, pane - extent * scale) / 2 : 0;
    return std::round(slack - start * scale) - scrolled;
  };
  return {scale,
          0,
          0,
          scale,
          origin(figure.bounds.left, figure.bounds.width(), viewport()->width(), scroll().x()),
          origin(figure.bounds.top, figure.bounds.height(), viewport()->height(), scroll().y())};
}

figure::Point Canvas::toFigure(QPointF point) const {
  const QPointF mapped = transformOf(figure_).inverted().map(point);
  return {mapped.x(), mapped.y()};
}

Subject Canvas::subjectAt(QPointF point) const {
  if (point.y() < figure_.header * scale()) point.ry() -= scroll().y();
  return figure::subjectAt(figure_, toFigure(point), 6 / scaleOf(figure_));
}

void Canvas::updateScrollBars() {
  const double scale = scaleOf(figure_);
  const auto set = [](QScrollBar* bar, double extent, int pane) {
    bar->setRange(0, std::max(0, static_cast<int>(extent) - pane));
    bar->setPageStep(pane);
    bar->setSingleStep(20);
  };
  set(horizontalScrollBar(), figure_.bounds.width() * scale, viewport()->width());
  set(verticalScrollBar(), figure_.bounds.height() * scale, viewport()->height());
  viewport()->update();
}

QPoint Canvas::scroll() const {
  return {horizontalScrollBar()->value(), verticalScrollBar()->value()};
}

void Canvas::scrollTo(QPoint position) {
  horizontalScrollBar()->setValue(position.x());
  verticalScrollBar()->setValue(position.y());
}

void Canvas::paintEvent(QPaintEvent*) {
  QPainter painter(viewport());
  const auto paint = [&](const Figure& shown) {
    painter_.paint(painter, shown, theme_, transformOf(shown), viewport()->size());
  };
  if (isAnimating())
    paint(frame());
  else
    paint(figure_);
  if (figure_.header > 0 && scroll().y() > 0) {
    painter.resetTransform();
    painter.setClipRect(QRectF(0, 0, viewport()->width(), figure_.header * scale()));
    painter_.paint(painter, figure_, theme_,
                   transformOf(figure_) * QTransform::fromTranslate(0, scroll().y()),
                   viewport()->size());
    painter.setClipping(false);
  }
  if (!stale_) return;
  QColor veil = paint::colourOf(figure::Ink::Panel, theme_);
  veil.setAlphaF(0.7F);
  painter.resetTransform();
  painter.setOpacity(1);
  painter.fillRect(viewport()->rect(), veil);
}

void Canvas::resizeEvent(QResizeEvent*) {
  updateScrollBars();
  if (std::exchange(lastSize_, size()) != size()) emit roomChanged();
}

void Canvas::mousePressEvent(QMouseEvent* event) {
  if (event->button() != Qt::LeftButton) return;
  press_ = {event->position(), scroll(), subjectAt(event->position())};
  const figure::Point point = toFigure(event->position());
  for (const figure::Shape& shape : figure_.shapes)
    if (shape.draggable && shape.subject == press_->subject && shape.box.contains(point))
      press_->grip = shape.box.centre() - point;
}

void Canvas::mouseMoveEvent(QMouseEvent* event) {
  if (!press_) return hover(subjectAt(event->position()), event->globalPosition().toPoint());
  const QPointF travel = event->position() - press_->at;
  press_->moved = press_->moved || travel.manhattanLength() > 4;
  if (!press_->moved) return;
  hover({}, {});
  if (!press_->grip) return scrollTo(press_->scroll - travel.toPoint());
  const figure::Point to = toFigure(event->position()) + *press_->grip;
  emit dragged(press_->subject, {to.x / figure_.squeeze.x, to.y / figure_.squeeze.y});
}

void Canvas::mouseReleaseEvent(QMouseEvent*) {
  const std::optional<Press> press = std::exchange(press_, {});
  if (press && !press->moved) emit clicked(press->subject);
}

void Canvas::mouseDoubleClickEvent(QMouseEvent* event) {
  if (event->button() == Qt::LeftButton) emit activated(subjectAt(event->position()));
}

void Canvas::wheelEvent(QWheelEvent* event) {
  if (wheelMagnifies_ || event->modifiers().testFlag(Qt::ControlModifier))
    magnify(std::pow(1.2, event->angleDelta().y() / 120.0), event->position());
  else
    QAbstractScrollArea::wheelEvent(event);
}

bool Canvas::viewportEvent(QEvent* event) {
  if (event->type() == QEvent::Leave) hover({}, {});
  return QAbstractScrollArea::viewportEvent(event);
}

void Canvas::hover(Subject subject, QPoint globalPosition) {
  if (std::exchange(hovered_, subject) != subject) emit hovered(subject, globalPosition);
}

}  // namespace spillway::widgets
