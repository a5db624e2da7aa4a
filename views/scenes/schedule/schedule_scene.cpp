#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/base/overloaded.h"
#include "core/base/text.h"
#include "views/scenes/common/words.h"
#include "views/scenes/depend/depend.h"
#include "views/scenes/depend/region_scene.h"
#include "views/scenes/schedule/schedule.h"

namespace spillway::scenes {
namespace {

using namespace schedule;
using Outcome = BlockClosed::Outcome;

constexpr std::array<std::string_view, 7> kPseudoCode = {
    "find the heights, from the last node up",  "for each block, from cycle 1:",
    "  until all its instructions are placed:", "    issue the highest that is ready",
    "    or else hoist one from a later block", "    or else stall",
    "  keep the better of the two orders",
};
constexpr std::array<std::string_view, 7> kKinds = {"height", "block", "",     "issue",
                                                    "hoist",  "stall", "close"};

int lineOf(const ListEvent& event) {
  return std::visit(
      Overloaded{[](const HeightFound&) { return 0; }, [](const BlockOpened&) { return 1; },
                 [](const Issued& e) { return e.share > 0 ? 4 : 3; },
                 [](const Stalled&) { return 5; }, [](const BlockClosed&) { return 6; }},
      event);
}

class Narrator {
 public:
  Narrator(const RegionView& view, Step& step) : view_(view), step_(step) {}

  std::string operator()(const HeightFound& e) const {
    about(e.node);
    step_.numbers["height"] = e.height;
    const std::string name = view_.nameOf(e.node);
    if (!e.via.valid())
      return fmt::format(
          "The height of {} is {}, its own latency: nothing that waits for it takes longer.", name,
          e.height);
    const Edge& edge = view_.ddg.edges[e.via];
    return fmt::format(
        "The height of {} is {} + {} = {}: the delay of its {} edge to {}, and that one's height. "
        "No other path from it is longer.",
        name, edge.delay, e.height - edge.delay, e.height, nameOf(edge.kind),
        view_.nameOf(edge.to));
  }

  std::string operator()(const BlockOpened& e) const {
    const bool whole = e.written.entries.size() == view_.region.written[e.block].entries.size();
    return fmt::format("As written, {}{} takes {} for {}. Its schedule starts at cycle 1.",
                       whole ? "" : "what is left of ", view_.nameOfBlock(e.block),
                       counted(e.written.length, "cycle"),
                       counted(std::ssize(e.written.entries), "instruction"));
  }

  std::string operator()(const Issued& e) const {
    about(e.node);
    step_.numbers["cycle"] = e.cycle;
    step_.numbers["height"] = view_.heightOf(e.node);
    step_.lists["ready"] = numbers(e.ready);
    step_.chosen = e.overridden;
    const std::string name = view_.nameOf(e.node);
    if (e.share > 0)
      return fmt::format(
          "Cycle {}: nothing of this block is ready, so hoist {} from {}, which follows {}. It "
          "cannot trap or store, and overwrites nothing that another path needs.",
          e.cycle, name, view_.nameOfBlock(view_.ddg.nodes[e.node].block),
          e.share == 100 ? "every time" : fmt::format("about {}% of the time", e.share));
    return fmt::format("Cycle {}: issue {}{}.{}", e.cycle, name, whyItWon(e),
                       e.overridden ? "" : heldBack(e.heldBack));
  }

  std::string operator()(const Stalled& e) const {
    const Edge& edge = view_.ddg.edges[e.awaited];
    step_.numbers["cycle"] = e.cycle;
    step_.line = view_.lineOf(edge.to);
    return fmt::format(
        "Cycle {}: nothing {}, so the machine stalls. {} must issue {} after {} ({}{}).{}", e.cycle,
        e.heldBack.empty() ? "is ready" : "can be issued", capitalized(view_.nameOf(edge.to)),
        counted(edge.delay, "cycle"), view_.nameOf(edge.from), nameOf(edge.kind),
        edge.reg.valid() ? " " + view_.nameOf(edge.reg) : "", heldBack(e.heldBack));
  }

  std::string operator()(const BlockClosed& e) const {
    const std::string block = capitalized(view_.nameOfBlock(e.block));
    const std::string cycles = counted(e.scheduled, "cycle");
    switch (e.outcome) {
      case Outcome::Longer:
        return fmt::format(
            "{} would take {}, more than the {} as written: list scheduling is only a heuristic. "
            "The written order stays.",
            block, cycles, e.written);
      case Outcome::NoShorter:
        return fmt::format("{} would still take {}, so the written order stays.", block, cycles);
      case Outcome::TooManyRegisters:
        return fmt::format(
            "{} would take {}, but with more values live at once than there are registers. The "
            "written order stays.",
            block, cycles);
      case Outcome::Scheduled: break;
    }
    const std::string live =
        view_.record.settings.allocated
            ? ""
            : fmt::format(" At most {} live at once, {}.",
                          e.liveScheduled == 1 ? "1 integer is"
                                               : fmt::format("{} integers are", e.liveScheduled),
                          before(e.liveScheduled, e.liveWritten));
    return fmt::format("{} takes {}, {}.{}", block, cycles, before(e.scheduled, e.written), live);
  }

