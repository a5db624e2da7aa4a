#include "views/scenes/overview/annotated.h"

#include "core/pipeline/locations.h"

namespace spillway::scenes {
namespace {

using Role = AnnotatedLine::Role;
using pipeline::Location;

/// Copies share a slot's contents, and spilled values may share the slot. So it is the one of these
/// that lives there, or else any that does.
std::string tenantOf(machine::Operand slot, const std::vector<Location>& held,
                     const pipeline::Unit& unit) {
  for (const Location& each : held)
    if (each.variable.valid() && unit.homes[each.variable] == slot)
      return unit.allocated.regs[each.variable].name;
  for (const machine::Reg reg : unit.homes.ids())
    if (unit.homes[reg] == slot) return unit.allocated.regs[reg].name;
  return {};
}

void explain(AnnotatedLine& line, const machine::Instruction& instruction,
             const pipeline::Locations::Effect& effect, const pipeline::Unit& unit,
             bool isLastLine) {
  for (const Location& held : instruction.rematerialised ? effect.writes : effect.defines)
    if (held.variable.valid() && !unit.allocated.regs[held.variable].isMachine())
      line.value = unit.allocated.regs[held.variable].name;
  if (instruction.rematerialised) line.role = Role::Remade;
  const auto note = [&](const std::vector<machine::Operand>& operands,
                        const std::vector<Location>& held, Role role) {
    for (const machine::Operand operand : operands)
      if (const std::string name = operand.isSlot() ? tenantOf(operand, held, unit) : "";
          !name.empty()) {
        line.role = role;
        line.value = name;
      }
  };
  note(instruction.uses, effect.reads, Role::SpillLoad);
  // A move between two slots is a load, and then a store.
  if (isLastLine || line.role != Role::SpillLoad)
    note(instruction.defs, effect.writes, Role::SpillStore);
}

}  // namespace

std::vector<AnnotatedLine> annotate(const Showing& showing) {
  const pipeline::Unit& unit = showing.unit;
  const pipeline::Locations locations(unit, showing.compilation->target);
  std::vector<AnnotatedLine> lines;
  for (std::size_t i = 0; i < unit.listing.size(); ++i) {
    const std::string& text = unit.listing[i];
    const machine::Position origin = unit.layout.origins[i];
    AnnotatedLine& line = lines.emplace_back();
    line.text = trimmed(text);
    if (!origin.valid()) {
      line.role = text.ends_with(':') ? Role::Label : Role::Frame;
      continue;
    }
    const machine::Instruction& instruction =
        unit.allocated.blocks[origin.block].code[origin.index];
    line.line = instruction.span.file == unit.lowered.span.file ? instruction.span.line : 0;
    explain(line, instruction, locations.effectOf(origin), unit,
            i + 1 == unit.listing.size() || unit.layout.origins[i + 1] != origin);
  }
  return lines;
}

}  // namespace spillway::scenes
