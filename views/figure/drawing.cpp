#include "views/figure/drawing.h"

#include "views/figure/legibility.h"

#include <numbers>

#include "core/base/text.h"

namespace spillway::figure {
namespace {

constexpr double kPitch = 1.05;  // Of a label's lines, in ems.
constexpr double kGap = 2;       // Above the sublabel, for descenders and underscores.

double subSizeOf(const Shape& shape) { return smallerThan(shape.fontSize); }
bool isChip(const Shape& shape) { return shape.box.height() < 32; }

}  // namespace

double strandOpacity(std::size_t count) { return count > 4000 ? 0.12 : count > 1200 ? 0.3 : 0.55; }

double arrowLength(const Link& link) { return 5 + 2.4 * link.width; }

double haloMargin(const Shape& shape, double ringMargin) {
  return isChip(shape) ? 3.5 : 2 * ringMargin;
}

Fill fillOf(const Shape& shape) {
  return {shape.picked && isChip(shape) ? Ink::Picked : shape.fill, shape.reg};
}

Text labelOf(const Shape& shape) {
  // A faint shape's label is a shade stronger than its outline, so that it can still be read.
  return {shape.box.centre(),
          shape.label.substr(0, shape.label.find('\n')),
          shape.fontSize,
          shape.reg != kNoRegister  ? Ink::OnRegister
          : shape.ink == Ink::Faint ? Ink::Muted
                                    : Ink::Text,
          Text::Align::Centre,
          shape.ink != Ink::Faint && shape.lineWidth >= 2};
}

Box patchOf(const Shape& shape) {
  const auto lines = static_cast<double>(splitWords(shape.label, "\n").size());
  return Box::around(
      shape.box.centre(),
      {std::max(textWidth(shape.label, shape.fontSize),
                textWidth(shape.sublabel, subSizeOf(shape))),
       kPitch * shape.fontSize * lines + (shape.sublabel.empty() ? 0 : subSizeOf(shape) + kGap)});
}

std::pair<Shape, Ink> badgeOf(const Shape& shape) {
  const double size = smallerThan(shape.fontSize);
  const double inset = std::min(shape.radius() * 0.2, shape.fontSize / 4);
  const bool strong = shape.badgeInk != Ink::Muted;
  return {{.box = Box::around(
               {shape.box.right - inset, shape.box.top + inset},
               {std::max(size * 1.45, textWidth(shape.badge, size) + size / 2), size * 1.45}),
           .label = shape.badge,
           .fontSize = size,
           .ink = shape.badgeInk,
           .fill = strong ? shape.badgeInk : Ink::Paper,
           .lineWidth = 1.2},
          strong ? Ink::Paper : Ink::Muted};
}

std::optional<Box> inkOf(const Figure& figure) {
  std::optional<Box> ink;
  const auto add = [&](const Box& box) { ink = ink.value_or(box).united(box); };
  for (const Strand& strand : figure.strands)
    for (const Point end : {strand.from, strand.to}) add(Box::around(end, {}));
  for (const Tile& tile : figure.tiles)
    if (tile.ink != Ink::None) add(tile.box);
  for (const Link& link : figure.links)
    for (const double t : {0.0, 0.25, 0.5, 0.75, 1.0}) add(Box::around(link.curve.at(t), {}));
  for (const Shape& shape : figure.shapes) {
    if (shape.opacity <= 0) continue;
    add(shape.box);
    if (!shape.badge.empty()) add(badgeOf(shape).first.box);
  }
  for (const Text& text : figure.texts)
    if (!text.text.empty()) add(text.box());
  return ink;
}

void Drawing::draw(const Figure& figure) {
  for (const Strand& strand : figure.strands) draw(strand, strandOpacity(figure.strands.size()));
  for (const Tile& tile : figure.tiles) draw(tile);
  for (const Link& link : figure.links) draw(link);
  for (const Shape& shape : figure.shapes) draw(shape);
  for (const Text& text : figure.texts) draw(text);
}

void Drawing::draw(const Strand& strand, double opacity) {
  surface_.setOpacity(opacity);
  surface_.curve(Curve::between(strand.from, strand.to), pen(Ink::Muted, 0));
}

void Drawing::draw(const Tile& tile) {
  if (tile.ink == Ink::None || !lens_.visible.meets(tile.box)) return;
  surface_.setOpacity(1);
  // A pale grey would be lost on the paper.
  const bool outlined = tile.reg != kNoRegister && theme_ == Theme::Grey;
  surface_.box(tile.box, 0, {tile.ink, tile.reg}, outlined ? pen(Ink::Text, 0.8) : Pen());
  drawTexture(tile.box, 0, tile.reg, 1);
}

void Drawing::draw(const Link& link) {
  if (link.opacity <= 0) return;
  surface_.setOpacity(link.opacity);
  Curve curve = link.curve;
  const double length = (curve.to - curve.from).length();
  if (link.arrow && length > 1) {
    const double size = std::min(arrowLength(link), length);
    // The shaft ends inside the head. Near its end a curve moves at twice the length of its last
    // leg.
    const double speed = std::max(2 * (curve.to - curve.via).length(), length);
    curve = curve.part(0, 1 - 0.85 * size / speed);
    const Point along = (link.curve.to - curve.to) * (size / (link.curve.to - curve.to).length());
    const Point across = Point{-along.y, along.x} * 0.42;
    const Point base = link.curve.to - along;
    surface_.triangle({link.curve.to, base + across, base - across}, link.ink);
  }
  // On the screen, Qt draws a hairline many times faster than any other.
  const bool hairline = lens_.leastText > 0 && link.width * lens_.scale <= 1 && !link.dashed;
  surface_.curve(curve, hairline ? Pen{link.ink} : pen(link.ink, link.width, link.dashed));
}

void Drawing::draw(const Shape& shape) {
  if (shape.opacity <= 0 || !lens_.visible.meets(shape.box.grown(30))) return;
  surface_.setOpacity(shape.opacity);
  const auto outline = [&](const Shape& of, double margin, Fill fill, const Pen& pen) {
    surface_.box(of.box.grown(margin), of.radius() + margin, fill, pen);
  };
  const double ring = std::max(kRingMargin, 3 / lens_.scale);
  if (shape.picked) outline(shape, haloMargin(shape, ring), {Ink::Picked}, {});
  if (shape.ringed)
    outline(shape, ring, {}, pen(Ink::Accent, std::max(kRingWidth, 2 / lens_.scale)));
  outline(shape, 0, fillOf(shape), pen(shape.ink, shape.lineWidth, shape.dashed));
  if (drawTexture(shape.box, shape.radius(), shape.reg, shape.opacity) && !shape.label.empty())
    surface_.box(patchOf(shape), kPatchRadius, fillOf(shape), {});
  if (shape.hatched) {
    const double pitch = std::max(shape.box.height() / 6, 3 / lens_.scale);
    surface_.setOpacity(shape.opacity * (theme_ == Theme::Grey ? 0.3 : 0.5));
    stripe(shape.box, shape.radius(), Point{-1, 1} * (1 / std::numbers::sqrt2),
           pitch / std::numbers::sqrt2, {Ink::Warn, pitch / 4});
    surface_.setOpacity(shape.opacity);
  }
  drawLabels(shape);
  if (shape.badge.empty() || shape.fontSize * lens_.scale < lens_.leastText) return;
  const auto [badge, ink] = badgeOf(shape);
  outline(badge, 0, {badge.fill}, pen(badge.ink, badge.lineWidth));
  write({badge.box.centre(), badge.label, badge.fontSize, ink, Text::Align::Centre, true});
}

void Drawing::drawLabels(const Shape& shape) {
  const std::vector<std::string_view> lines = splitWords(shape.label, "\n");
  const double pitch = shape.fontSize * kPitch;
  const double subSize = subSizeOf(shape);
  Text text = labelOf(shape);
  text.at.y += (pitch - patchOf(shape).height()) / 2;
  for (const std::string_view line : lines) {
    text.text = line;
    write(text);
    text.at.y += pitch;
  }
  write({text.at + Point{0, kGap - (pitch - subSize) / 2}, shape.sublabel, subSize, text.ink,
         Text::Align::Centre});
}

bool Drawing::drawTexture(const Box& box, double radius, int reg, double opacity) {
  const Texture texture = reg == kNoRegister ? Texture::Plain : registerTexture(reg, theme_);
  if (texture == Texture::Plain) return false;
  const Pen lines{Ink::OnRegister, 1};
  surface_.setOpacity(opacity * 0.3);
  if (texture != Texture::Columns) stripe(box, radius, {1, 0}, 5, lines);
  if (texture != Texture::Rows) stripe(box, radius, {0, 1}, 5, lines);
  surface_.setOpacity(opacity);
  return true;
}

// Cutting each line by hand spares every surface from clipping.
void Drawing::stripe(const Box& box, double radius, Point direction, double pitch, const Pen& pen) {
  const Point across{direction.y, -direction.x};
  const auto reach = [&](Point way) {
    return (std::abs(way.x) * box.width() + std::abs(way.y) * box.height()) / 2;
  };
  const int each = static_cast<int>(reach(across) / pitch);
  for (int i = -each; i <= each; ++i) {
    const Point middle = box.centre() + across * (i * pitch);
    // No step is longer than the way to the inside, so the search cannot pass over it.
    const auto enter = [&](double sign) -> std::optional<Point> {
      for (double t = reach(direction); t > -reach(direction);) {
        const Point point = middle + direction * (sign * t);
        const double left = distanceOutside(point, box, radius) + 1;
        if (left <= 0.05) return point;
        t -= std::max(left, 0.2);
      }
      return std::nullopt;
    };
    const std::optional<Point> from = enter(-1);
    const std::optional<Point> to = enter(1);
    if (from && to) surface_.curve(Curve::between(*from, *to), pen);
  }
}

void Drawing::draw(const Text& text) {
  if (text.opacity <= 0 || text.size * lens_.scale < lens_.leastText ||
      !lens_.visible.meets(text.box()))
    return;
  surface_.setOpacity(text.opacity);
  if (text.plate != Ink::None) surface_.box(text.box().grown(1), 0, {text.plate}, {});
  write(text);
}

void Drawing::write(const Text& text) {
  if (!text.text.empty() && text.size * lens_.scale >= lens_.leastText)
    surface_.write(text, Face::Mono);
}

// No line is thinner than a device pixel, however far out the picture is zoomed.
Pen Drawing::pen(Ink ink, double width, bool dashed) const {
  return {ink, std::max(width, 1 / lens_.scale), dashed};
}

}  // namespace spillway::figure