 private:
  static std::string before(int now, int written) {
    return now == written ? "the same as written" : fmt::format("against {} as written", written);
  }

  void about(NodeId node) const {
    step_.nodes = {view_.numberOf(node)};
    step_.line = view_.lineOf(node);
  }

  std::vector<std::string> numbers(const std::vector<NodeId>& nodes) const {
    return mapped(nodes, [&](NodeId node) { return view_.numberOf(node); });
  }

  std::string whyItWon(const Issued& e) const {
    const int height = view_.heightOf(e.node);
    if (e.overridden)
      return fmt::format(
          ", of height {}, as you chose. The scheduler's own pick would be {}, of height {}",
          height, view_.nameOf(e.ready[0]), view_.heightOf(e.ready[0]));
    if (e.ready.size() == 1) return e.heldBack.empty() ? ", the only one that is ready" : "";
    const NodeId rival = e.ready[1];
    if (view_.heightOf(rival) < height)
      return fmt::format(". Of the {} that are ready it is the highest, at {}; next is {}, at {}",
                         e.ready.size(), height, view_.nameOf(rival), view_.heightOf(rival));
    return fmt::format(
        ". It ties with {} for the greatest height, {}, and {}", view_.nameOf(rival), height,
        view_.ddg.out[e.node].size() > view_.ddg.out[rival].size() ? "has more edges out"
                                                                   : "was written first");
  }

  std::string heldBack(const std::vector<NodeId>& nodes) const {
    if (nodes.empty()) return "";
    return fmt::format(" {} held back, to keep the live values within the registers.",
                       nodes.size() == 1 ? capitalized(view_.nameOf(nodes[0])) + " is"
                                         : fmt::format("{} others are", nodes.size()));
  }

  const RegionView& view_;
  Step& step_;
};

class ScheduleScene final : public RegionScene {
 public:
  explicit ScheduleScene(std::span<const Record> passes)
      : RegionScene(passes, &RegionRecord::listing) {}

  std::string_view kindOf(int step) const override {
    const Position position = positionOf(step);
    const std::vector<ListEvent>& events = regionAt(position).listing.events;
    return position.event == std::ssize(events) ? "done" : kKinds[lineOf(events[position.event])];
  }

  Turn turnAt(int step) const override {
    if (kindOf(step) == "stall") return Turn::Forced;
    return isAmong(kindOf(step), {"issue", "hoist"}) ? Turn::Chosen : Turn::None;
  }

  std::vector<View> views() const override {
    std::vector<View> views = graphViews();
    views.insert(views.begin(), {"chart", "Cycles"});
    views.push_back({std::string(kCodeView), "Code"});
    views.push_back({std::string(kStateView), "State"});
    return views;
  }

  Figure draw(std::string_view id, const DrawOptions& options) const override {
    return id == "chart" ? drawChart(view(), chart_, marks_, options)
                         : RegionScene::draw(id, options);
  }

 private:
  Step fold(int target) override {
    const std::vector<ListEvent>& events = view().region.listing.events;
    marks_ = {.edgesKnown = view().ddg.edges.size(),
              .faded = IdVector<NodeId, bool>(view().ddg.nodes.size(), false)};
    for (int i = 0; i <= target && i < std::ssize(events); ++i) {
      marks_.node = {};
      marks_.edge = {};
      marks_.ready = heldBack_ = candidates_ = {};
      std::visit([this](const auto& event) { apply(event); }, events[i]);
    }
    for (const ListEvent& event : events)
      if (const auto* closed = std::get_if<BlockClosed>(&event);
          closed != nullptr && closed->block == chart_.block)
        chart_.rows = std::max(
            {closed->written, closed->scheduled, view().region.written[chart_.block].length});
    chart_.rows = std::max(chart_.rows, chart_.written.length);

    Step step;
    line_ = target < std::ssize(events) ? lineOf(events[target]) : -1;
    marks_.litCriticalPath = line_ < 0;
    step.text = line_ >= 0 ? std::visit(Narrator(view(), step), events[target]) : summarize(step);
    return step;
  }

