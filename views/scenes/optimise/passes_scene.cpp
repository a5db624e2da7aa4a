
#include <algorithm>
#include <map>
#include <utility>

#include "core/base/text.h"
#include "views/scenes/optimise/pass_state.h"
#include "views/scenes/optimise/pass_table.h"
#include "views/scenes/optimise/pass_words.h"
#include "views/scenes/ssa/drawing.h"
#include "views/scenes/ssa/ssa.h"
#include "views/scenes/stages.h"

namespace spillway::scenes::ssa {
namespace {

const PassOutline& loweringOutline() {
  static const PassOutline outline = {{"", "for each edge, one parallel copy:"},
                                      {"edge", "  before a jump, or after the only"},
                                      {"edge", "    way into a block"},
                                      {"split", "  else in a new block on the edge"}};
  return outline;
}

constexpr int kMostPassesListed = 12;

class PassesScene final : public Scene {
 public:
  explicit PassesScene(const opt::History& history) : history_(history) {
    for (const opt::PassRecord& record : history.passes) {
      if (history.reduction && &record == &history.passes[history.passesBeforeReduction])
        addPart({Part::Kind::Reduction}, 0);
      if (record.reshaping)
        addPart({Part::Kind::Reshaping, &record}, record.reshaping->recording.events.size());
      else
        addPart({Part::Kind::Simple, &record}, record.recording.events.size());
    }
    addPart({Part::Kind::Lowering}, history.lowering.recording.events.size());
    addPart({Part::Kind::Result}, 0);
  }

  int stepCount() const override { return stepCount_; }

  std::string_view kindOf(int step) const override {
    const Part& part = partAt(step);
    const int event = step - part.firstStep - 1;
    if (part.kind == Part::Kind::Result) return "result";
    if (event < 0) return "pass";
    if (part.kind == Part::Kind::Reshaping)
      return reshapingAt(part, event).changes() ? "reshape" : "keep";
    if (part.record != nullptr) return ssa::kindOf(part.record->recording.events[event]);
    return edges()[event].where == opt::EdgeLowered::Where::NewBlock ? "split" : "edge";
  }

  Step seek(int step) override {
    step_ = step;
    Step described = enter(partAt(step), step - partAt(step).firstStep);
    described.kind = kindOf(step);
    return described;
  }

  std::vector<View> views() const override {
    return {{"compare", "Before and after"},
            {std::string(kCodeView), "Code"},
            {std::string(kStateView), "State"}};
  }

  Figure draw(std::string_view view, const DrawOptions& options) const override {
    if (view == kStateView) return drawState(options);
    Lines before = linesOf(given());
    Keys lit;
    const Lines now = linesNow(before, lit);
    const Notation names(current());
    if (view == kCodeView) return drawListing(now, lit, names, options);
    if (partAt(step_).kind == Part::Kind::Result) matchBySource(before, now);
    return drawComparison({"After: " + titleOf(partAt(step_)), before, now, lit}, names, options);
  }

  figure::Diagram diagram(const DrawOptions&) const override {
    const Part& part = partAt(step_);
    if (part.kind == Part::Kind::Simple) return flowDiagram(state_->finished());
    const bool lowered = part.kind == Part::Kind::Lowering && step_ > part.firstStep;
    return flowDiagram(lowered ? *history_.lowering.after : current());
  }

  Explanation explain(Subject subject) const override { return explainPlainly(current(), subject); }

 private:
  struct Part {
    enum class Kind { Simple, Reshaping, Reduction, Lowering, Result };
    Kind kind;
    const opt::PassRecord* record = nullptr;
    int firstStep = 0;
  };

  void addPart(Part part, std::size_t events) {
    part.firstStep = stepCount_;
    parts_.push_back(part);
    stepCount_ += 1 + static_cast<int>(events);
  }

