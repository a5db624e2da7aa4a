#include "views/scenes/overview/contents.h"

#include <fmt/format.h>

#include "core/flow/loops.h"
#include "views/scenes/machine/program.h"
#include "views/scenes/stages.h"

namespace spillway::scenes {
namespace {

Chapter chapterOf(Scene& scene, Stage stage, const pipeline::Unit& unit,
                  const std::stop_token& stop) {
  const Outline& outline = stage->outline;
  Chapter chapter{stage};
  std::vector<Step> steps;
  for (int i = 0; i < scene.stepCount(); ++i) {
    throwIfStopped(stop);
    Step& step = steps.emplace_back(scene.seek(i));
    const std::string present = chapter.phases.empty() ? "" : chapter.phases.back().name;
    if (std::string name = outline.phaseOf(step, present); !name.empty() && name != present)
      chapter.phases.push_back({std::move(name), chapter.phases.empty() ? 0 : i});
    if (!chapter.phases.empty()) chapter.phases.back().lines.add(step.line);
    const auto defined = step.lists.find("def");
    chapter.entries.push_back(
        {step.kind, defined != step.lists.end() ? defined->second : step.nodes, step.line});
  }
  chapter.headline = outline.headline(unit, steps);
  return chapter;
}

/// A loop begins at its test, or else at the first line of its header.
std::vector<Lines> loopsOf(const machine::Function& function) {
  if (function.blocks.empty()) return {};
  const flow::Graph graph(function);
  const flow::Dominators dominators(graph);
  const flow::Loops loops(dominators);
  std::vector<Lines> found;
  for (const BlockId header : function.blocks.ids()) {
    if (!loops.isHeader(header)) continue;
    Lines top;
    for (const machine::Instruction& instruction : function.blocks[header].code)
      top.add(instruction.span.line);
    Lines whole = top;
    for (const BlockId block : function.blocks.ids())
      if (loops.contains(header, block))
        for (const machine::Instruction& instruction : function.blocks[block].code)
          if (instruction.span.line > top.first) whole.add(instruction.span.line);
    if (whole.first > 0 && std::ranges::count(found, whole) == 0) found.push_back(whole);
  }
  std::ranges::stable_sort(found, {}, &Lines::first);
  return found;
}

}  // namespace

void Lines::add(int line) {
  if (line > 0) *this = {first == 0 ? line : std::min(first, line), std::max(last, line)};
}

std::string Lines::inWords() const {
  return first == last ? fmt::format("line {}", first) : fmt::format("lines {} to {}", first, last);
}

const Chapter* Contents::of(Stage stage) const {
  const auto chapter = std::ranges::find(chapters, stage, &Chapter::stage);
  return chapter != chapters.end() ? &*chapter : nullptr;
}

bool Contents::mentions(const std::string& value) const {
  for (const Chapter& chapter : chapters)
    for (const Chapter::Entry& entry : chapter.entries)
      for (const std::string& name : entry.values)
        if (chapter.stage->group != StageInfo::Group::Scheduling &&
            running::isVersionOf(name, value))
          return true;
  return false;
}

Contents readContents(const Showing& showing, const std::stop_token& stop) {
  // With nothing prepared, the words are the same whatever has been run before.
  const Showing bare(showing.compilation, showing.unit.name);
  Contents contents;
  for (const Stage stage : kStages) {
    if (stage->outline.phaseOf == nullptr || whyIdle(showing.unit, stage)) continue;
    if (const auto scene = bare.scene(stage); scene->stepCount() <= Contents::kMostSteps)
      contents.chapters.push_back(chapterOf(*scene, stage, showing.unit, stop));
  }
  if (showing.unit.selected.blocks.size() <= 2'000) contents.loops = loopsOf(showing.unit.selected);
  return contents;
}

const Contents& contentsOf(const Showing& showing) {
  static const Contents none;
  const auto& contents = showing.layouts.get<std::shared_ptr<const Contents>>();
  return contents ? *contents : none;
}

}  // namespace spillway::scenes
