#include "views/scenes/legend.h"

namespace spillway::scenes {

using namespace figure;

Figure drawLegend(Stage stage, std::string_view view) {
  Figure figure{.minScale = 0.7, .maxScale = 1, .centred = false};
  double y = 0;
  const auto entry = [&](const char* meaning, double height) {
    figure.texts.push_back({{80, y + height / 2}, meaning, 13});
    y += height;
    return Point{40, y - height / 2};
  };
  const auto node = [&](Shape shape, const char* meaning) {
    shape.box = Box::around(entry(meaning, shape.picked ? 60 : 42), {34, 34});
    shape.fontSize = 14;
    figure.shapes.push_back(std::move(shape));
  };
  const auto line = [&](Link link, const char* meaning) {
    const Point centre = entry(meaning, 24);
    link.curve = Curve::between(centre - Point{28, 0}, centre + Point{28, 0});
    figure.links.push_back(link);
  };

  y = 8;
  node({.label = "a", .ringed = true}, "what this step is about");
  node({.label = "a", .picked = true}, "what you have selected");
  if (view == "intervals") {
    node({.square = true, .label = "a", .ink = Ink::Muted, .dashed = true}, "not yet reached");
    node({.square = true, .label = "a", .sublabel = "r2", .reg = 1, .lineWidth = 2.5},
         "active: it holds a register");
    node({.square = true, .label = "a", .sublabel = "r2", .reg = 1, .lineWidth = 1.2},
         "expired: its register is free");
    node({.square = true, .label = "a", .ink = Ink::Warn, .hatched = true}, "spilled to memory");
    line({.ink = Ink::Accent, .width = 2.5}, "how far the scan has come");
  } else if (stage == Stage::Interference || stage == Stage::Allocate) {
    node({.label = "a", .badge = "2"}, "in the graph, of low degree");
    node({.label = "a", .badge = "5", .badgeInk = Ink::Warn}, "high: degree K or more");
    node({.label = "a", .ink = Ink::Faint, .dashed = true}, "gone to the stack");
    node({.square = true, .label = "r1", .reg = 0}, "a machine register");
    node({.label = "a", .sublabel = "r2", .reg = 1}, "given a register");
    node({.label = "a", .badge = "?", .badgeInk = Ink::Warn}, "a potential spill");
    node({.label = "a", .hatched = true}, "spilled to memory");
    node({.label = "a", .sublabel = "slot1", .hatched = true}, "given a slot");
    node({.square = true, .label = "m", .hatched = true}, "a memory register or a slot");
    node({.label = "p", .sublabel = "pair"}, "needs an even/odd pair");
    line({}, "interference");
    line({.ink = Ink::Warn, .width = 3.5}, "an obstacle to this merge");
    line({.ink = Ink::Good, .dashed = true, .arrow = true}, "a move that may yet merge");
    line({.dashed = true, .arrow = true}, "a move that will not");
    line({.ink = Ink::Accent, .width = 3.5, .dashed = true, .arrow = true}, "this step's move");
  } else if (isScheduling(stage)) {
    node({.square = true, .label = "3", .badge = "9"}, "an instruction, and its height");
    node({.square = true, .label = "3", .ink = Ink::Good, .lineWidth = 3}, "ready to issue");
    node({.square = true, .label = "3", .ink = Ink::Faint}, "not yet scanned, or issued");
    line({.ink = Ink::Text, .arrow = true}, "FLOW, LIVEIN and LIVEOUT");
    line({.ink = Ink::Warn, .arrow = true}, "ANTI");
    line({.ink = Ink::Good, .arrow = true}, "OUTPUT");
    line({.ink = Ink::Text, .dashed = true, .arrow = true}, "the same, through memory");
    line({.dashed = true, .arrow = true}, "CTRL");
    line({.ink = Ink::Text, .width = 1.2, .arrow = true}, "thin: implied by others");
    line({.ink = Ink::Accent, .width = 3.5, .arrow = true}, "this step's edge or path");
  } else if (stage == Stage::Reduce) {
    node({.square = true, .label = "i", .badge = "3/2"}, "Tarjan's number / low-link");
    node({.square = true, .label = "i", .badge = "3/2", .badgeInk = Ink::Accent},
         "on Tarjan's stack");
    node({.square = true, .label = "n", .badge = "rc", .ink = Ink::Good, .badgeInk = Ink::Good},
         "a region constant");
    node({.square = true, .ink = Ink::Good, .dashed = true}, "an induction variable");
    line({.arrow = true}, "from a value to an operand");
    line({.dashed = true, .arrow = true}, "from a value to its clone");
  } else if (stage == Stage::Shuffle) {
    node({.square = true, .label = "r1", .reg = 0}, "a register, with its value");
    line({.ink = Ink::Text, .dashed = true, .arrow = true}, "a move that is pending");
    line({.ink = Ink::Accent, .width = 3.5, .arrow = true}, "the move just made");
  }
  figure.bounds = {0, 0, 310, y + 6};
  return figure;
}

}  // namespace spillway::scenes
