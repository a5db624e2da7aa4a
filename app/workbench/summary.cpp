#include "app/workbench/summary.h"

#include <fmt/format.h>

#include <map>

#include "core/base/text.h"

namespace spillway::workbench {

std::string summaryOf(const pipeline::Unit& unit) {
  std::string text =
      fmt::format("{}: K = {}, {}\n", unit.name, unit.k, counted(unit.rounds, "round"));
  std::map<std::string, std::vector<std::string>, decltype(&naturalLess)> holders(naturalLess);
  for (const auto& [variable, reg] : unit.assignment) holders[reg].push_back(variable);
  for (const auto& [reg, variables] : holders)
    text += fmt::format("  {:<9}{}\n", reg + ":", fmt::join(variables, " "));
  text += fmt::format("  spilled: {}\n  moves:   {} of {} left\n",
                      unit.spilled.empty() ? "none" : fmt::to_string(fmt::join(unit.spilled, " ")),
                      unit.movesRemaining, unit.moves);
  if (!unit.listing.empty()) text += fmt::format("\n{}\n", fmt::join(unit.listing, "\n"));
  return text;
}

}  // namespace spillway::workbench
