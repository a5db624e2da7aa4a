#include "views/paint/painter.h"

#include <QPainterPath>

#include "core/base/text.h"
#include "views/figure/palette.h"

namespace spillway::paint {

using namespace figure;

QString printable(const std::string& text) {
  QString result = QString::fromStdString(text);
  for (QChar& c : result)
    if (c.unicode() < 0x20 || c.unicode() >= 0xFFFE) c = QChar::ReplacementCharacter;
  return result;
}

FigurePainter::FigurePainter(QPainter& painter, Theme theme, const Box& visible, double leastText)
    : painter_(painter),
      theme_(theme),
      visible_(visible),
      scale_(painter.transform().m11()),
      leastText_(leastText) {
  painter.setRenderHints(QPainter::Antialiasing | QPainter::TextAntialiasing);
}

void FigurePainter::paint(const Figure& figure) {
  paintStrands(figure.strands);
  for (const Tile& tile : figure.tiles) paint(tile);
  for (const Link& link : figure.links) paint(link);
  for (const Shape& shape : figure.shapes) paint(shape);
  for (const Text& text : figure.texts) paint(text);
}

void FigurePainter::paint(const Tile& tile) {
  if (tile.ink == Ink::None || !visible_.meets(tile.box)) return;
  painter_.setOpacity(1);
  painter_.fillRect(toQt(tile.box), fill(tile.ink, tile.reg));
}

double FigurePainter::strandOpacity(std::size_t count) {
  return count > 4000 ? 0.12 : count > 1200 ? 0.3 : 0.55;
}

void FigurePainter::paintStrands(const std::vector<Strand>& strands) {
  painter_.setOpacity(strandOpacity(strands.size()));
  painter_.setPen(pen(Ink::Muted, 0));
  for (const Strand& strand : strands) painter_.drawLine(toQt(strand.from), toQt(strand.to));
}

void FigurePainter::paint(const Link& link) {
  painter_.setOpacity(link.opacity);
  Curve curve = link.curve;
  const double length = (curve.to - curve.from).length();
  if (link.arrow && length > 1) {
    const double size = std::min(5 + 2.4 * link.width, length);
    // The shaft ends inside the head. Near its end a curve moves at twice the length of its last
    // leg.
    const double speed = std::max(2 * (curve.to - curve.via).length(), length);
    curve = curve.part(0, 1 - 0.85 * size / speed);
    const Point along = (link.curve.to - curve.to) * (size / (link.curve.to - curve.to).length());
    const Point across = Point{-along.y, along.x} * 0.42;
    const Point base = link.curve.to - along;
    painter_.setPen(Qt::NoPen);
    painter_.setBrush(colourOf(link.ink, theme_));
    painter_.drawPolygon(
        QPolygonF({toQt(link.curve.to), toQt(base + across), toQt(base - across)}));
  }
  // Qt draws a hairline, whose width is 0, many times faster than any other.
  const bool hairline = leastText_ > 0 && link.width * scale_ <= 1 && !link.dashed;
  painter_.setPen(hairline ? QPen(colourOf(link.ink, theme_), 0)
                           : pen(link.ink, link.width, link.dashed));
  if ((curve.via - mix(curve.from, curve.to, 0.5)).length() < 0.01)
    return painter_.drawLine(toQt(curve.from), toQt(curve.to));
  QPainterPath path(toQt(curve.from));
  path.quadTo(toQt(curve.via), toQt(curve.to));
  painter_.setBrush(Qt::NoBrush);
  painter_.drawPath(path);
}

void FigurePainter::paint(const Shape& shape) {
  if (shape.opacity <= 0 || !visible_.meets(shape.box.grown(30))) return;
  painter_.setOpacity(shape.opacity);
  const double ring = std::max(5.0, 3 / scale_);
  if (shape.picked) {
    painter_.setPen(Qt::NoPen);
    painter_.setBrush(colourOf(Ink::Picked, theme_));
    outline(shape, shape.box.height() < 32 ? 3.5 : 2 * ring);
  }
  if (shape.ringed) {
    painter_.setPen(pen(Ink::Accent, std::max(3.0, 2 / scale_)));
    painter_.setBrush(Qt::NoBrush);
    outline(shape, ring);
  }
  painter_.setPen(pen(shape.ink, shape.lineWidth, shape.dashed));
  painter_.setBrush(
      fill(shape.picked && shape.box.height() < 32 ? Ink::Picked : shape.fill, shape.reg));
  outline(shape, 0);
  if (shape.hatched) hatch(shape);
  paintLabels(shape);
  if (!shape.badge.empty() && shape.fontSize * scale_ >= leastText_) paintBadge(shape);
}

void FigurePainter::paintLabels(const Shape& shape) {
  const std::vector<std::string_view> lines = splitWords(shape.label, "\n");
  constexpr double kGap = 2;  // For descenders and underscores.
  const double pitch = shape.fontSize * 1.05;
  const double subSize = std::round(shape.fontSize * 0.76);
  const double height =
      pitch * static_cast<double>(lines.size()) + (shape.sublabel.empty() ? 0 : subSize + kGap);
  // A faint shape's label is a shade stronger than its outline, so that it can still be read.
  const Ink ink = shape.reg != kNoRegister  ? Ink::OnRegister
                  : shape.ink == Ink::Faint ? Ink::Muted
                                            : Ink::Text;
  Point at = shape.box.centre() + Point{0, (pitch - height) / 2};
  for (const std::string_view line : lines) {
    write(std::string(line), at, shape.fontSize, shape.ink != Ink::Faint && shape.lineWidth >= 2,
          ink);
    at.y += pitch;
  }
  write(shape.sublabel, {at.x, at.y - (pitch - subSize) / 2 + kGap}, subSize, false, ink);
}

void FigurePainter::paintBadge(const Shape& shape) {
  const double size = std::round(shape.fontSize * 0.78);
  const double inset = std::min(shape.radius() * 0.2, shape.fontSize / 4);
  const Point centre{shape.box.right - inset, shape.box.top + inset};
  const Box box = Box::around(
      centre, {std::max(size * 1.45, textWidth(shape.badge, size) + size / 2), size * 1.45});
  const bool strong = shape.badgeInk != Ink::Muted;
  painter_.setPen(pen(shape.badgeInk, 1.2));
  painter_.setBrush(colourOf(strong ? shape.badgeInk : Ink::Paper, theme_));
  painter_.drawRoundedRect(toQt(box), box.height() / 2, box.height() / 2);
  write(shape.badge, centre, size, true, strong ? Ink::Paper : Ink::Muted);
}

// Qt's SVG generator ignores clipping, so each stroke is cut to the shape by hand.
void FigurePainter::hatch(const Shape& shape) {
  const Box& box = shape.box;
  const double pitch = std::max(box.height() / 6, 3 / scale_);
  const int strokes = static_cast<int>((box.width() + box.height()) / pitch);
  QColor colour = colourOf(Ink::Warn, theme_);
  colour.setAlphaF(0.5F);
  painter_.setPen(QPen(colour, pitch / 4, Qt::SolidLine, Qt::FlatCap));
  for (int i = 1; i <= strokes; ++i) {
    const Point top{box.left + i * pitch, box.top};
    const Point bottom{top.x - box.height(), box.bottom};
    std::optional<QLineF> stroke;
    for (int sample = 0; sample <= 48; ++sample) {
      const Point point = mix(top, bottom, sample / 48.0);
      if (distanceOutside(point, box, shape.radius()) <= -1)
        stroke = QLineF(stroke ? stroke->p1() : toQt(point), toQt(point));
    }
    if (stroke) painter_.drawLine(*stroke);
  }
}

void FigurePainter::outline(const Shape& shape, double margin) {
  painter_.drawRoundedRect(toQt(shape.box.grown(margin)), shape.radius() + margin,
                           shape.radius() + margin);
}

void FigurePainter::paint(const Text& text) {
  if (text.size * scale_ < leastText_ || !visible_.meets(text.box())) return;
  painter_.setOpacity(text.opacity);
  if (text.plate != Ink::None)
    painter_.fillRect(toQt(text.box().grown(1)), colourOf(text.plate, theme_));
  if (text.align != Text::Align::Upwards)
    return write(text.text, text.box().centre(), text.size, text.bold, text.ink);
  painter_.save();
  painter_.translate(toQt(text.box().centre()));
  painter_.rotate(-90);
  write(text.text, {}, text.size, text.bold, text.ink);
  painter_.restore();
}

void FigurePainter::write(const std::string& text, Point centre, double size, bool bold, Ink ink) {
  if (text.empty() || size * scale_ < leastText_) return;
  painter_.setFont(monoFont(size, bold));
  painter_.setPen(colourOf(ink, theme_));
  painter_.drawText(QPointF(centre.x - textWidth(text, size) / 2, centre.y + size * 0.35),
                    printable(text));
}

QPen FigurePainter::pen(Ink ink, double width, bool dashed) const {
  // No line is thinner than a device pixel, however far out the picture is zoomed.
  QPen pen(colourOf(ink, theme_), std::max(width, 1 / scale_), Qt::SolidLine, Qt::FlatCap);
  if (dashed) pen.setDashPattern({3, 2});
  return pen;
}

QColor FigurePainter::fill(Ink ink, int reg) const {
  return reg == kNoRegister ? colourOf(ink, theme_) : QColor(registerColour(reg));
}

}  // namespace spillway::paint