  const Part& partAt(int step) const {
    return *std::prev(std::ranges::upper_bound(parts_, step, {}, &Part::firstStep));
  }
  static const opt::Reshaped& reshapingAt(const Part& part, int event) {
    return part.record->reshaping->recording.events[event];
  }
  /// The function after so many of the part's steps.
  static const opt::Ssa& reshapedBy(const Part& part, int count) {
    return count <= 0 ? *part.record->before : *reshapingAt(part, count - 1).after;
  }
  const std::vector<opt::EdgeLowered>& edges() const { return history_.lowering.recording.events; }

  /// Goes to the state after the first `count` events of a part.
  Step enter(const Part& part, int count) {
    if (part.kind == Part::Kind::Reduction) return describeReduction(history_);
    if (part.kind == Part::Kind::Result) return describeResult(history_);
    if (part.kind == Part::Kind::Lowering)
      return count == 0 ? describeLowering(history_.lowering)
                        : describe(edges()[count - 1], *history_.lowering.before);

    if (part.kind == Part::Kind::Reshaping) {
      Step described =
          count == 0 ? describeStart(*part.record) : describe(reshapingAt(part, count - 1));
      described.state = part.record->name;
      return described;
    }
    if (!state_ || &state_->record() != part.record || state_->applied() >= count)
      state_.emplace(*part.record);
    if (count == 0) return describeStart(*part.record);
    while (state_->applied() + 1 < count) state_->applyNext();
    Step described = describe(part.record->recording.events[count - 1], state_->editor());
    described.state = part.record->name;
    state_->applyNext();
    return described;
  }

  /// The function on the left.
  const opt::Ssa& given() const {
    const Part& part = partAt(step_);
    if (part.kind == Part::Kind::Reshaping) return reshapedBy(part, step_ - part.firstStep - 1);
    if (part.record != nullptr) return *part.record->before;
    if (part.kind == Part::Kind::Reduction) return *history_.reduction->before;
    return part.kind == Part::Kind::Lowering ? *history_.lowering.before
                                             : *history_.construction.before;
  }

  /// The one that has the names for the right.
  const opt::Ssa& current() const {
    const Part& part = partAt(step_);
    if (part.kind == Part::Kind::Reshaping) return reshapedBy(part, step_ - part.firstStep);
    if (part.record != nullptr) return state_->editor().ssa();
    if (part.kind == Part::Kind::Reduction) return *history_.reducedAndCleaned;
    return part.kind == Part::Kind::Lowering ? *history_.lowering.before : *history_.result;
  }

  Lines linesNow(Lines& before, Keys& lit) const {
    const Part& part = partAt(step_);
    if (part.kind == Part::Kind::Lowering)
      return linesAfterLowering(history_.lowering, step_ - part.firstStep, lit);
    if (part.record == nullptr) return linesOf(current());
    if (part.kind == Part::Kind::Reshaping) return matchedByText(before, linesOf(current()), lit);

    Lines now = state_->lines(before);
    const std::set<opt::Place> touched(state_->touched().begin(), state_->touched().end());
    for (const Lines* lines : std::array<const Lines*, 2>{&before, &now})
      for (const Line& line : *lines)
        if (touched.contains(line.at)) lit.insert(line.key);
    return now;
  }

  /// Outside SSA form a line is known by what it says. Those with no match are lit.
  static Lines matchedByText(Lines& before, Lines now, Keys& lit) {
    std::multimap<std::tuple<std::string, int>, std::size_t> places;
    for (std::size_t i = 0; i < before.size(); ++i) {
      lit.insert(before[i].key = figure::keyOf('g', static_cast<int>(i)));
      places.emplace(std::tuple(before[i].text, before[i].sourceLine), i);
    }
    for (int count = 0; Line & line : now) {
      const auto match = places.extract({line.text, line.sourceLine});
      line.key = match ? before[match.mapped()].key : figure::keyOf('h', count++);
      match ? void(lit.erase(line.key)) : void(lit.insert(line.key));
    }
    return now;
  }

