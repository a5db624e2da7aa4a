
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <iterator>
#include <set>

#include "core/base/text.h"
#include "core/machine/spelling.h"
#include "views/figure/legibility.h"
#include "views/scenes/common/code_figure.h"
#include "views/scenes/common/panel.h"
#include "views/scenes/common/table.h"
#include "views/scenes/common/words.h"
#include "views/scenes/liveness/flow_view.h"
#include "views/scenes/liveness/liveness.h"

namespace spillway::scenes {
namespace {

using flow::InstructionVisited;
using flow::IterationEnded;
using flow::Regs;
using machine::Reg;

constexpr std::array<std::string_view, 7> kPseudoCode = {
    "every in[n] and out[n] starts empty",
    "repeat",
    "  for each n, against the flow:",
    "    out[n] = ∪ in[s], s a successor",
    "    in[n] = use[n] ∪ (out[n] − def[n])",
    "  end",
    "until no set has changed",
};

constexpr int kUncut = 1'000'000;  // Characters.
constexpr int kWidestSet = 30;     // Characters, on screen.

constexpr const char* kWholeSets = "whole-sets";

class LivenessScene final : public Scene {
 public:
  LivenessScene(const regalloc::History& history, const BlockLayout& blocks)
      : blocks_(blocks),
        function_(history.original->function),
        events_(history.liveness.events),
        listing_(function_) {
    const flow::LiveSet tracker(function_);
    for (const Listing::Row& row : listing_.rows) {
      const machine::Instruction& instruction = listing_.instruction(row);
      Line& line = lines_.emplace_back();
      for (const machine::Operand use : instruction.uses)
        if (tracker.tracks(use)) line.use.push_back(use.reg());
      for (const machine::Operand def : instruction.defs)
        if (tracker.tracks(def)) line.def.push_back(def.reg());
      for (const Reg reg : function_.callerSaved)
        if (instruction.isCall() && tracker.tracks(machine::Operand::of(reg)))
          line.def.push_back(reg);
    }
    findSuccessors();
    for (int step = 0; step < stepCount(); ++step)
      if (const auto* visit = std::get_if<InstructionVisited>(&events_[step]))
        lines_[visit->instruction.index].visits.push_back(step);
  }

  int stepCount() const override { return static_cast<int>(events_.size()); }

  std::string_view kindOf(int step) const override {
    const auto* end = std::get_if<IterationEnded>(&events_[step]);
    return end == nullptr ? "visit" : end->changed ? "iterate" : "done";
  }

  Step seek(int step) override {
    step_ = step;
    Step described{.kind = std::string(kindOf(step)), .iteration = iteration()};
    if (const InstructionVisited* visit = current())
      describe(*visit, described);
    else if (described.kind == "iterate")
      described.text = fmt::format(
          "Iteration {} has changed some sets, and others may depend on those, so "
          "sweep the code again.",
          iteration());
    else
      described.text = fmt::format(
          "Iteration {} has changed nothing, so the sets are the least solution of the "
          "equations.{}",
          iteration(),
          lines_.empty() ? "" : " Live at the entry: " + asSet(names(latest(0)->in)) + ".");
    return described;
  }

  std::vector<View> views() const override {
    std::vector<View> views = {{"table", "In and out"},
                               {std::string(kCodeView), "Code"},
                               {std::string(kStateView), "State"}};
    if (!blocks_.layers.boxes.empty()) views.insert(views.begin() + 1, {"flow", "Flow graph"});
    return views;
  }

  std::vector<Switch> switches() const override { return {{kWholeSets, "Whole sets", false}}; }

  Figure draw(std::string_view view, const DrawOptions& options) const override {
    if (view == "flow")
      return drawLiveBlocks(
          function_, blocks_, [this](int n) { return latest(n); },
          current() != nullptr ? current()->instruction.index : -1, options);
    return view == kCodeView    ? drawRanges(options)
           : view == kStateView ? drawState(options)
                                : drawSets(options);
  }

  figure::Diagram diagram(const DrawOptions&) const override {
    figure::Diagram diagram{.directed = true};
    for (int n = 0; n < std::ssize(lines_); ++n) {
      const InstructionVisited* visit = latest(n);
      const auto set = [&](const Regs& regs) { return asSet(names(regs), regs.size()); };
      diagram.nodes.push_back(
          {std::to_string(n + 1),
           {{"shape", "box"},
            {"peripheries", visit != nullptr && visit == current() ? "2" : "1"},
            {"label",
             fmt::format("in: {}\n{}: {}\nout: {}", set(visit != nullptr ? visit->in : Regs()),
                         n + 1, machine::spell(function_, instruction(n)),
                         set(visit != nullptr ? visit->out : Regs()))}}});
      for (const int successor : lines_[n].successors)
        if (successor != kExit) diagram.edges.push_back({n, successor});
    }
    return diagram;
  }

