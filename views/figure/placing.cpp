#include "views/figure/placing.h"

namespace spillway::figure {

void place(Figure& whole, Figure figure, Point shift, double scale, int number) {
  const auto move = [&](Point& point) { point = point * scale + shift; };
  const auto moveBox = [&](Box& box) {
    box = {box.left * scale + shift.x, box.top * scale + shift.y, box.right * scale + shift.x,
           box.bottom * scale + shift.y};
  };
  const auto add = [&](auto& parts, auto& part) {
    if (part.key != 0) part.key += 0x9E3779B97F4A7C15 * static_cast<Key>(number);
    parts.push_back(std::move(part));
  };
  for (Strand& strand : figure.strands) {
    move(strand.from);
    move(strand.to);
    add(whole.strands, strand);
  }
  for (Tile& tile : figure.tiles) {
    moveBox(tile.box);
    add(whole.tiles, tile);
  }
  for (Link& link : figure.links) {
    for (Point* point : {&link.curve.from, &link.curve.via, &link.curve.to}) move(*point);
    link.width *= scale;
    add(whole.links, link);
  }
  for (Shape& shape : figure.shapes) {
    moveBox(shape.box);
    if (shape.origin) move(*shape.origin);
    shape.fontSize *= scale;
    shape.lineWidth *= scale;
    add(whole.shapes, shape);
  }
  for (Text& text : figure.texts) {
    move(text.at);
    text.size *= scale;
    add(whole.texts, text);
  }
}

}  // namespace spillway::figure
