#include "views/scenes/machine/machine_scene.h"

#include <fmt/format.h>

#include <set>

#include "views/scenes/machine/figures.h"
#include "views/scenes/machine/graph_view.h"
#include "views/scenes/machine/sheet.h"
#include "views/scenes/machine/step_words.h"
#include "views/scenes/stages.h"

namespace spillway::scenes {
namespace {

using namespace figure;
using namespace running;

constexpr int kLinesInOverview = 24;
constexpr int kOutputInOverview = 4;

/// Adds a picture of tiles and text with its corner at a point, and returns its lower edge.
double paste(Figure& whole, Figure part, Point corner) {
  const auto moved = [&](const Box& box) {
    return Box{box.left + corner.x, box.top + corner.y, box.right + corner.x,
               box.bottom + corner.y};
  };
  for (Tile& tile : part.tiles) whole.tiles.emplace_back(tile).box = moved(tile.box);
  for (Text& text : part.texts) {
    text.at = text.at + corner;
    whole.texts.push_back(std::move(text));
  }
  whole.tables.insert(whole.tables.end(), part.tables.begin(), part.tables.end());
  whole.bounds = whole.bounds.united(moved(part.bounds));
  return moved(part.bounds).bottom;
}

/// The assembly on the left, and on the right the registers, the frames and the output.
Figure drawOverview(const Moment& moment, DrawOptions options) {
  constexpr double kGap = 14;
  options.room.reset();
  Figure whole;
  const double bottom =
      paste(whole, drawAssembly(moment, options, {.mostLines = kLinesInOverview}), {});
  paste(whole, drawTotals(moment, options), {0, bottom + kGap / 2});
  Point at{whole.bounds.right + kGap, 0};

  const auto add = [&](const char* title, Figure part) {
    whole.texts.push_back({at + Point{4, 10}, title, 13, Ink::Muted});
    at.y = paste(whole, std::move(part), at + Point{0, 18}) + kGap / 2;
  };
  add("registers", drawRegisters(moment, options));
  add("frames", drawFrames(moment, options));
  add("output", drawOutput(moment, options, kOutputInOverview));
  return whole;
}

class MachineScene final : public Scene {
 public:
  MachineScene(const std::shared_ptr<const pipeline::Compilation>& compilation,
               std::span<const std::string> arguments, const StandardInput& input,
               Layouter layouter, std::int64_t skipped)
      : debugger_(compilation, arguments, {}, input), layouter_(layouter), skipped_(skipped) {
    debugger_.reversible().seek(skipped + kMachineSteps - 1);
    count_ = static_cast<int>(
        std::max<std::int64_t>(1, debugger_.reversible().machine().steps() - skipped + 1));
    moment_ = debugger_.lookAt(skipped);
  }

  int stepCount() const override { return count_; }

  std::string_view kindOf(int step) const override {
    // The timeline keeps these views, so they must outlive the scene.
    constexpr auto kKinds = std::to_array<std::string_view>(
        {"start", "compute", "move", "spill", "reload", "load", "store", "branch", "call", "return",
         "frame", "print", "fault", "exit"});
    return *std::ranges::find(kKinds, describe(*debugger_.lookAt(skipped_ + step)).kind);
  }

  Step seek(int step) override {
    moment_ = debugger_.lookAt(skipped_ + step);
    Step told = describe(*moment_);
    if (step == kMachineSteps - 1 && moment_->state.next != nullptr)
      told.text += " The run goes on, but only the machine view follows it further.";
    return told;
  }

  std::vector<View> views() const override {
    std::vector<View> views = {{"machine", "Machine"},     {"assembly", "Assembly"},
                               {"registers", "Registers"}, {"frames", "Frames"},
                               {"memory", "Memory"},       {"output", "Output"},
                               {"totals", "Totals"},       {"ir", "IR"},
                               {"pipeline", "Pipeline"}};
    if (hasGraph()) views.push_back({"graph", "Graph"});
    return views;
  }

