#include "views/paint/painter.h"

#include <QPainterPath>

#include "views/formats/characters.h"

namespace spillway::paint {

using namespace figure;

QString printable(const std::string& text) {
  return QString::fromStdString(formats::onOneLine(text));
}

FigurePainter::FigurePainter(QPainter& painter, Theme theme, const Box& visible, double leastText)
    : painter_(painter), theme_(theme), lens_{visible, leastText, painter.transform().m11()} {
  painter.setRenderHints(QPainter::Antialiasing | QPainter::TextAntialiasing);
}

void FigurePainter::setOpacity(double opacity) {
  if (opacity != painter_.opacity()) painter_.setOpacity(opacity);
}

void FigurePainter::box(const Box& box, double radius, Fill fill, const Pen& pen) {
  const QColor colour = fill.reg == kNoRegister ? colourOf(fill.ink, theme_)
                                                : QColor(registerColour(fill.reg, theme_));
  if (radius == 0 && pen.ink == Ink::None) return painter_.fillRect(toQt(box), colour);
  painter_.setPen(penOf(pen));
  painter_.setBrush(colour.alpha() == 0 ? QBrush() : colour);
  painter_.drawRoundedRect(toQt(box), radius, radius);
}

void FigurePainter::curve(const Curve& curve, const Pen& pen) {
  painter_.setPen(penOf(pen));
  if (isStraight(curve)) return painter_.drawLine(toQt(curve.from), toQt(curve.to));
  QPainterPath path(toQt(curve.from));
  path.quadTo(toQt(curve.via), toQt(curve.to));
  painter_.setBrush(Qt::NoBrush);
  painter_.drawPath(path);
}

void FigurePainter::triangle(const std::array<Point, 3>& corners, Ink ink) {
  painter_.setPen(Qt::NoPen);
  painter_.setBrush(colourOf(ink, theme_));
  painter_.drawPolygon(QPolygonF({toQt(corners[0]), toQt(corners[1]), toQt(corners[2])}));
}

void FigurePainter::write(const Text& text, Face face) {
  QFont font = face == Face::Mono ? monoFont(text.size) : proseFont(text.size);
  font.setBold(text.bold);
  painter_.setFont(font);
  painter_.setPen(colourOf(text.ink, theme_));
  const double drop = text.size * kBaselineDrop;
  if (text.align != Text::Align::Upwards)
    return painter_.drawText(QPointF(text.box().left, text.at.y + drop), printable(text.text));
  painter_.save();
  painter_.translate(toQt(text.at));
  painter_.rotate(-90);
  painter_.drawText(QPointF(0, drop), printable(text.text));
  painter_.restore();
}

QPen FigurePainter::penOf(const Pen& pen) const {
  if (pen.ink == Ink::None) return Qt::NoPen;
  QPen result(colourOf(pen.ink, theme_), pen.width, Qt::SolidLine,
              pen.width == 0 ? Qt::SquareCap : Qt::FlatCap);
  if (pen.dashed) result.setDashPattern({3, 2});
  return result;
}

}  // namespace spillway::paint
