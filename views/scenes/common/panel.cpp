#include "views/scenes/common/panel.h"

#include <fmt/format.h>

#include "core/base/text.h"

namespace spillway::scenes {
namespace {

using namespace figure;

constexpr double kPadding = 6;
constexpr double kChipGap = 4;
constexpr double kPanelFont = 13;
constexpr double kLeastWidth = 312;

}  // namespace

std::vector<std::string> wrapped(std::string_view text, double size, double width) {
  std::vector<std::string> lines;
  for (const std::string_view word : splitWords(text)) {
    const std::string longer = lines.empty() ? "" : fmt::format("{} {}", lines.back(), word);
    if (lines.empty() || textWidth(longer, size) > width)
      lines.emplace_back(word);
    else
      lines.back() = longer;
  }
  return lines;
}

Panel::Panel(const DrawOptions& options)
    : width_(std::max(kLeastWidth, options.room ? options.room->width : 460)),
      height_(options.room ? options.room->height : 1000) {
  fitLabels("CONSTRAINED");
}

void Panel::fitLabels(std::string_view longest) {
  chipsLeft_ = kPadding + textWidth(longest, kPanelFont) + textWidth(" ", kPanelFont);
}

void Panel::heading(std::string text) {
  heading_ = text;
  const Box box = band(y_ == 0 ? 21 : 25);
  figure_.texts.push_back({{box.left, box.bottom - 11},
                           std::move(text),
                           kPanelFont,
                           Ink::Text,
                           Text::Align::Left,
                           true});
  figure_.tiles.push_back({{box.left, box.bottom - 3, box.right, box.bottom - 2}, Ink::Faint});
}

void Panel::pseudoCode(std::span<const std::string_view> lines, int current) {
  for (int i = 0; i < std::ssize(lines); ++i) {
    const Box box = band(17);
    if (i == current)
      figure_.tiles.push_back(
          {.box = {0, box.top, width_, box.bottom}, .ink = Ink::Highlight, .key = keyOf('l', 0)});
    figure_.texts.push_back({{box.left, box.centre().y},
                             std::string(lines[i]),
                             kPanelFont,
                             i == current ? Ink::Text : Ink::Muted,
                             Text::Align::Left,
                             i == current});
  }
}

void Panel::paragraph(const std::string& text, Ink ink) {
  grid_.rows.push_back({heading_, "", text});
  for (std::string& line : wrapped(text, kPanelFont, width_ - 2 * kPadding))
    figure_.texts.push_back({{kPadding, band(17).centre().y}, std::move(line), kPanelFont, ink});
}

void Panel::row(const std::string& label, std::vector<Shape> chips, int lines) {
  std::string contents;
  for (const Shape& chip : chips) contents += (contents.empty() ? "" : ", ") + chip.label;
  grid_.rows.push_back({heading_, label, std::move(contents)});

  const Box box = band(lines * kLine);
  figure_.texts.push_back({{box.left, box.top + kLine / 2}, label, kPanelFont, Ink::Muted});
  const double counterWidth = textWidth(fmt::format("+{}", chips.size()), kPanelFont);
  Point at{chipsLeft_, box.top + kLine / 2};
  for (std::size_t i = 0; i < chips.size(); ++i) {
    const Size size = chips[i].box.size();
    if (at.x + size.width > box.right && at.x > chipsLeft_ && at.y + kLine < box.bottom)
      at = {chipsLeft_, at.y + kLine};
    const bool lastLine = at.y + kLine >= box.bottom;
    const double reserve = lastLine && i + 1 < chips.size() ? kChipGap + counterWidth : 0;
    if (at.x + size.width + reserve > box.right && at.x > chipsLeft_) {
      figure_.texts.push_back({at, fmt::format("+{}", chips.size() - i), kPanelFont, Ink::Muted});
      return;
    }
    chips[i].box = Box::around({at.x + size.width / 2, at.y}, size);
    figure_.shapes.push_back(std::move(chips[i]));
    at.x += size.width + kChipGap;
  }
}

int Panel::linesNeeded(const std::vector<Shape>& chips) const {
  int lines = 1;
  double x = chipsLeft_;
  for (const Shape& chip : chips) {
    if (x + chip.box.width() > width_ - kPadding && x > chipsLeft_) {
      ++lines;
      x = chipsLeft_;
    }
    x += chip.box.width() + kChipGap;
  }
  return lines;
}

int Panel::linesLeft() const { return static_cast<int>((height_ - y_ - 2) / kLine); }

Box Panel::band(double height) {
  y_ += height;
  return {kPadding, y_ - height, width_ - kPadding, y_};
}

Figure Panel::finish() && {
  figure_.bounds = {0, 0, width_, y_ + 2};
  figure_.minScale = 0.8;
  figure_.maxScale = 1;
  figure_.centred = false;
  if (!grid_.rows.empty()) figure_.tables.push_back(std::move(grid_));
  return std::move(figure_);
}

Shape Panel::chip(Key key, const std::string& label, Subject subject) {
  const std::string text = shortened(label, 23);
  return {.key = key,
          .box = Box::around({}, {std::max(22.0, textWidth(text, kPanelFont) + 12), kLine - 3}),
          .label = text,
          .fontSize = kPanelFont,
          .lineWidth = 1,
          .subject = subject};
}

void Panel::light(Shape& chip) {
  chip.ink = Ink::Accent;
  chip.lineWidth = 2.5;
}

}  // namespace spillway::scenes
