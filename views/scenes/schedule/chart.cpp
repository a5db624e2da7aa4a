#include "views/scenes/schedule/schedule.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "core/base/text.h"

namespace spillway::scenes {
namespace {

using namespace figure;
using schedule::NodeId;
using schedule::Timetable;

constexpr double kRow = 25;
constexpr double kFont = 15;
constexpr double kGutter = 34;  // For the numbers of the cycles.
constexpr double kHeights = 34;
constexpr int kMostRows = 600;

/// A column for each unit, or each issue slot where instructions need no unit.
struct Lane {
  std::string title;
  int unit = -1;
};

std::vector<Lane> lanesOf(const MachineModel& model, bool byUnit) {
  std::vector<Lane> lanes;
  for (int unit = 0; byUnit && unit < std::ssize(model.units); ++unit)
    lanes.insert(lanes.end(), std::min(model.units[unit].count, model.width),
                 {model.units[unit].name, unit});
  if (!byUnit || std::ranges::count(model.timings, -1, &MachineModel::Timing::unit) > 0)
    lanes.insert(lanes.end(), model.width, {lanes.empty() ? "" : "any"});
  return lanes;
}

class ChartPainter {
 public:
  ChartPainter(const RegionView& view, const Chart& chart, const DdgMarks& marks,
               const DrawOptions& options)
      : view_(view),
        chart_(chart),
        marks_(marks),
        options_(options),
        model_(view.record.settings.model) {}

  Figure draw() && {
    const std::vector<Lane> left = lanesOf(model_, false);
    const std::vector<Lane> right = lanesOf(model_, true);
    const auto lanes = static_cast<double>(left.size() + right.size());
    const double heights = model_.width == 1 ? kHeights : 0;
    const double room = options_.room
                            ? options_.room->width / (lanes > 2 ? 0.85 : 1) - kGutter - heights - 34
                            : HUGE_VAL;
    length_ = 12;
    for (const NodeId node : view_.ddg.nodes.ids())
      length_ = std::max(length_, codePointCount(view_.labelOf(node, 34)));
    length_ = std::clamp(
        static_cast<int>(std::min((room / lanes - 14) / textWidth("x", kFont), 99.0)), 5, length_);
    pitch_ = std::max(length_ * textWidth("x", kFont) + 14, lanes > 2 ? 0 : 220.0);
    top_ = model_.units.empty() ? 30 : 48;
    firstCycle_ =
        std::clamp(chart_.cycle - kMostRows / 2, 1, std::max(1, chart_.rows - kMostRows + 1));
    lastCycle_ = std::min(chart_.rows, firstCycle_ + kMostRows - 1);

    const double split = kGutter + pitch_ * static_cast<double>(left.size()) + heights + 24;
    const double width = split + pitch_ * static_cast<double>(right.size()) + 8;
    figure_ = {
        .bounds = {0, 0, width, yOf(lastCycle_) + kRow / 2 + 4}, .minScale = 0.85, .maxScale = 1.3};
    for (int cycle = firstCycle_; cycle <= lastCycle_; ++cycle) {
      const Box band{0, yOf(cycle) - kRow / 2, width, yOf(cycle) + kRow / 2};
      if (cycle % 2 == 0) figure_.tiles.push_back({band});
      figure_.texts.push_back(
          {{kGutter - 8, yOf(cycle)}, std::to_string(cycle), 13, Ink::Muted, Text::Align::Right});
    }
    figure_.focus = Box::around({0, yOf(std::max(chart_.cycle, 1))}, {});
    if (chart_.cycle > 0 && !chart_.closed)
      figure_.tiles.push_back(
          {.box = {split - 6, yOf(chart_.cycle) - kRow / 2, width, yOf(chart_.cycle) + kRow / 2},
           .ink = Ink::Highlight,
           .key = keyOf('c', 0)});

    heading(kGutter, "As written: " + counted(chart_.written.length, "cycle"), Ink::Text);
    if (heights > 0)
      figure_.texts.push_back({{split - 14, 14}, "height", 13, Ink::Muted, Text::Align::Right});
    heading(split,
            chart_.closed ? fmt::format("{}: {}", chart_.dropped ? "Dropped" : "Scheduled",
                                        counted(chart_.scheduled.length, "cycle"))
                          : "Scheduled",
            !chart_.closed   ? Ink::Text
            : chart_.dropped ? Ink::Warn
                             : Ink::Good);
    drawTimetable(chart_.written, left, kGutter, true);
    drawTimetable(chart_.scheduled, right, split, false);
    if (options_.unabridged) figure_.tables.push_back(table());
    return std::move(figure_);
  }

 private:
  double yOf(int cycle) const { return top_ + (cycle - firstCycle_ + 0.5) * kRow; }

  /// What is issued in each cycle, on either side.
  Grid table() const {
    Grid grid{{"cycle", "as written", "scheduled"}};
    for (const Timetable* side : {&chart_.written, &chart_.scheduled}) {
      for (const auto [node, cycle] : side->entries) {
        while (std::ssize(grid.rows) < std::max(cycle, side->length))
          grid.rows.push_back({std::to_string(grid.rows.size() + 1), "", ""});
        std::string& cell = grid.rows[cycle - 1][side == &chart_.written ? 1 : 2];
        cell += (cell.empty() ? "" : "; ") + view_.textOf(node);
      }
    }
    return grid;
  }