  Figure draw(std::string_view view, const DrawOptions& options) const override {
    if (view == "assembly") return drawAssembly(*moment_, options);
    if (view == "registers") return drawRegisters(*moment_, options);
    if (view == "frames") return drawFrames(*moment_, options);
    if (view == "memory") return drawMemory(*moment_, options);
    if (view == "output") return drawOutput(*moment_, options);
    if (view == "totals") return drawTotals(*moment_, options);
    if (view == "pipeline") return drawPipeline(*moment_, options);
    if (view == "ir") return drawIr(*moment_, options);
    if (view == "graph") return graph(options.selection).draw(options);
    return drawOverview(*moment_, options);
  }

  Diagram diagram(const DrawOptions& options) const override {
    return graph(options.selection).diagram(options.pins);
  }

  Explanation explain(Subject subject) const override {
    return subject.kind == Subject::Kind::Instruction ? running::explain(*moment_, subject)
                                                      : graph({}).explain(subject);
  }

 private:
  bool hasGraph() const { return layouter_.scatter != nullptr; }

  GraphView graph(const Selection& selection) const {
    const int function = moment_->state.function;
    if (hasGraph() && !layouts_.contains(function))
      layouts_[function] =
          layOutRounds(moment_->program->functions()[function].unit->history, layouter_);
    return {*moment_, layouts_[function], selection};
  }

  mutable Debugger debugger_;  // Where it is matters to no one: a moment is taken by its step.
  Layouter layouter_;
  std::int64_t skipped_;
  int count_ = 1;
  std::shared_ptr<const Moment> moment_;
  mutable std::map<int, RoundLayouts> layouts_;  // Of each function, once it has been drawn.
};

class IdleScene final : public Scene {
 public:
  explicit IdleScene(const std::string& reason)
      : text_(fmt::format("The program cannot be run: {}.", reason)) {}

  int stepCount() const override { return 1; }
  std::string_view kindOf(int) const override { return "fault"; }
  Step seek(int) override { return {"fault", text_}; }
  std::vector<View> views() const override { return {{"machine", "Machine"}}; }
  Diagram diagram(const DrawOptions&) const override { return {}; }
  Explanation explain(Subject) const override { return {}; }

  Figure draw(std::string_view, const DrawOptions& options) const override {
    Sheet sheet(options, 26, 60);
    sheet.note(text_);
    return std::move(sheet).finish();
  }

 private:
  std::string text_;
};

std::unique_ptr<Scene> runOf(const Showing& showing) {
  try {
    return machineScene(showing);
  } catch (const InputError& error) {
    return std::make_unique<IdleScene>(error.what());
  } catch (const UsageError& error) {
    return std::make_unique<IdleScene>(error.what());
  }
}

}  // namespace

const StageInfo kMachineStage{
    .name = "machine",
    .title = "Machine",
    .group = StageInfo::Group::Running,
    .makeScene = runOf,
    .outline = {.purpose = "Runs it, forwards and back."},
};

std::vector<std::string> usualArguments(const pipeline::Compilation& compilation) {
  const ir::Program* program = compilation.program();
  if (program == nullptr) return {};
  std::vector<std::string> words = program->suggestedArguments;
  const ir::Function* main = program->find("main");
  if (main == nullptr || program->convention != ir::Convention::Textbook) return words;
  std::set<std::string> suggested;
  for (const std::string& word : words) suggested.insert(word.substr(0, word.find('=')));
  for (const ir::VarId parameter : main->parameters) {
    const ir::Variable& input = main->variables[parameter];
    if (!suggested.contains(input.name))
      words.push_back(fmt::format("{}={}", input.name, input.initial.value_or(0)));
  }
  return words;
}

std::unique_ptr<Scene> machineScene(const Showing& showing, std::int64_t skipped) {
  return std::make_unique<MachineScene>(
      showing.compilation, showing.arguments.value_or(usualArguments(*showing.compilation)),
      showing.input, showing.layouter, skipped);
}

}  // namespace spillway::scenes