  /// Across all the passes, an instruction is known by its block, its line and what it assigns.
  static void matchBySource(Lines& before, const Lines& now) {
    std::multimap<std::tuple<std::string, int, VarId>, figure::Key> keys;
    for (const Line& line : now)
      if (!line.isLabel())
        keys.emplace(std::tuple(line.block, line.sourceLine, line.value), line.key);
    for (int i = 0; i < std::ssize(before); ++i) {
      if (before[i].isLabel()) continue;
      const auto match = keys.extract({before[i].block, before[i].sourceLine, before[i].value});
      before[i].key = match ? match.mapped() : figure::keyOf('g', i);
    }
  }

  static std::string titleOf(const Part& part) {
    if (part.record != nullptr) return std::string(part.record->name);
    if (part.kind == Part::Kind::Result) return "all the passes";
    return part.kind == Part::Kind::Reduction ? "reduce strength" : "lower phis";
  }

  Figure drawState(const DrawOptions& options) const {
    Panel panel(options);
    panel.heading("The passes");
    std::vector<PanelLine> lines;
    const Part& now = partAt(step_);
    for (const Part& part : std::span(parts_).first(parts_.size() - 1)) {
      const bool counts = part.record != nullptr && &part < &now;
      lines.push_back(
          {titleOf(part), &part == &now, counts ? counted(changesIn(*part.record), "change") : ""});
    }
    addLines(panel, lines, std::min(static_cast<int>(lines.size()), kMostPassesListed));
    if (now.record != nullptr || now.kind == Part::Kind::Lowering) {
      panel.heading("This pass");
      lines.clear();
      for (const auto& [kind, text] :
           now.record ? wordsOn(now.record->name).outline : loweringOutline())
        lines.push_back({std::string(text), kind == kindOf(step_)});
      addLines(panel, lines, static_cast<int>(lines.size()));
    }
    return std::move(panel).finish();
  }

  const opt::History& history_;
  std::vector<Part> parts_;
  int stepCount_ = 0;
  int step_ = 0;
  std::optional<PassState> state_;
};

}  // namespace

}  // namespace spillway::scenes::ssa

namespace spillway::scenes {

const StageInfo kOptimiseStage{
    .name = "optimise",
    .title = "Optimise",
    .group = StageInfo::Group::Optimising,
    .marks = {{"pass", Ink::Text, 4},
              {"fold", Ink::Good, 2},
              {"reuse", Ink::Good, 2},
              {"dead", Ink::Warn, 2},
              {"hoist", Ink::Accent, 3},
              {"reshape", Ink::Accent, 3},
              {"propagate", Ink::Warn, 3},
              {"edge", Ink::Accent, 2},
              {"result", Ink::Good, 4}},
    .isTooLarge =
        [](const pipeline::Unit& unit) {
          const auto overflowed = [](const auto& pass) { return pass.recording.overflowed(); };
          const auto isTooLong = [&](const opt::PassRecord& pass) {
            return pass.reshaping ? overflowed(*pass.reshaping) : overflowed(pass);
          };
          return unit.optimisation && (overflowed(unit.optimisation->lowering) ||
                                       std::ranges::any_of(unit.optimisation->passes, isTooLong));
        },
    .whyIdle = whyNotOptimised,
    .makeScene = [](const Showing& showing) -> std::unique_ptr<Scene> {
      return std::make_unique<ssa::PassesScene>(*showing.unit.optimisation);
    },
    .outline = {.purpose =
                    "Folds constants, reuses values, moves work out of loops and drops dead code.",
                .routine = {"keep", "merge", "edge"},
                .phaseOf =
                    [](const Step& step, const std::string&) {
                      std::string name = step.kind == "edge" ? "leave SSA" : step.state;
                      if (!name.empty()) name[0] = static_cast<char>(std::toupper(name[0]));
                      return name;
                    },
                .headline =
                    [](const pipeline::Unit&, std::span<const Step> steps) {
                      return tallied(steps,
                                     {{{"hoist"}, "instruction", "moved out of loops"},
                                      {{"reuse"}, "repeat", "removed"},
                                      {{"constant", "fold"}, "constant", "folded"},
                                      {{"dead"}, "dead instruction", "dropped"}},
                                     "There is nothing to fold, reuse, move or drop.");
                    }},
};

}  // namespace spillway::scenes
