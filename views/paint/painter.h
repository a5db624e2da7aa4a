// The one painter of Figures, for the screen, SVG and PNG.
#pragma once

#include <QPainter>
#include <QString>

#include "views/figure/figure.h"
#include "views/paint/theme.h"

namespace spillway::paint {

inline QPointF toQt(figure::Point point) { return {point.x, point.y}; }
inline QRectF toQt(const figure::Box& box) {
  return {box.left, box.top, box.width(), box.height()};
}

/// The text with a visible stand-in for each character that XML cannot hold.
QString printable(const std::string& text);

/// Paints in the figure's own coordinates, through whatever transform the QPainter has.
class FigurePainter {
 public:
  /// Parts outside `visible` are skipped, and so is text less than `leastText` device pixels high.
  FigurePainter(QPainter& painter, Theme theme, const figure::Box& visible, double leastText = 0);

  /// Everything, in order.
  void paint(const figure::Figure& figure);

  void paint(const figure::Tile& tile);
  void paint(const figure::Link& link);
  void paint(const figure::Shape& shape);
  void paint(const figure::Text& text);

  /// The opacity of one strand: the more there are, the fainter each is.
  static double strandOpacity(std::size_t count);

 private:
  void paintStrands(const std::vector<figure::Strand>& strands);
  void paintLabels(const figure::Shape& shape);
  void paintBadge(const figure::Shape& shape);
  void hatch(const figure::Shape& shape);
  void outline(const figure::Shape& shape, double margin);
  void write(const std::string& text, figure::Point centre, double size, bool bold,
             figure::Ink ink);
  QPen pen(figure::Ink ink, double width, bool dashed = false) const;
  QColor fill(figure::Ink ink, int reg) const;

  QPainter& painter_;
  Theme theme_;
  figure::Box visible_;
  double scale_;
  double leastText_;
};

}  // namespace spillway::paint
