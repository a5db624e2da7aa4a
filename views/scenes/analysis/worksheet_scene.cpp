#include <fmt/ranges.h>

#include "views/scenes/analysis/analysis.h"

namespace spillway::scenes::worked {
namespace {

class WorksheetScene final : public Scene {
 public:
  explicit WorksheetScene(std::shared_ptr<const LaidOut> laidOut)
      : laidOut_(std::move(laidOut)), sheet_(laidOut_->sheet) {}

  int stepCount() const override { return sheet_.latest() + 1; }
  std::string_view kindOf(int step) const override { return sheet_.beats[step].step.kind; }
  Step seek(int step) override { return sheet_.beats[step_ = step].step; }

  std::vector<View> views() const override {
    std::vector<View> views = sheet_.views;
    views.insert(views.end(),
                 {{std::string(kCodeView), "Code"}, {std::string(kStateView), "State"}});
    return views;
  }

  Figure draw(std::string_view view, const DrawOptions& options) const override {
    const Moment moment(*laidOut_, step_, options.selection);
    if (view == sheet_.views[0].id && !moment.beat.shows.empty()) view = moment.beat.shows;
    if (const auto own = sheet_.pictures.find(view); own != sheet_.pictures.end())
      return own->second(moment, options);
    if (view == kStateView) return drawPanel(moment, options);
    if (view == kCodeView) return drawListing(moment, options);
    if (view == "iterations") return drawIterations(moment, options);
    if (view == "rewrites") return drawRewrites(moment);
    if (view == "orders") return drawEfforts(moment);
    if (view == "table" || laidOut_->flow.boxes.empty()) return drawCells(moment, options);
    return view == "graph" ? drawFlow(moment, options) : drawDrawings(moment, view);
  }

  figure::Diagram diagram(const DrawOptions& options) const override {
    if (sheet_.diagram) return sheet_.diagram(step_);
    const Moment moment(*laidOut_, step_, options.selection);
    figure::Diagram diagram{.directed = true};
    for (const int index : drawingsIn(moment, sheet_.views[0].id)) {
      const Drawing& drawing = sheet_.drawings[index];
      const int first = static_cast<int>(diagram.nodes.size());
      for (const Drawing::Node& node : drawing.nodes)
        diagram.nodes.push_back(
            {fmt::format("{} {}", drawing.caption, node.name),
             {{"label", node.label}, {"style", node.first <= step_ ? "solid" : "invis"}},
             drawing.caption});
      for (const Drawing::Arrow& arrow : drawing.arrows)
        if (arrow.first <= step_ && step_ < arrow.end)
          diagram.edges.push_back({first + arrow.from, first + arrow.to});
    }
    if (!diagram.nodes.empty()) return diagram;

    const Code& code = sheet_.code;
    for (const BlockId block : code.names.ids()) {
      std::string text = code.names[block] + ":";
      for (const Place at : code.placesIn(block)) text += "\n" + code.spell(code[at], block);
      const bool hasRow =
          block.index < std::ssize(sheet_.rows) && sheet_.rows[block.index].block == block;
      for (int column = 0; hasRow && column < std::ssize(sheet_.columns); ++column)
        if (const auto& history = moment.cell(block.index, column).history; !history.empty())
          text += fmt::format("\n{} = {{{}}}", sheet_.columns[column].title,
                              fmt::join(history.back(), ", "));
      diagram.nodes.push_back({code.names[block], {{"shape", "box"}, {"label", text}}});
      for (const BlockId to : code.graph.successors[block])
        diagram.edges.push_back({block.index, to.index});
    }
    return diagram;
  }

  Explanation explain(Subject subject) const override {
    const Code& code = sheet_.code;
    switch (subject.kind) {
      case Subject::Kind::None: break;
      case Subject::Kind::Instruction:
        return {fmt::format("From line {} of the source.", subject.a), {.line = subject.a}};
      case Subject::Kind::Value:
        if (subject == subjectOfChoice(subject.a))
          return {.text = "Click to take this one.",
                  .chosenTiles = sheet_.beats[step_].choices.at(subject.a).second};
        return {{}, {.name = sheet_.drawings[subject.b - 2].nodes[subject.a].name}};
      case Subject::Kind::Edge: {
        const BlockId block(subject.a);
        return {fmt::format("{}: from {}, to {}.", code.names[block],
                            sheet_.setOf(code.graph.predecessors[block]),
                            sheet_.setOf(code.graph.successors[block])),
                {.part = partOf(subject)}};
      }
      case Subject::Kind::Move: {
        const std::string& item = laidOut_->items[subject.b];
        const Selection selection{.name = item.substr(0, item.find(" = ")),
                                  .part = partOf(subject)};
        return {Moment(*laidOut_, step_, selection).why.text, selection};
      }
    }
    return {};
  }

