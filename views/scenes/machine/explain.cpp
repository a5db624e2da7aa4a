// What each part of the machine's pictures is, and what a click on it selects.
#include <fmt/format.h>

#include <algorithm>

#include "core/machine/spelling.h"
#include "views/scenes/common/words.h"
#include "views/scenes/machine/figures.h"

namespace spillway::scenes::running {
namespace {

using Line = Program::Line;

std::string placesOf(const machine::Function& code, const std::vector<pipeline::Location>& held) {
  std::vector<std::string> parts;
  for (const pipeline::Location& each : held) {
    const std::string place = machine::spell(code, each.place);
    const std::string name = nameInView(code, each.variable);
    const std::string part = name == place ? name : fmt::format("{} in {}", name, place);
    if (std::ranges::count(parts, part) == 0) parts.push_back(part);
  }
  return listed(parts);
}

Explanation explainLine(const Moment& moment, const Line& line) {
  const Program::Function& function = moment.program->functions()[line.function];
  const std::int64_t count =
      line.number < std::ssize(moment.executions) ? moment.executions[line.number] : 0;
  std::string text = fmt::format("“{}” has run {}.", line.text, groupedCount(count, "time"));
  if (line.kind == Line::Kind::Prologue)
    text += " It is part of the prologue, which makes the frame.";
  if (line.kind == Line::Kind::Stub) text += " It reports a fault.";
  if (line.kind == Line::Kind::Epilogue)
    text += " It is part of the epilogue, which takes the frame away.";
  if (line.kind == Line::Kind::Instruction && line.origin.valid()) {
    const pipeline::Locations::Effect& effect = function.locations->effectOf(line.origin);
    if (!effect.reads.empty())
      text += fmt::format(" It reads {}.", placesOf(function.unit->allocated, effect.reads));
    if (!effect.writes.empty())
      text += fmt::format(" It leaves {}.", placesOf(function.unit->allocated, effect.writes));
  }
  if (line.sourceLine > 0) text += fmt::format(" It comes from line {}.", line.sourceLine);
  return {text, {.line = line.sourceLine}};
}

Explanation explainCell(const Cell& cell, const Label* label, bool allocated) {
  std::string text = fmt::format("{} is {}", cell.name, cell.value);
  if (cell.value == kNoValue)
    text = fmt::format("{} has no value that a program may rely on", cell.name);
  if (cell.bits && cell.value != kNoValue && !cell.value.starts_with("0x"))
    text += fmt::format(" ({:#x})", *cell.bits);
  if (!cell.whole.empty())
    text += fmt::format(", the {} half of {}", cell.half == machine::Half::Even ? "low" : "high",
                        cell.whole);
  if (label == nullptr) {
    const bool free = allocated && !cell.inUse && cell.colour != figure::kNoRegister;
    return {text + (free ? ". It is free: nothing will read this value." : ".")};
  }
  text += label->ahead ? fmt::format(
                             ". That is the next value of {}, which the scheduler has had "
                             "made ahead of its turn.",
                             label->name)
                       : fmt::format(". It holds {}, which is still to be read.", label->name);
  return {text, {.name = label->name}};
}

}  // namespace

Explanation explain(const Moment& moment, Subject subject) {
  const State& state = moment.state;
  const bool allocated = !moment.program->compilation().isAssembly();
  if (subject.kind != Subject::Kind::Instruction) return {};
  const auto part = static_cast<Part>(std::min(subject.b, static_cast<int>(Part::Variable)));
  if (part == Part::Margin) return {"Click to set or clear a breakpoint."};
  if (part == Part::SourceLine) return {"", {.line = subject.a}};
  if (const Line* line = moment.program->lineNumbered(subject.a);
      part == Part::Line && line != nullptr)
    return explainLine(moment, *line);
  if (part == Part::Register && subject.a < std::ssize(state.registers)) {
    const Cell& cell = state.registers[subject.a];
    return explainCell(cell, cell.labels.empty() ? nullptr : cell.labels.data(), allocated);
  }
  if (part != Part::Variable) return {};

  const std::size_t frame = subject.b - static_cast<int>(Part::Variable);
  std::vector<Cell> cells = frame == 0 ? state.registers : std::vector<Cell>();
  if (frame < state.frames.size())
    cells.insert(cells.end(), state.frames[frame].cells.begin(), state.frames[frame].cells.end());
  for (const Cell& cell : cells)
    for (const Label& label : cell.labels)
      if (label.variable.index == subject.a) return explainCell(cell, &label, allocated);
  return {};
}

}  // namespace spillway::scenes::running