  void heading(double x, std::string text, Ink ink) {
    figure_.texts.push_back({{x, 14}, std::move(text), 14, ink, Text::Align::Left, true});
  }

  void drawTimetable(const Timetable& table, const std::vector<Lane>& lanes, double left,
                     bool isWritten) {
    const double width = pitch_ * static_cast<double>(lanes.size());
    for (std::size_t lane = 0; lane < lanes.size(); ++lane)
      if (!lanes[lane].title.empty())
        figure_.texts.push_back({{left + pitch_ * (static_cast<double>(lane) + 0.5), top_ - 11},
                                 shortened(lanes[lane].title, length_),
                                 13,
                                 Ink::Muted,
                                 Text::Align::Centre});

    std::set<std::pair<int, int>> taken;
    std::set<int> busy;
    for (const auto [node, cycle] : table.entries) {
      const schedule::Node& facts = view_.ddg.nodes[node];
      const int unit = isWritten ? -1 : model_[facts.work].unit;
      int lane = static_cast<int>(std::ranges::find(lanes, unit, &Lane::unit) - lanes.begin());
      while (taken.contains({cycle, lane})) ++lane;
      for (int i = 0; i < facts.size; ++i) taken.insert({cycle + i, lane}), busy.insert(cycle + i);
      if (cycle < firstCycle_ || cycle > lastCycle_) continue;
      const Box box{left + lane * pitch_ + 2, yOf(cycle) - kRow / 2 + 2,
                    left + (lane + 1) * pitch_ - 2, yOf(cycle + facts.size - 1) + kRow / 2 - 2};
      drawChip(node, box, isWritten);
    }

    const int lastIssue = busy.empty() ? 0 : *busy.rbegin();
    const bool complete = isWritten || chart_.closed;
    for (int cycle = firstCycle_;
         cycle <= std::min(lastCycle_, complete ? table.length : chart_.cycle); ++cycle) {
      if (busy.contains(cycle)) continue;
      const bool stall = cycle < lastIssue || !complete;
      figure_.texts.push_back({{left + width / 2, yOf(cycle)},
                               stall ? "stall" : "finishing",
                               14,
                               stall ? Ink::Warn : Ink::Muted,
                               Text::Align::Centre,
                               stall});
    }
    if (complete && table.length <= lastCycle_)
      figure_.tiles.push_back(
          {{left, yOf(table.length) + kRow / 2 - 1, left + width, yOf(table.length) + kRow / 2 + 1},
           Ink::Text});
  }

  /// An instruction flies from the one side to the other when it is issued, and leaves a ghost.
  void drawChip(NodeId node, const Box& box, bool isWritten) {
    const bool ghost = isWritten && marks_.faded[node];
    const bool isReady = isWritten && std::ranges::count(marks_.ready, node) > 0;
    const bool hoisted = view_.ddg.nodes[node].block != chart_.block;
    const Key key = view_.keyOf('n', node);
    const Selection& selection = options_.selection;
    const bool current = node == marks_.node && !ghost;
    const bool faint = chart_.closed ? isWritten != chart_.dropped : ghost;
    figure_.shapes.push_back({.key = view_.keyOf(ghost ? 'g' : 'n', node),
                              .box = box,
                              .square = true,
                              .label = view_.labelOf(node, length_),
                              .fontSize = kFont,
                              .ink = current   ? Ink::Accent
                                     : isReady ? Ink::Good
                                     : faint   ? Ink::Faint
                                               : Ink::Text,
                              .lineWidth = current || isReady ? 3 : 1.2,
                              .dashed = hoisted,
                              .picked = key == selection.part || key == selection.earlierPart,
                              .subject = view_.subjectOf(node),
                              .origin = hoisted ? std::optional(Point{kGutter + pitch_ / 2,
                                                                      figure_.bounds.bottom + kRow})
                                                : std::nullopt});
    if (isWritten && model_.width == 1 && node >= marks_.firstWithHeight)
      figure_.texts.push_back({{box.right + kHeights, box.centre().y},
                               std::to_string(view_.heightOf(node)),
                               14,
                               current ? Ink::Accent : Ink::Muted,
                               Text::Align::Right,
                               true});
    if (current && chart_.cycle == 0) figure_.focus = box;
  }

  const RegionView& view_;
  const Chart& chart_;
  const DdgMarks& marks_;
  const DrawOptions& options_;
  const MachineModel& model_;
  int length_ = 0;
  double pitch_ = 0;
  double top_ = 0;
  int firstCycle_ = 1;
  int lastCycle_ = 1;
  Figure figure_;
};

}  // namespace

Figure drawChart(const RegionView& view, const Chart& chart, const DdgMarks& marks,
                 const DrawOptions& options) {
  return ChartPainter(view, chart, marks, options).draw();
}

}  // namespace spillway::scenes
