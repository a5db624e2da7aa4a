// The overview: the finished assembly, and a line from each stage that leads to one of its steps.
#include <fmt/format.h>

#include "views/scenes/common/panel.h"
#include "views/scenes/common/table.h"
#include "views/scenes/machine/program.h"
#include "views/scenes/machine/sheet.h"
#include "views/scenes/overview/annotated.h"
#include "views/scenes/overview/contents.h"
#include "views/scenes/stages.h"

namespace spillway::scenes {
namespace {

using figure::shortened;
using running::Sheet;
using Annotated = std::shared_ptr<const std::vector<AnnotatedLine>>;

class OverviewScene : public Scene {
 public:
  explicit OverviewScene(const Showing& showing)
      : unit_(showing.unit), lines_(showing.layouts.get<Annotated>()) {
    if (!lines_) lines_ = std::make_shared<std::vector<AnnotatedLine>>(annotate(showing));
    for (const Stage stage : kStages) {
      if (stage->group == StageInfo::Group::Analysing) continue;
      const Chapter* chapter = contentsOf(showing).of(stage);
      if (chapter != nullptr)
        cards_.push_back({{stage, chapter->headline.step},
                          chapter->headline.text,
                          chapter->entries[chapter->headline.step].line});
      else if (isSwitchedOff(showing, stage))
        cards_.push_back({{stage}, "It is switched off. See what it would do."});
      else if (stage != &kOverviewStage && !whyIdle(unit_, stage))
        cards_.push_back({{stage}, std::string(stage->outline.purpose)});
    }
  }

  int stepCount() const override { return 1 + static_cast<int>(cards_.size()); }
  std::string_view kindOf(int step) const override { return step == 0 ? "result" : "finding"; }

  Step seek(int step) override {
    current_ = step - 1;
    if (step > 0) {
      const Card& card = cards_[current_];
      return {.kind = "finding",
              .text = fmt::format("{}: {}", card.stop.stage->title, card.text),
              .line = card.line,
              .leadsTo = card.stop};
    }
    const auto spills = std::ranges::count_if(*lines_, &AnnotatedLine::isSpillCode);
    const auto labels = std::ranges::count(*lines_, Role::Label, &AnnotatedLine::role);
    return {.kind = "result",
            .text = fmt::format("{} has become {}{}. Pick what a stage found, or pick any line and "
                                "ask why.",
                                unit_.name, counted(std::ssize(*lines_) - labels, "instruction"),
                                spills > 0 ? fmt::format(", {} of them for spills", spills) : ""),
            .line = unit_.lowered.span.line};
  }

  std::vector<View> views() const override {
    return {{"assembly", "Assembly"}, {std::string(kStateView), "What the stages found"}};
  }

  Figure draw(std::string_view view, const DrawOptions& options) const override {
    return view == kStateView ? drawFindings(options) : drawAssembly(options);
  }

  figure::Diagram diagram(const DrawOptions&) const override {
    figure::Diagram chain{.directed = true};
    for (int i = 0; const Card& card : cards_) {
      chain.nodes.push_back({std::string(card.stop.stage->title), {{"xlabel", card.text}}});
      if (i++ > 0) chain.edges.push_back({i - 2, i - 1});
    }
    return chain;
  }

  Explanation explain(Subject subject) const override {
    if (subject.kind == Subject::Kind::Move)
      return {.text = std::string(cards_[subject.a].stop.stage->outline.purpose),
              .leadsTo = cards_[subject.a].stop};
    const AnnotatedLine& line = (*lines_)[subject.a];
    if (subject.kind == Subject::Kind::Value || line.isSpillCode())
      return {fmt::format("{}. Double-click to see why.", purposeOf(line)), {.name = line.value}};
    if (line.line == 0) return {"It makes the function's frame, or takes it down."};
    return {fmt::format("It comes from line {}. Double-click to follow that line.", line.line),
            {.line = line.line}};
  }

 private:
  using Role = AnnotatedLine::Role;
  struct Card {
    Stop stop;
    std::string text;
    int line = 0;
  };

  static std::string purposeOf(const AnnotatedLine& line) {
    return fmt::format(
        fmt::runtime(line.role == Role::SpillLoad ? "It reads {} from memory, where it was spilled"
                     : line.role == Role::SpillStore ? "It spills {} to memory"
                     : line.role == Role::Remade     ? "It makes {} again, in place of a spill load"
                                                     : "It makes {}"),
        line.value);
  }

