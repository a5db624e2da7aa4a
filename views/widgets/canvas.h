// Shows any Figure, animates from one to the next, and says what the mouse is on.
#pragma once

#include <QAbstractScrollArea>
#include <QVariantAnimation>
#include <optional>

#include "views/figure/figure.h"
#include "views/paint/screen.h"

namespace spillway::widgets {

class Canvas : public QAbstractScrollArea {
  Q_OBJECT

 public:
  explicit Canvas(QWidget* parent = nullptr);

  /// Shows a new step, taking this long to move to it, and scrolls to its focus.
  void moveTo(figure::Figure figure, int milliseconds);
  /// Shows the same step drawn anew.
  void replace(figure::Figure figure);
  const figure::Figure& figure() const { return figure_; }
  bool isAnimating() const { return animation_.state() == QAbstractAnimation::Running; }

  void setTheme(paint::Theme theme);
  void setZoom(double zoom);
  /// Enlarges this pane's picture alone, about a point of the pane. It is never less than 1.
  void magnify(double factor, QPointF about);
  void resetMagnification();
  /// Shows all of the picture, however small its text becomes. Else none is under `kLeastText`.
  void setWhole(bool whole);
  bool isWhole() const { return whole_; }
  /// Dims the picture.
  void setStale(bool stale);
  bool isStale() const { return stale_; }
  double scale() const { return scaleOf(figure_); }

  /// What a figure can fill without scrolling.
  figure::Size room() const;
  QPointF toPane(figure::Point point) const;

 signals:
  void clicked(spillway::figure::Subject subject);
  void activated(spillway::figure::Subject subject);
  void hovered(spillway::figure::Subject subject, QPoint globalPosition);
  void dragged(spillway::figure::Subject subject, spillway::figure::Point to);
  void roomChanged();

 protected:
  void paintEvent(QPaintEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void mouseDoubleClickEvent(QMouseEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;
  bool viewportEvent(QEvent* event) override;

 private:
  struct Press {
    QPointF at;
    QPoint scroll;
    figure::Subject subject;
    std::optional<figure::Point> grip;  // From the mouse to the centre of a draggable node.
    bool moved = false;
  };

  figure::Figure frame() const;
  double scaleOf(const figure::Figure& figure) const;
  QTransform transformOf(const figure::Figure& figure) const;
  figure::Point toFigure(QPointF point) const;
  figure::Subject subjectAt(QPointF point) const;
  void hover(figure::Subject subject, QPoint globalPosition);
  void updateScrollBars();
  QPoint scroll() const;
  void scrollTo(QPoint position);

  figure::Figure figure_;
  figure::Figure previous_;
  QVariantAnimation animation_;
  std::optional<QLine> scrolling_;
  paint::ScreenPainter painter_;
  paint::Theme theme_ = paint::Theme::Light;
  double zoom_ = 1;
  double magnification_ = 1;
  bool whole_ = false;
  bool stale_ = false;
  bool wheelMagnifies_ = false;
  std::optional<Press> press_;
  figure::Subject hovered_;
  QSize lastSize_;
};

}  // namespace spillway::widgets