  Explanation explain(Subject subject) const override {
    if (subject.kind == Subject::Kind::Value)
      return {function_.regs[Reg(subject.a)].name, {Reg(subject.a)}};
    if (subject.kind != Subject::Kind::Instruction) return {};
    const int n = std::min(subject.a, static_cast<int>(lines_.size()) - 1);
    Explanation explanation = explainInstruction(function_, instruction(n).id);
    if (const InstructionVisited* visit = latest(n))
      explanation.text += fmt::format(" So far, in = {} and out = {}.",
                                      asSet(names(visit->in), 100), asSet(names(visit->out), 100));
    return explanation;
  }

 private:
  static constexpr int kExit = -1;

  struct Line {
    Regs use;
    Regs def;
    std::set<int> successors;
    std::vector<int> visits;  // A step for each iteration.
  };

  void findSuccessors() {
    IdVector<BlockId, int> firstRows(function_.blocks.size());
    for (int n = static_cast<int>(lines_.size()); n-- > 0;)
      firstRows[listing_.rows[n].at.block] = n;
    for (int n = 0; n < std::ssize(lines_); ++n) {
      const regalloc::ProgramPoint at = listing_.rows[n].at;
      if (at.index + 1 < std::ssize(function_.blocks[at.block].code)) {
        lines_[n].successors = {n + 1};
        continue;
      }
      std::set<BlockId> seen;
      for (std::vector<BlockId> work = {at.block}; !work.empty();) {  // Through empty blocks.
        const machine::Block& block = function_.blocks[work.back()];
        work.pop_back();
        if (block.successors.empty()) lines_[n].successors.insert(kExit);
        for (const BlockId next : block.successors) {
          if (!function_.blocks[next].code.empty())
            lines_[n].successors.insert(firstRows[next]);
          else if (seen.insert(next).second)
            work.push_back(next);
        }
      }
    }
  }

  const machine::Instruction& instruction(int n) const {
    return listing_.instruction(listing_.rows[n]);
  }
  const InstructionVisited* current() const {
    return std::get_if<InstructionVisited>(&events_[step_]);
  }
  int iteration() const {
    return std::visit([](const auto& event) { return event.iteration; }, events_[step_]);
  }

  /// None if that iteration has not come to this instruction yet.
  const InstructionVisited* visitOf(int n, int iteration) const {
    if (iteration < 1 || lines_[n].visits[iteration - 1] > step_) return nullptr;
    return &std::get<InstructionVisited>(events_[lines_[n].visits[iteration - 1]]);
  }
  const InstructionVisited* latest(int n) const {
    const InstructionVisited* visit = visitOf(n, iteration());
    return visit != nullptr ? visit : visitOf(n, iteration() - 1);
  }

  Regs byName(Regs regs) const {
    std::ranges::stable_sort(regs, naturalLess,
                             [&](Reg reg) -> auto& { return function_.regs[reg].name; });
    regs.erase(std::unique(regs.begin(), regs.end()), regs.end());
    return regs;
  }
  std::vector<std::string> names(const Regs& regs) const {
    return mapped(byName(regs), [&](Reg reg) { return function_.regs[reg].name; });
  }

  void describe(const InstructionVisited& visit, Step& step) const {
    const int n = visit.instruction.index;
    const Line& line = lines_[n];
    step.line = instruction(n).span.line;
    step.lists = {{"use", names(line.use)},
                  {"def", names(line.def)},
                  {"in", names(visit.in)},
                  {"out", names(visit.out)}};
    std::vector<std::string> sources;
    sources.reserve(line.successors.size());
    for (const int successor : line.successors)
      sources.push_back(successor == kExit ? "live-out" : fmt::format("in[{}]", successor + 1));
    const InstructionVisited* before = visitOf(n, visit.iteration - 1);
    const bool same = before != nullptr && before->in == visit.in && before->out == visit.out;
    const auto set = [&](const char* name) { return asSet(step.lists[name], 4); };
    step.text = fmt::format(
        "{0}: {1}. out[{0}] = {2}{3}; in[{0}] = use ∪ (out − def) = {4} ∪ ({3} − {5}) = {6}.{7}",
        n + 1, quote(function_, instruction(n)),
        sources.empty() ? "" : fmt::format("{} = ", fmt::join(sources, " ∪ ")), set("out"),
        set("use"), set("def"), set("in"),
        before == nullptr ? ""
        : same            ? " No change."
                          : " That is more than before.");
  }

