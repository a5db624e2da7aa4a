#include "views/figure/legibility.h"

namespace spillway::figure {

double smallestText(const Figure& figure) {
  double smallest = 0;
  const auto note = [&](const std::string& text, double size) {
    if (!text.empty() && (smallest == 0 || size < smallest)) smallest = size;
  };
  for (const Text& text : figure.texts) note(text.text, text.size);
  for (const Shape& shape : figure.shapes) {
    note(shape.label, shape.fontSize);
    note(shape.sublabel, smallerThan(shape.fontSize));
    note(shape.badge, smallerThan(shape.fontSize));
  }
  return smallest;
}

void makeLegible(Figure& figure, double leastText, double leastLine) {
  const double smallest = smallestText(figure);
  if (smallest == 0) return;
  figure.minScale = leastText / smallest;
  figure.maxScale = std::max(figure.maxScale, figure.minScale);

  const double thinnest = leastLine / figure.minScale;
  for (Link& link : figure.links) link.width = std::max(link.width, thinnest);
  std::optional<Box> current;
  for (Shape& shape : figure.shapes) {
    if (shape.lineWidth > 0) shape.lineWidth = std::max(shape.lineWidth, thinnest);
    if (shape.ringed) current = current ? current->united(shape.box) : shape.box;
  }
  if (!figure.focus) figure.focus = current;
}

}  // namespace spillway::figure
