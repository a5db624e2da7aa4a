#include "views/scenes/legend.h"

namespace spillway::scenes {

using namespace figure;

Figure drawLegend() {
  Figure figure{.minScale = 0.7, .maxScale = 1, .centred = false};
  double y = 0;
  const auto entry = [&](const char* meaning, double height) {
    figure.texts.push_back({{80, y + height / 2}, meaning, 13});
    y += height;
    return Point{40, y - height / 2};
  };
  const auto node = [&](Shape shape, const char* meaning) {
    shape.box = Box::around(entry(meaning, 44), {34, 34});
    shape.fontSize = 14;
    figure.shapes.push_back(std::move(shape));
  };
  const auto line = [&](Link link, const char* meaning) {
    const Point centre = entry(meaning, 24);
    link.curve = Curve::between(centre - Point{28, 0}, centre + Point{28, 0});
    figure.links.push_back(link);
  };

  y = 8;
  node({.label = "a", .badge = "2"}, "in the graph, of low degree");
  node({.label = "a", .badge = "5", .badgeInk = Ink::Warn}, "high: degree K or more");
  node({.label = "a", .ringed = true}, "what this step is about");
  node({.label = "a", .ink = Ink::Faint, .dashed = true}, "gone to the stack");
  node({.square = true, .label = "r1", .reg = 0}, "a machine register");
  node({.label = "a", .sublabel = "r2", .reg = 1}, "given a register");
  node({.label = "a", .badge = "?", .badgeInk = Ink::Warn}, "a potential spill");
  node({.label = "a", .hatched = true}, "spilled to memory");
  line({}, "interference");
  line({.ink = Ink::Warn, .width = 3.5}, "an obstacle to this merge");
  line({.ink = Ink::Good, .dashed = true, .arrow = true}, "a move that may yet merge");
  line({.dashed = true, .arrow = true}, "a move that will not");
  line({.ink = Ink::Accent, .width = 3.5, .dashed = true, .arrow = true}, "this step's move");
  figure.bounds = {0, 0, 310, y + 6};
  return figure;
}

}  // namespace spillway::scenes
