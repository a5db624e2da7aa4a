#include "views/scenes/common/showing.h"

#include <fmt/format.h>

#include "views/scenes/overview/contents.h"
#include "views/scenes/stages.h"

namespace spillway::scenes {

const pipeline::Unit& unitNamed(const pipeline::Compilation& compilation, const std::string& name) {
  const auto& units = compilation.units;
  const ir::Program* program = compilation.program();
  const ir::Function* main = program != nullptr ? program->find("main") : nullptr;
  auto unit = std::ranges::find(units, name, &pipeline::Unit::name);
  if (unit == units.end() && main != nullptr && main->helper)  // It is the actors' scheduler.
    unit =
        std::ranges::find_if(units, [](const auto& one) { return one.name.ends_with(".update"); });
  if (unit == units.end()) unit = std::ranges::find(units, "main", &pipeline::Unit::name);
  return unit != units.end() ? *unit : units.front();
}

void Showing::prepare(std::span<const Stage> stages, const std::stop_token& stop) {
  if (std::ranges::count(stages, &kOverviewStage) > 0)
    layouts.set(std::make_shared<const Contents>(readContents(*this, stop)));
  for (const Stage stage : stages) {
    throwIfStopped(stop);
    if (stage->prepare != nullptr && !whyIdle(unit, stage)) stage->prepare(*this, stop);
  }
}

std::unique_ptr<Scene> Showing::scene(Stage stage) const {
  if (const auto reason = whyIdle(unit, stage))
    throw InputError({}, fmt::format("the stage {} has nothing to show for {}: {}", stage->name,
                                     unit.name, *reason));
  return stage->makeScene(*this);
}

// The last of that name, so that a variable is preferred to a machine register.
Selection Showing::completed(Selection selection) const {
  const bool isGraph = !unit.history.original && !unit.history.rounds.empty();
  const auto nameOf = [&](machine::Reg reg) -> const std::string& {
    return isGraph ? unit.history.rounds[0].problem.nodes[regalloc::NodeId(reg.index)].name
                   : unit.allocated.regs[reg].name;
  };
  if (selection.value.valid()) {
    selection.name = nameOf(selection.value);
    return selection;
  }
  const int count =
      isGraph ? unit.history.rounds[0].problem.nodes.size() : unit.allocated.regs.size();
  for (const machine::Reg reg : IdRange<machine::Reg>{count})
    if (nameOf(reg) == selection.name) selection.value = reg;
  return selection;
}

}  // namespace spillway::scenes