  /// Of the names, with spaces between.
  int lengthOf(const Regs& regs) const {
    int length = -1;
    for (const Reg reg : regs) length += codePointCount(function_.regs[reg].name) + 1;
    return length;
  }

  /// Members that `before` lacks are new, and stand out.
  Table::Cell cellOf(const Regs& regs, const Regs* before, const DrawOptions& options,
                     int widest) const {
    Table::Cell cell;
    const Regs members = byName(regs);
    const bool isOpen = options.switches.contains(kWholeSets) && options.switches.at(kWholeSets);
    const bool fits = !options.room || isOpen || lengthOf(members) <= widest;
    int length = 0;
    for (const Reg reg : members) {
      const std::string& name = function_.regs[reg].name;
      length += codePointCount(name) + 1;
      if (!fits && length > widest - 3) {
        cell.push_back({fmt::format("+{}", members.size() - cell.size()), Ink::Muted});
        break;
      }
      const bool isNew = before != nullptr && !std::ranges::binary_search(*before, reg);
      cell.push_back({name,
                      isNew ? Ink::Accent : Ink::Text,
                      isNew,
                      reg == options.selection.value,
                      {Subject::Kind::Value, reg.index}});
    }
    if (cell.empty()) cell.push_back({"∅", Ink::Muted});
    return cell;
  }

  /// Columns keep one width from the first step to the last.
  int widestSet() const {
    if (widestSet_ > 0) return widestSet_;
    widestSet_ = 5;
    for (const Line& line : lines_) {
      const auto& last = std::get<InstructionVisited>(events_[line.visits.back()]);
      widestSet_ = std::max({widestSet_, lengthOf(last.in), lengthOf(last.out)});
    }
    return widestSet_;
  }

  // On screen, what does not fit goes in this order: earlier iterations, the instruction, and use
  // and def.
  Figure drawSets(const DrawOptions& options) const {
    const int iterations = std::get<IterationEnded>(events_.back()).iteration;
    const int focus = current() != nullptr ? current()->instruction.index : 0;
    const Excerpt rows(focus, static_cast<int>(lines_.size()), options);
    const auto atMost = [&](int width) { return options.unabridged ? kUncut : width; };
    int codeWidth = 11;
    for (int n = rows.first; n < rows.end; ++n)
      codeWidth = std::clamp(codePointCount(machine::spell(function_, instruction(n))), codeWidth,
                             atMost(28));

    const int room =
        options.room
            ? static_cast<int>(options.room->width / figure::textWidth("x", figure::kLeastText))
            : 100 * kUncut;
    const int setWidth = options.room
                             ? std::min({widestSet(), kWidestSet, std::max(8, (room - 20) / 2)})
                             : widestSet();
    const int pair = 2 * (setWidth + Table::kGutter);
    int operandWidth = 3;
    for (int n = rows.first; n < rows.end; ++n)
      operandWidth = std::max({operandWidth, lengthOf(lines_[n].use), lengthOf(lines_[n].def)});
    operandWidth = std::min(operandWidth, atMost(12));
    const int fixed = 14;
    const int operands = 2 * (operandWidth + Table::kGutter);
    const int wanted = std::min(iterations, widestSet() <= 12 ? 2 : 1) * pair;
    const bool showsOperands = fixed + operands + wanted <= room;
    const bool showsCode = fixed + operands + codeWidth + pair <= room;
    const int fitting = std::clamp(
        (room - fixed - (showsOperands ? operands : 0) - (showsCode ? codeWidth : 0)) / pair, 1,
        iterations);
    const int firstIteration = std::max(1, iteration() - fitting + 1);

    Table table{.columns = {{"n"}}, .note = rows.note};
    if (showsCode) table.columns.push_back({"instruction"});
    table.columns.push_back({"succ"});
    if (showsOperands) table.columns.insert(table.columns.end(), {{"use"}, {"def"}});
    for (int i = firstIteration; i < firstIteration + fitting; ++i)
      table.columns.insert(table.columns.end(), {{"out", fmt::format("iteration {}", i), setWidth},
                                                 {"in", "", setWidth}});

    for (int n = rows.first; n < rows.end; ++n) {
      Table::Row row{
          {{{std::to_string(n + 1), Ink::Muted}}},
          current() != nullptr && n == focus,
          options.selection.line > 0 && instruction(n).span.line == options.selection.line,
          {Subject::Kind::Instruction, n}};
      if (showsCode)
        row.cells.push_back(
            {{figure::shortened(machine::spell(function_, instruction(n)), codeWidth)}});
      Table::Cell& successors = row.cells.emplace_back();
      for (const int successor : lines_[n].successors)
        successors.push_back(
            {successor == kExit ? "end" : std::to_string(successor + 1), Ink::Muted});
      for (const Regs* regs : {&lines_[n].use, &lines_[n].def})
        if (showsOperands) row.cells.push_back(cellOf(*regs, nullptr, options, operandWidth));
      for (int i = firstIteration; i < firstIteration + fitting; ++i) {
        const InstructionVisited* visit = visitOf(n, i);
        const InstructionVisited* before = visitOf(n, i - 1);
        for (const auto set : {&InstructionVisited::out, &InstructionVisited::in})
          row.cells.push_back(
              visit == nullptr ? Table::Cell()
                               : cellOf(visit->*set, before != nullptr ? &(before->*set) : nullptr,
                                        options, setWidth));
      }
      table.rows.push_back(std::move(row));
    }
    return drawTable(table);
  }