  void apply(const HeightFound& e) {
    const int block = view().ddg.nodes[e.node].block;
    chart_ = {block, view().region.written[block]};
    marks_.node = marks_.firstWithHeight = e.node;
    marks_.edge = e.via;
  }
  void apply(const BlockOpened& e) { chart_ = {e.block, e.written}; }
  void apply(const Issued& e) {
    chart_.scheduled.add(view().ddg, e.node, chart_.cycle = e.cycle);
    marks_.faded[marks_.node = e.node] = true;
    marks_.ready = candidates_ = e.ready;
    heldBack_ = e.heldBack;
    std::erase(marks_.ready, e.node);
  }
  void apply(const Stalled& e) {
    chart_.cycle = e.cycle;
    marks_.edge = e.awaited;
    heldBack_ = e.heldBack;
  }
  void apply(const BlockClosed& e) {
    chart_.closed = true;
    chart_.dropped = e.outcome != Outcome::Scheduled;
    for (const auto [node, cycle] : chart_.scheduled.entries)
      if (chart_.dropped && view().ddg.nodes[node].block != e.block) marks_.faded[node] = false;
  }

  std::string summarize(Step& step) const {
    const RegionRecord& region = view().region;
    const int before = step.numbers["cycles_before"] = totalLength(region.written);
    const int after = step.numbers["cycles_after"] = totalLength(region.scheduled);
    const int critical = view().heightOf(view().highestNode());
    const std::string bound =
        region.written.size() > 1 ? ", summed over its blocks."
        : after == critical
            ? ". That equals its critical path, so no order is shorter."
            : fmt::format(". Its critical path takes {}, so no order takes less than that.",
                          critical);
    return fmt::format("{}, is done: {} as written and {} as scheduled{}", title(),
                       counted(before, "cycle"), after, bound);
  }

  DdgMarks marks() const override { return marks_; }

  void drawState(Panel& panel) const override {
    panel.pseudoCode(kPseudoCode, line_);
    if (chart_.cycle == 0 || chart_.closed) return;
    panel.heading(fmt::format("Cycle {}", chart_.cycle));
    const auto row = [&](const char* label, const std::vector<NodeId>& nodes, int mostLines) {
      std::vector<figure::Shape> chips;
      for (const NodeId node : nodes) {
        chips.push_back(
            Panel::chip(view().keyOf('r', node),
                        fmt::format("{} (h {})", view().numberOf(node), view().heightOf(node)),
                        view().subjectOf(node)));
        if (node == marks_.node) Panel::light(chips.back());
      }
      const int lines = std::min(panel.linesNeeded(chips), mostLines);
      panel.row(label, std::move(chips), lines);
    };
    row("ready", candidates_, 4);
    if (view().record.settings.heedsPressure) row("held back", heldBack_, 2);

    std::vector<NodeId> waiting;
    for (const auto [node, cycle] : chart_.written.entries)
      if (!marks_.faded[node] &&
          std::ranges::count(candidates_, node) + std::ranges::count(heldBack_, node) == 0)
        waiting.push_back(node);
    row("waiting", waiting, 4);
    std::vector<NodeId> running;
    for (const auto [node, cycle] : chart_.scheduled.entries)
      if (node != marks_.node && cycle + view().ddg.nodes[node].latency > chart_.cycle)
        running.push_back(node);
    row("in flight", running, 2);
  }

  DdgMarks marks_;
  Chart chart_;
  std::vector<NodeId> candidates_;
  std::vector<NodeId> heldBack_;
  int line_ = -1;
};

}  // namespace

namespace {

Headline headlineOfSchedule(const pipeline::Unit&, std::span<const Step> steps) {
  const auto saved = [](const Step& step) {
    return step.kind == "done" ? step.numbers.at("cycles_before") - step.numbers.at("cycles_after")
                               : 0;
  };
  const auto best = std::ranges::max_element(steps, {}, saved);
  if (saved(*best) <= 0) return {"No new order saves a cycle."};
  return {fmt::format("Region {} gains most: {} cycles become {}.", best->numbers.at("region"),
                      best->numbers.at("cycles_before"), best->numbers.at("cycles_after")),
          static_cast<int>(best - steps.begin())};
}

}  // namespace

const StageInfo kScheduleStage{
    .name = "schedule",
    .title = "Schedule",
    .group = StageInfo::Group::Scheduling,
    .marks = {{"block", Ink::Text, 3},
              {"height", Ink::Muted, 1},
              {"issue", Ink::Good, 2},
              {"stall", Ink::Warn, 2},
              {"hoist", Ink::Accent, 3},
              {"close", Ink::Text, 3},
              {"done", Ink::Good, 4}},
    .isTooLarge = isScheduleTooLarge,
    .whyIdle = whyNotScheduled,
    .makeScene = [](const Showing& showing) -> std::unique_ptr<Scene> {
      return std::make_unique<ScheduleScene>(showing.unit.schedules);
    },
    .legend = dependenceLegend,
    .exercise = &kSchedulingExercise,
    .outline = {.purpose = "Reorders instructions, so that the machine stalls less.",
                .beside = kStateView,
                .routine = {"block", "height", "issue", "close"},
                .phaseOf = phaseOfRegion,
                .headline = headlineOfSchedule},
};

}  // namespace spillway::scenes
