// A worksheet's trees, lattices and graphs.
#include "views/scenes/analysis/figures.h"
#include "views/scenes/ssa/drawing.h"

namespace spillway::scenes::worked {
namespace {

constexpr double kLabelFont = 16;
constexpr double kCaptionFont = 15;

Size sizeOf(const Drawing::Node& node) {
  double width = figure::textWidth(node.label, kLabelFont);
  for (const auto& [step, note] : node.notes) width = std::max(width, figure::textWidth(note, 13));
  return node.notes.empty() ? Size{std::max(38.0, width + 20), 34}
                            : Size{std::max(50.0, width + 26), 46};
}

Figure drawOne(const Moment& moment, int index) {
  const Drawing& drawing = moment.sheet.drawings[index];
  const figure::Layers& layers = moment.laidOut.drawings[index];
  Figure picture{.bounds = layers.bounds.grown(14)};
  for (int i = 0; i < std::ssize(drawing.arrows); ++i) {
    const Drawing::Arrow& arrow = drawing.arrows[i];
    const bool isNew = arrow.first == moment.step && moment.step > 0;
    if (arrow.first <= moment.step && moment.step < arrow.end)
      ssa::addRoute(picture, layers, i,
                    {.ink = isNew && arrow.ink != Ink::Warn ? Ink::Accent : arrow.ink,
                     .width = isNew ? 3.5 : 2},
                    picture.bounds.grown(1e6));
  }
  for (figure::Link& link : picture.links) {
    link.arrow = link.arrow && drawing.hasHeads;
    link.key += figure::keyOf(0, index << 12);
  }
  for (int i = 0; const Drawing::Node& node : drawing.nodes) {
    const auto note = node.notes.upper_bound(moment.step);
    const bool isLit = std::ranges::count(moment.beat.step.nodes, node.name) > 0 &&
                       moment.step < drawing.end && moment.step >= drawing.begin;
    if (node.first <= moment.step)
      picture.shapes.push_back(
          {.key = figure::keyOf('n', index, i),
           .box = layers.boxes[i],
           .square = node.square,
           .label = node.label,
           .sublabel = note != node.notes.begin() ? std::prev(note)->second : "",
           .fontSize = kLabelFont,
           .lineWidth = 1.5,
           .ringed = isLit || node.litAt.contains(moment.step),
           .picked = !node.name.empty() && node.name == moment.selection.name,
           .subject = node.name.empty() ? Subject() : Subject{Subject::Kind::Value, i, index + 2}});
    ++i;
  }
  if (drawing.caption.empty()) return picture;
  picture.texts.push_back({.at = {picture.bounds.centre().x, picture.bounds.top - 8},
                           .text = drawing.caption,
                           .size = kCaptionFont,
                           .align = figure::Text::Align::Centre,
                           .bold = true});
  picture.bounds = picture.bounds.united(picture.texts.back().box().grown(6));
  return picture;
}

}  // namespace

figure::LayeredSketch sketchOf(const Drawing& drawing) {
  return {mapped(drawing.nodes, sizeOf), mapped(drawing.arrows, [](const Drawing::Arrow& arrow) {
            return figure::LayeredSketch::Edge{arrow.from, arrow.to, arrow.climbs};
          })};
}

std::vector<int> drawingsIn(const Moment& moment, std::string_view view) {
  const auto rankOf = [&](const Drawing& drawing) {
    const bool isAbout = !drawing.about.empty();
    return std::tuple(isAbout && drawing.about == moment.selection.name,
                      isAbout && std::ranges::count(moment.beat.step.nodes, drawing.about) > 0,
                      drawing.first <= moment.step ? drawing.first : -drawing.first);
  };
  std::vector<int> best;
  for (int i = 0; i < std::ssize(moment.sheet.drawings); ++i) {
    const Drawing& drawing = moment.sheet.drawings[i];
    if (drawing.view != view) continue;
    if (!best.empty() && rankOf(drawing) > rankOf(moment.sheet.drawings[best[0]])) best.clear();
    if (best.empty() ||
        (drawing.about.empty() && drawing.first == moment.sheet.drawings[best[0]].first))
      best.push_back(i);
  }
  return best;
}

void addBeside(Figure& all, Figure one, bool isBelow) {
  const Point by = (isBelow ? Point{0, all.bounds.bottom} : Point{all.bounds.right, 0}) -
                   Point{one.bounds.left, one.bounds.top};
  const auto moved = [&](const Box& box) { return Box::around(box.centre() + by, box.size()); };
  for (figure::Shape& shape : one.shapes) shape.box = moved(shape.box);
  for (figure::Tile& tile : one.tiles) tile.box = moved(tile.box);
  for (figure::Text& text : one.texts) text.at = text.at + by;
  for (figure::Link& link : one.links)
    link.curve = {link.curve.from + by, link.curve.via + by, link.curve.to + by};
  std::ranges::move(one.shapes, std::back_inserter(all.shapes));
  std::ranges::move(one.tiles, std::back_inserter(all.tiles));
  std::ranges::move(one.texts, std::back_inserter(all.texts));
  std::ranges::move(one.links, std::back_inserter(all.links));
  std::ranges::move(one.tables, std::back_inserter(all.tables));
  all.bounds = all.bounds.united(moved(one.bounds));
  if (one.focus && !all.focus) all.focus = moved(*one.focus);
}

Figure drawDrawings(const Moment& moment, std::string_view view) {
  Figure all;
  for (const int index : drawingsIn(moment, view)) addBeside(all, drawOne(moment, index));
  all.maxScale = 1.5;
  if (const auto lit = std::ranges::find_if(all.shapes, &figure::Shape::ringed);
      lit != all.shapes.end())
    all.focus = lit->box;
  return all;
}

}  // namespace spillway::scenes::worked
