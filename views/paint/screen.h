// Paints Figures again and again into one pane, keeping what is costly from frame to frame.
#pragma once

#include <QHash>
#include <QImage>
#include <QPainter>

#include "views/paint/painter.h"
#include "views/paint/strand_layer.h"

namespace spillway::paint {

class ScreenPainter {
 public:
  /// Fills a pane of this size. `toPane` only scales and shifts.
  void paint(QPainter& painter, const figure::Figure& figure, Theme theme, const QTransform& toPane,
             QSize pane);

 private:
  void stamp(QPainter& painter, const figure::Shape& shape, const QTransform& toPixels);

  StrandLayer strands_;
  // Nodes too small to show their names look alike, so each look is painted once.
  QHash<QList<int>, QImage> stamps_;
  double stampScale_ = 0;
  Theme theme_ = Theme::Light;
};

}  // namespace spillway::paint
