// A picture, as plain data. Scenes make Figures; one painter puts them on the screen and into
// every exported image, so the two always agree.
//
// A Figure names inks, not colours: the theme decides those. All its text is in one monospaced
// font, so a scene can measure text without a font system.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "views/figure/geometry.h"

namespace spillway::figure {

enum class Ink {
  None,
  Paper,
  Panel,      // A quiet background.
  Highlight,  // The background of the current line.
  Picked,     // The background or halo of what the user has selected.
  Faint,
  Muted,
  Text,
  OnRegister,  // Text on a register's colour.
  Accent,      // What the current step is about.
  Warn,        // Obstacles, and what has gone wrong.
  Good,
};

/// What a part of the picture stands for: what a click selects, and what hovering explains.
struct Subject {
  enum class Kind {
    None,
    Value,        // a: its register.
    Instruction,  // a: its id.
    Edge,         // a, b: its nodes.
    Move,         // a: its id.
  };
  Kind kind = Kind::None;
  int a = 0;
  int b = 0;

  bool operator==(const Subject&) const = default;
  explicit operator bool() const { return kind != Kind::None; }
};

/// Parts with the same key in two Figures are one thing, which moves. 0 is no key.
using Key = std::uint64_t;
constexpr Key keyOf(char family, int a, int b = 0) {
  return Key(family) << 56 | Key(a & 0xFFFFFFF) << 28 | Key(b & 0xFFFFFFF);
}

/// A fill that means a register: its place among the K.
inline constexpr int kNoRegister = -1;

/// A plain rectangle, behind the lines, shapes and text.
struct Tile {
  Box box;
  Ink ink = Ink::Panel;
  int reg = kNoRegister;
  Subject subject;
  Key key = 0;

  bool operator==(const Tile&) const = default;
};

struct Shape {
  Key key = 0;
  Box box;
  bool square = false;  // Else its ends are round.
  std::string label;    // May have two lines.
  std::string sublabel;
  std::string badge;  // At its top right corner.
  double fontSize = 16;
  Ink ink = Ink::Text;
  Ink badgeInk = Ink::Muted;
  Ink fill = Ink::Paper;
  int reg = kNoRegister;
  double lineWidth = 2;
  bool dashed = false;
  bool hatched = false;
  bool ringed = false;
  bool picked = false;
  bool draggable = false;
  Subject subject;
  std::optional<Point> origin;  // Where it comes from when it appears, and goes when it leaves.
  double opacity = 1;

  bool operator==(const Shape&) const = default;
  double radius() const { return square ? 4 : std::min(box.width(), box.height()) / 2; }
};

struct Link {
  Key key = 0;
  Curve curve;
  Ink ink = Ink::Muted;
  double width = 2;
  bool dashed = false;
  bool arrow = false;
  Subject subject;
  double opacity = 1;

  bool operator==(const Link&) const = default;
};

/// One of very many thin edges, which the screen keeps in a cache.
struct Strand {
  Key key = 0;
  Point from;
  Point to;

  bool operator==(const Strand&) const = default;
};

struct Text {
  enum class Align { Left, Centre, Right, Upwards };
  Point at;  // Half way up the line.
  std::string text;
  double size = 13;
  Ink ink = Ink::Text;
  Align align = Align::Left;
  bool bold = false;
  Ink plate = Ink::None;  // A background, to stay legible over lines.
  Subject subject;
  Key key = 0;
  double opacity = 1;

  bool operator==(const Text&) const = default;
  Box box() const;
};

/// A table that a picture shows, as data. It is not painted.
struct Grid {
  std::vector<std::string> columns;
  std::vector<std::vector<std::string>> rows;  // Each has a cell for every column.
  std::string note;                            // Stands below.

  bool operator==(const Grid&) const = default;
};

struct Figure {
  Box bounds;
  // Painted in this order.
  std::vector<Strand> strands;  // Sorted by key.
  std::vector<Tile> tiles;
  std::vector<Link> links;
  std::vector<Shape> shapes;
  std::vector<Text> texts;

  // On screen it is scaled to fit, within these limits, and scrolled to keep `focus` in sight.
  double minScale = 0;
  double maxScale = 2;
  bool centred = true;  // Else it starts at the top left.
  std::optional<Box> focus;
  double header = 0;    // So much of its top stays in view.
  Point squeeze{1, 1};  // What the places of its draggable nodes were multiplied by, to fit a pane.

  std::vector<Grid> tables;

  bool operator==(const Figure&) const = default;
};

double textWidth(std::string_view text, double size);
/// At most `length` characters, the last of them an ellipsis if any were cut.
std::string shortened(std::string_view text, int length);

/// The part of a curve that is outside both shapes and at least `gap` away from them.
Curve trimmed(const Curve& curve, const Shape& from, const Shape& to, double gap = 0);

/// What is at a point, topmost first. A link counts within `reach` of it.
Subject subjectAt(const Figure& figure, Point point, double reach);

}  // namespace spillway::figure
