#include "views/scenes/overview/route.h"

#include <set>

#include "views/scenes/machine/program.h"
#include "views/scenes/stages.h"

namespace spillway::scenes {
namespace {

bool isRoutine(const Chapter& chapter, int step) {
  return std::ranges::count(chapter.stage->outline.routine, chapter.entries[step].kind) > 0;
}

/// Of each routine kind only the last is kept, as it has the outcome.
std::vector<int> stepsAbout(const std::string& value, const Chapter& chapter) {
  std::vector<int> steps;
  std::set<std::string> told;
  for (int step = static_cast<int>(chapter.entries.size()); step-- > 0;) {
    const Chapter::Entry& entry = chapter.entries[step];
    const auto isIt = [&](const std::string& name) { return running::isVersionOf(name, value); };
    if (std::ranges::any_of(entry.values, isIt) &&
        (!isRoutine(chapter, step) || told.insert(entry.kind).second))
      steps.push_back(step);
  }
  std::ranges::reverse(steps);
  return steps;
}

std::set<std::string> valuesMadeOn(Lines lines, const machine::Function& function) {
  std::set<std::string> names;
  for (const machine::Block& block : function.blocks)
    for (const machine::Instruction& instruction : block.code)
      for (const machine::Operand def : instruction.defs)
        if (lines.has(instruction.span.line) && def.isReg() &&
            !function.regs[def.reg()].isMachine())
          names.insert(function.regs[def.reg()].name);
  return names;
}

}  // namespace

Interest Interest::in(const Selection& selection, const Contents& contents) {
  if (!selection.name.empty()) return {selection.name};
  const auto loop = std::ranges::find(contents.loops, selection.line, &Lines::first);
  return loop != contents.loops.end() ? Interest{{}, *loop, true}
                                      : Interest{{}, {selection.line, selection.line}};
}

std::string Interest::inWords() const {
  return !value.empty()    ? value
         : lines.first > 0 ? (isLoop ? "the loop on " : "") + lines.inWords()
                           : "the key steps";
}

std::vector<Stop> routeOf(const Showing& showing, const Interest& interest) {
  const std::set<std::string> made = valuesMadeOn(interest.lines, showing.unit.selected);
  // The allocator's steps have no line, so they go by where their values are made.
  const auto concerns = [&](const Chapter& chapter, const Chapter::Entry& entry) {
    if (interest.lines.first == 0 || entry.line > 0)
      return interest.lines.first == 0 || interest.lines.has(entry.line);
    return chapter.stage->takesGraphs && entry.values.size() == 1 && made.contains(entry.values[0]);
  };
  std::vector<Stop> route;
  for (const Chapter& chapter : contentsOf(showing).chapters) {
    if (!interest.value.empty()) {
      for (const int step : stepsAbout(interest.value, chapter))
        route.push_back({chapter.stage, step});
      continue;
    }
    for (int step = 0; step < std::ssize(chapter.entries); ++step)
      if (!isRoutine(chapter, step) && concerns(chapter, chapter.entries[step]))
        route.push_back({chapter.stage, step});
  }
  return route;
}

std::optional<Stop> spillOf(const Showing& showing, const std::string& value) {
  const Chapter* chapter = contentsOf(showing).of(&kAllocateStage);
  if (chapter == nullptr) return std::nullopt;
  // A value may also follow another into memory.
  for (const std::string_view kind : {"spill", "propagate", "spill-coalesce", "rewrite"})
    for (int step = 0; const Chapter::Entry& entry : chapter->entries) {
      if (entry.kind == kind && std::ranges::count(entry.values, value) > 0)
        return Stop{chapter->stage, step};
      ++step;
    }
  return std::nullopt;
}

}  // namespace spillway::scenes
