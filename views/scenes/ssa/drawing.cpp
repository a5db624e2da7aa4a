#include "views/scenes/ssa/drawing.h"

#include <fmt/format.h>

#include "core/base/text.h"

namespace spillway::scenes::ssa {
namespace {

using namespace figure;

constexpr double kMargin = 22;
constexpr double kReadable = 1;
constexpr double kColumnReach = 1200;
constexpr double kPanelLine = 18;
constexpr double kPanelFont = 13;

}  // namespace

Box regionAround(const Layers& layers, const Box& focus) {
  Box region = layers.bounds.grown(kMargin);
  if (!layers.isColumn) return region;
  const double middle = std::round(focus.centre().y / kColumnReach) * kColumnReach;
  region.top = std::max(region.top, middle - kColumnReach);
  region.bottom = std::min(region.bottom, middle + kColumnReach);
  return region;
}

void addRoute(Figure& figure, const Layers& layers, int edge, Link style, const Box& region) {
  const std::vector<Curve>& route = layers.routes[edge];
  if (!region.contains(route.front().from) || !region.contains(route.back().to)) return;
  for (int i = 0; i < std::ssize(route); ++i) {
    style.key = figure::keyOf('e', edge, i);
    style.curve = route[i];
    style.arrow = i + 1 == std::ssize(route);
    figure.links.push_back(style);
  }
}

void frame(Figure& figure, const Box& region, const Box& focus, bool whole,
           const DrawOptions& options) {
  figure.bounds = region;
  figure.maxScale = 1.6;
  if (whole || !options.room) return;
  figure.minScale = kReadable;
  figure.focus = focus;
  const double width = options.room->width / kReadable;
  if (region.width() <= width) return;
  // It pans by a third of the pane at a time, so that most steps leave it still.
  const double wanted = std::round((focus.centre().x - width / 2) / (width / 3)) * (width / 3);
  figure.bounds.left = std::clamp(wanted, region.left, region.right - width);
  figure.bounds.right = figure.bounds.left + width;
}

void addLines(Panel& panel, const std::vector<PanelLine>& lines, int room) {
  const int count = static_cast<int>(lines.size());
  const int shown = count <= room ? count : room - 1;
  int end = count;
  for (int i = 0; i < count; ++i)
    if (lines[i].lit) end = std::max(i + 1, shown);
  const int first = end - shown;

  Figure& figure = panel.figure();
  for (int i = first; i < end; ++i) {
    const PanelLine& line = lines[i];
    const Box box = panel.band(kPanelLine);
    const int width = static_cast<int>(box.width() / textWidth("x", kPanelFont)) -
                      (line.note.empty() ? 0 : codePointCount(line.note) + 1);
    figure.tiles.push_back({{0, box.top, box.right + box.left, box.bottom},
                            line.lit ? Ink::Highlight : Ink::None,
                            kNoRegister,
                            line.subject});
    figure.texts.push_back({{box.left, box.centre().y},
                            shortened(line.text, width),
                            kPanelFont,
                            Ink::Text,
                            Text::Align::Left,
                            line.lit});
    if (!line.note.empty())
      figure.texts.push_back({{box.right, box.centre().y},
                              line.note,
                              kPanelFont,
                              line.lit ? Ink::Accent : Ink::Muted,
                              Text::Align::Right,
                              line.lit});
  }
  if (shown == count) return;
  const Box box = panel.band(kPanelLine);
  figure.texts.push_back({{box.left, box.centre().y},
                          fmt::format("and {} more", count - shown),
                          kPanelFont,
                          Ink::Muted});
}

int linesLeftIn(const Panel& panel) {
  return std::max(3, static_cast<int>(panel.linesLeft() * Panel::kLine / kPanelLine));
}

}  // namespace spillway::scenes::ssa