  static std::string noteOn(const AnnotatedLine& line) {
    return (line.role == Role::SpillLoad    ? "reload "
            : line.role == Role::SpillStore ? "spill "
            : line.role == Role::Remade     ? "remake "
                                            : "") +
           line.value;
  }

  Figure drawAssembly(const DrawOptions& options) const {
    constexpr int kText = 6;
    const std::vector<AnnotatedLine>& lines = *lines_;
    const int stepLine = current_ >= 0 ? cards_[current_].line : 0;
    const auto isPicked = [&](const AnnotatedLine& line) {
      return (line.line > 0 && line.line == options.selection.line) ||
             running::isVersionOf(line.value, options.selection.name);
    };
    auto focus = std::ranges::find_if(lines, isPicked);
    if (focus == lines.end() && stepLine > 0)
      focus = std::ranges::find(lines, stepLine, &AnnotatedLine::line);
    const int total = static_cast<int>(lines.size());
    const Excerpt excerpt(focus == lines.end() ? 0 : static_cast<int>(focus - lines.begin()), total,
                          options.unabridged ? total : 1500);
    int longest = 0;
    int longestNote = 0;
    for (const AnnotatedLine& line : lines) {
      longest = std::max(longest, std::min(codePointCount(line.text), 36));
      longestNote = std::max(longestNote, std::min(codePointCount(noteOn(line)), 20));
    }
    const int notes = kText + longest + 2;
    Sheet sheet(options, notes + longestNote, notes + longestNote);
    figure::Grid data{{"source line", "instruction", "for"}};
    for (int i = excerpt.first; i < excerpt.end; ++i) {
      const AnnotatedLine& line = lines[i];
      data.rows.push_back(
          {line.line > 0 ? std::to_string(line.line) : "", line.text, noteOn(line)});
      if (line.role == Role::Label) {
        sheet.row();
        sheet.left(0, shortened(line.text, notes), i == 0 ? Ink::Text : Ink::Muted).bold = i == 0;
        continue;
      }
      sheet.row(isPicked(line)                          ? Ink::Picked
                : stepLine > 0 && line.line == stepLine ? Ink::Highlight
                                                        : Ink::None,
                {Subject::Kind::Instruction, i});
      if (lines.begin() + i == focus) sheet.focus();
      if (line.line > 0) {
        sheet.figure().tiles.push_back({sheet.box(4.5, 5.2), Ink::Faint, stripeOf(line.line)});
        if (i == 0 || lines[i - 1].line != line.line)
          sheet.right(4, std::to_string(line.line), Ink::Muted);
      }
      sheet.left(kText, shortened(line.text, longest), line.line > 0 ? Ink::Text : Ink::Muted);
      sheet
          .left(notes, shortened(noteOn(line), longestNote),
                line.isSpillCode() ? Ink::Warn : Ink::Muted)
          .subject = {Subject::Kind::Value, i};
    }
    if (!excerpt.note.empty()) sheet.note(excerpt.note);
    return std::move(sheet).finish(std::move(data));
  }

  Figure drawFindings(const DrawOptions& options) const {
    Panel panel(options);
    for (int i = 0; const Card& card : cards_) {
      const double top = panel.band(2).top;
      const Box heading = panel.band(17);
      panel.figure().texts.push_back({.at = {heading.left, heading.centre().y},
                                      .text = fmt::format("{} ›", card.stop.stage->title),
                                      .ink = Ink::Accent,
                                      .bold = true});
      panel.paragraph(card.text);
      const Box last = panel.band(2);
      const Box box{0, top, last.right + heading.left, last.bottom};
      panel.figure().tiles.push_back({box,
                                      i == current_ ? Ink::Highlight : Ink::None,
                                      figure::kNoRegister,
                                      {Subject::Kind::Move, i}});
      if (i++ == current_) panel.figure().focus = box;
    }
    return std::move(panel).finish();
  }

  const pipeline::Unit& unit_;
  Annotated lines_;
  std::vector<Card> cards_;
  int current_ = -1;
};

}  // namespace

const StageInfo kOverviewStage{
    .name = "overview",
    .title = "Overview",
    .group = StageInfo::Group::Overview,
    .prepare =
        [](Showing& showing, const std::stop_token&) {
          showing.layouts.set<Annotated>(
              std::make_shared<std::vector<AnnotatedLine>>(annotate(showing)));
        },
    .makeScene = [](const Showing& showing) -> std::unique_ptr<Scene> {
      return std::make_unique<OverviewScene>(showing);
    },
    .outline = {.purpose = "The finished assembly, and what each stage found on the way to it.",
                .beside = kStateView},
};

}  // namespace spillway::scenes