 private:
  std::shared_ptr<const LaidOut> laidOut_;
  const Worksheet& sheet_;
  int step_ = 0;
};

}  // namespace

LaidOut::LaidOut(std::shared_ptr<const Report> given, const figure::Layouter& layouter)
    : report(std::move(given)), sheet(worksheetOf(*report)) {
  std::set<std::string> all(sheet.universe.begin(), sheet.universe.end());
  for (const Beat& beat : sheet.beats)
    for (const Entry& entry : beat.entries) all.insert(entry.items.begin(), entry.items.end());
  items.assign(all.begin(), all.end());
  if (layouter.inLayers == nullptr) return;
  flow = layouter.inLayers(sketchOfFlow(sheet));
  for (const Drawing& drawing : sheet.drawings)
    drawings.push_back(drawing.nodes.empty() ? figure::Layers()
                                             : layouter.inLayers(sketchOf(drawing)));
}

Moment::Moment(const LaidOut& given, int at, const Selection& selected)
    : laidOut(given),
      sheet(given.sheet),
      step(at),
      beat(sheet.beats[at]),
      selection(selected),
      cells(sheet.rows.size() * sheet.columns.size()) {
  for (int i = 0; i <= step; ++i)
    for (const Entry& entry : sheet.beats[i].entries) {
      Cell& written = cells[entry.row * sheet.columns.size() + entry.column];
      entry.erases ? written.history.clear() : written.history.push_back(entry.items);
      written.isFresh = i == step;
      latestColumn = entry.column;
    }
  constexpr figure::Key kField = figure::keyOf(0, 0, -1);
  const Subject fact{Subject::Kind::Move, static_cast<int>(selection.part >> 28 & kField),
                     static_cast<int>(selection.part & kField)};
  if (!sheet.why || partOf(fact) != selection.part || fact.a >= std::ssize(cells) ||
      fact.b >= std::ssize(laidOut.items))
    return;
  const int columns = static_cast<int>(sheet.columns.size());
  asked = fact;
  why = sheet.why(fact.a / columns, fact.a % columns, laidOut.items[fact.b]);
  if (!why.text.empty() && step < sheet.latest()) why.text.insert(0, "In the end: ");
}

bool Moment::isNew(int row, int column, const std::string& item) const {
  const Cell& own = cell(row, column);
  return own.isFresh &&
         (own.history.size() < 2 || std::ranges::count(own.history.end()[-2], item) == 0);
}

Subject Moment::subjectOf(int row, int column, const std::string& item) const {
  return {Subject::Kind::Move, row * static_cast<int>(sheet.columns.size()) + column,
          static_cast<int>(std::ranges::lower_bound(laidOut.items, item) - laidOut.items.begin())};
}

std::shared_ptr<const LaidOut> laidOutIn(const Showing& showing) {
  const auto& prepared = showing.layouts.get<std::shared_ptr<const LaidOut>>();
  return prepared ? prepared
                  : std::make_shared<const LaidOut>(showing.unit.report, showing.layouter);
}

std::unique_ptr<Scene> sceneOf(const Showing& showing) {
  return std::make_unique<WorksheetScene>(laidOutIn(showing));
}

std::string whyAt(const Report& report, const teach::Form::Key& blank, const std::string& item) {
  const Worksheet sheet = worksheetOf(report);
  const auto row = std::ranges::find(sheet.rows, blank.second, &Row::name);
  const auto column = std::ranges::find(sheet.columns, blank.first, &Column::title);
  if (!sheet.why || row == sheet.rows.end() || column == sheet.columns.end()) return "";
  return sheet
      .why(static_cast<int>(row - sheet.rows.begin()),
           static_cast<int>(column - sheet.columns.begin()), item)
      .text;
}

}  // namespace spillway::scenes::worked
