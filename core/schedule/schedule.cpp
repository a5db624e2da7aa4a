#include "core/schedule/schedule.h"

namespace spillway::schedule {
namespace {

using machine::Instruction;

/// A pair whose ends are one place does nothing, and nor does a copy with no other pair.
void dropVanishingCopies(machine::Function& function) {
  for (machine::Block& block : function.blocks) {
    for (Instruction& copy : block.code) {
      for (std::size_t i = copy.isCopy() ? copy.defs.size() : 0; i-- > 0;) {
        if (copy.defs[i] != copy.uses[i]) continue;
        copy.defs.erase(copy.defs.begin() + static_cast<std::ptrdiff_t>(i));
        copy.uses.erase(copy.uses.begin() + static_cast<std::ptrdiff_t>(i));
      }
    }
    std::erase_if(block.code, [](const Instruction& in) { return in.isCopy() && in.defs.empty(); });
  }
}

void keep(Record& record, RegionRecord region, std::int64_t& facts) {
  for (int block = 0; block < std::ssize(region.ddg.blocks); ++block)
    region.written.push_back(
        timeInOrder(region.ddg, instructionsOf(region.ddg, block), record.settings.model));
  if (totalLength(region.written) == 0) return;
  facts += region.building.facts + region.listing.facts;
  record.regions.push_back(std::move(region));
  record.overflowed = facts > limits::kRecordedFacts;
  if (record.overflowed) record.regions.clear();
}

}  // namespace

int totalLength(const std::vector<Timetable>& tables) {
  int length = 0;
  for (const Timetable& table : tables) length += table.length;
  return length;
}

void scheduleFunction(machine::Function& function, const Settings& settings,
                      const Controls& controls, Record* record) {
  dropVanishingCopies(function);
  if (record != nullptr) *record = {settings, function};
  controls.enter(function.name, 0);

  IdVector<BlockId, std::vector<Instruction>> code(function.blocks.size());
  for (const BlockId block : code.ids()) code[block].reserve(function.blocks[block].code.size());
  std::int64_t facts = 0;
  for (Region& region : formRegions(function)) {
    if (settings.kernels.contains(function.blocks[region.blocks[0].id].label)) {
      for (const Region::Block& block : region.blocks)
        code[block.id] = function.blocks[block.id].code;
      continue;
    }
    const bool recorded = record != nullptr && !record->overflowed;
    RegionRecord run{std::move(region)};
    run.ddg = buildDdg(function, run.region,
                       {settings.model, settings.pinsFixedRegisters, settings.heedsPressure},
                       Trace<DdgEvent>(recorded ? &run.building : nullptr, controls));
    run.scheduled =
        listSchedule(function, run.region, run.ddg, {settings.model, settings.heedsPressure},
                     Trace<ListEvent>(recorded ? &run.listing : nullptr, controls));
    const std::vector<Region::Block>& blocks = run.region.blocks;
    for (std::size_t block = 0; block < blocks.size(); ++block) {
      for (const Timetable::Entry& entry : run.scheduled[block].entries) {
        const Node& node = run.ddg.nodes[entry.node];
        code[blocks[block].id].push_back(
            std::move(function.blocks[blocks[node.block].id].code[node.index]));
      }
    }
    if (recorded) keep(*record, std::move(run), facts);
  }
  for (const BlockId block : code.ids()) function.blocks[block].code = std::move(code[block]);
}

}  // namespace spillway::schedule
