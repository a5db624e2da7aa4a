// How a Figure's parts look, in boxes, curves, triangles and text. The screen, PNG, PDF, GIF, SVG
// and HTML are all surfaces for this one drawing, so they agree.
#pragma once

#include <array>

#include "views/figure/figure.h"
#include "views/figure/palette.h"

namespace spillway::figure {

/// An ink, unless there is a register.
struct Fill {
  Ink ink = Ink::None;
  int reg = kNoRegister;
};

struct Pen {
  Ink ink = Ink::None;
  double width = 0;  // 0 is the thinnest line that the surface has.
  bool dashed = false;
};

/// DejaVu Sans Mono, and DejaVu Sans.
enum class Face { Mono, Prose };

/// From the middle of a line of text down to its baseline, in ems.
inline constexpr double kBaselineDrop = 0.35;

class Surface {
 public:
  virtual ~Surface() = default;

  virtual void setOpacity(double opacity) = 0;
  virtual void box(const Box& box, double radius, Fill fill, const Pen& pen) = 0;
  virtual void curve(const Curve& curve, const Pen& pen) = 0;
  virtual void triangle(const std::array<Point, 3>& corners, Ink ink) = 0;
  /// Without its plate. Prose is aligned to the left.
  virtual void write(const Text& text, Face face) = 0;
};

/// How a drawing will be seen.
struct Lens {
  Box visible{-HUGE_VAL, -HUGE_VAL, HUGE_VAL, HUGE_VAL};  // Parts outside it are skipped,
  double leastText = 0;  // and so is text less than this many device pixels high.
  double scale = 1;      // Device pixels to a unit.
};

class Drawing {
 public:
  Drawing(Surface& surface, Theme theme, const Lens& lens = {})
      : surface_(surface), theme_(theme), lens_(lens) {}

  /// Everything, in order.
  void draw(const Figure& figure);

  void draw(const Strand& strand, double opacity);
  void draw(const Tile& tile);
  void draw(const Link& link);
  void draw(const Shape& shape);
  void draw(const Text& text);

 private:
  void drawLabels(const Shape& shape);
  /// Whether the register has one.
  bool drawTexture(const Box& box, double radius, int reg, double opacity);
  /// Parallel lines, cut to the inside of a rounded box.
  void stripe(const Box& box, double radius, Point direction, double pitch, const Pen& pen);
  void write(const Text& text);
  Pen pen(Ink ink, double width, bool dashed = false) const;

  Surface& surface_;
  Theme theme_;
  Lens lens_;
};

/// The opacity of one strand: the more there are, the fainter each is.
double strandOpacity(std::size_t count);
double arrowLength(const Link& link);
inline bool isStraight(const Curve& curve) {
  return (curve.via - mix(curve.from, curve.to, 0.5)).length() < 0.01;
}

// A shape's trimmings. The margins are at a scale of 1.
inline constexpr double kRingMargin = 5;
inline constexpr double kRingWidth = 3;
inline constexpr double kPatchRadius = 4;
double haloMargin(const Shape& shape, double ringMargin = kRingMargin);
Fill fillOf(const Shape& shape);
/// Its label's first line, in the middle of the shape.
Text labelOf(const Shape& shape);
/// Around its label, which no texture may cross.
Box patchOf(const Shape& shape);
/// Its badge, as a shape of its own, and the ink of the badge's text.
std::pair<Shape, Ink> badgeOf(const Shape& shape);

/// Around all that is drawn, whatever the figure's bounds say, but for rings and the lines' widths.
std::optional<Box> inkOf(const Figure& figure);

}  // namespace spillway::figure