  Figure drawRanges(const DrawOptions& options) const {
    Listing listing = listing_;
    for (int n = 0; n < std::ssize(lines_); ++n) {
      const InstructionVisited* visit = latest(n);
      if (visit != nullptr) listing.rows[n] = {listing.rows[n].at, visit->in, visit->out};
    }
    return drawCode(
        listing,
        {std::nullopt,
         current() != nullptr ? listing.rows[current()->instruction.index].at
                              : regalloc::ProgramPoint(),
         [](Reg) { return false; }, [&](Reg reg) { return reg == options.selection.value; },
         [](Reg) { return figure::kNoRegister; }, options.selection.line},
        options.room);
  }

  Figure drawState(const DrawOptions& options) const {
    Panel panel(options);
    panel.heading(fmt::format("Iteration {}", iteration()));
    const InstructionVisited* visit = current();
    panel.pseudoCode(kPseudoCode, visit != nullptr ? 4 : 6);
    if (visit == nullptr && lines_.empty()) return std::move(panel).finish();

    const int n = visit != nullptr ? visit->instruction.index : 0;
    panel.heading(figure::shortened(
        fmt::format("{}: {}", n + 1, machine::spell(function_, instruction(n))), 40));
    const auto row = [&](const char* label, const Regs& regs) {
      std::vector<figure::Shape> chips;
      for (const Reg reg : byName(regs)) {
        chips.push_back(Panel::chip(figure::keyOf(label[0], reg.index), function_.regs[reg].name,
                                    {Subject::Kind::Value, reg.index}));
        chips.back().picked = reg == options.selection.value;
      }
      const int lines = std::min(panel.linesNeeded(chips), 5);
      panel.row(label, std::move(chips), lines);
    };
    row("out", latest(n)->out);
    row("def", lines_[n].def);
    row("use", lines_[n].use);
    row("in", latest(n)->in);
    return std::move(panel).finish();
  }

  const BlockLayout& blocks_;
  const machine::Function& function_;
  const std::vector<flow::LivenessEvent>& events_;
  Listing listing_;
  std::vector<Line> lines_;
  int step_ = 0;
  mutable int widestSet_ = 0;
};

}  // namespace

const StageInfo kLivenessStage{
    .name = "liveness",
    .title = "Liveness",
    .group = StageInfo::Group::Allocating,
    .marks = {{"iterate", Ink::Text, 4}, {"done", Ink::Good, 4}},
    .isTooLarge = [](const pipeline::Unit& unit) { return unit.history.liveness.overflowed(); },
    .prepare = layOutBlocks,
    .makeScene = [](const Showing& showing) -> std::unique_ptr<Scene> {
      return std::make_unique<LivenessScene>(showing.unit.history,
                                             showing.layouts.get<BlockLayout>());
    },
    .exercise = &kLivenessExercise,
    .outline = {.purpose = "Finds where each value may still be needed.",
                .routine = {"visit"},
                .phaseOf =
                    [](const Step& step, const std::string&) {
                      return "Iteration " + std::to_string(step.iteration);
                    },
                .headline =
                    [](const pipeline::Unit&, std::span<const Step> steps) {
                      return Headline{fmt::format("The sets settle in {}.",
                                                  counted(steps.back().iteration, "iteration")),
                                      static_cast<int>(steps.size()) - 1};
                    }},
};

}  // namespace spillway::scenes
