#include "views/scenes/analysis/worksheet.h"

#include <fmt/format.h>

#include "views/scenes/common/words.h"

namespace spillway::scenes::worked {

Beat& Worksheet::add(std::string kind, std::string text, std::string phase) {
  Beat beat{.step = {.kind = std::move(kind), .text = std::move(text), .state = std::move(phase)}};
  if (!beats.empty()) beat.outline = beats.back().outline;
  if (!beats.empty() && beat.step.state.empty()) beat.step.state = beats.back().step.state;
  return beats.emplace_back(std::move(beat));
}

Beat& Worksheet::add(std::string kind, BlockId block, std::string text, std::string phase) {
  Beat& beat = add(std::move(kind), std::move(text), std::move(phase));
  beat.block = block;
  beat.step.nodes = {code.names[block]};
  beat.step.line = code[{block, 0}].span.line;
  return beat;
}

void Worksheet::addRowsForBlocks() {
  for (const BlockId block : code.names.ids()) rows.push_back({code.names[block], block});
}

std::string Worksheet::quote(Place at) const {
  return fmt::format("“{}”", figure::shortened(code.spell(code[at]), 44));
}

std::string Worksheet::setOf(const Blocks& blocks) const { return inBraces(namesOf(code, blocks)); }

std::string inBraces(const Strings& items) { return items.empty() ? "∅" : asSet(items, 8); }

Worksheet worksheetOf(const Report& report) {
  Worksheet sheet(report);
  std::visit([&](const auto& found) { tell(sheet, found); }, report.findings);
  if (const int dropped = report.code.unreachable; dropped > 0)
    sheet.beats[0].step.text += fmt::format(" {} cannot be reached, and {} left out.",
                                            counted(dropped, "block"), dropped == 1 ? "is" : "are");
  for (Beat& beat : sheet.beats) {
    if (beat.at) beat.step.line = report.code[*beat.at].span.line;
    for (const Entry& entry : beat.entries)
      if (beat.block.valid() && sheet.rows[entry.row].block == beat.block)
        beat.step.lists[sheet.columns[entry.column].title] = entry.items;
  }
  return sheet;
}

}  // namespace spillway::scenes::worked
