// The one painter of Figures with Qt: for the screen, PNG, PDF and GIF.
#pragma once

#include <QPainter>
#include <QString>

#include "views/figure/drawing.h"
#include "views/paint/theme.h"

namespace spillway::paint {

inline QPointF toQt(figure::Point point) { return {point.x, point.y}; }
inline QRectF toQt(const figure::Box& box) {
  return {box.left, box.top, box.width(), box.height()};
}

/// The text with a visible stand-in for each control character.
QString printable(const std::string& text);

/// Paints in the figure's own coordinates, through whatever transform the QPainter has.
class FigurePainter : public figure::Surface {
 public:
  /// Parts outside `visible` are skipped, and so is text less than `leastText` device pixels high.
  FigurePainter(QPainter& painter, Theme theme, const figure::Box& visible, double leastText = 0);

  /// A whole Figure, or one of its parts.
  template <class Part>
  void paint(const Part& part) {
    figure::Drawing(*this, theme_, lens_).draw(part);
  }

  void setOpacity(double opacity) override;
  void box(const figure::Box& box, double radius, figure::Fill fill,
           const figure::Pen& pen) override;
  void curve(const figure::Curve& curve, const figure::Pen& pen) override;
  void triangle(const std::array<figure::Point, 3>& corners, figure::Ink ink) override;
  void write(const figure::Text& text, figure::Face face) override;

 private:
  QPen penOf(const figure::Pen& pen) const;

  QPainter& painter_;
  Theme theme_;
  figure::Lens lens_;
};

}  // namespace spillway::paint
