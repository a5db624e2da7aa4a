// Why a `switch` becomes a table of jumps, or a search.
#pragma once

#include <fmt/format.h>

#include <string>

#include "core/base/text.h"
#include "core/front/structured/dispatch.h"

namespace spillway::scenes {

inline std::string explainDispatch(const ir::Dispatch& dispatch) {
  const auto& [line, cases, least, largest, tables, mostTests] = dispatch;
  if (cases == 0) return "It has no case, so it becomes a jump.";
  if (cases <= structured::kMostCasesInTurn)
    return fmt::format("With only {}, it will try {}.", counted(cases, "case"),
                       cases == 1 ? "that" : "each in turn");
  const std::string range = fmt::format("Its {} cases, from {} to {}, are", cases, least, largest);
  if (tables == 1 && mostTests == 1)
    return range + " dense, so it will check the range once and jump through a table.";
  if (tables > 0)
    return fmt::format("{} dense only in places, so a binary search will lead to {}.", range,
                       counted(tables, "jump table"));
  return fmt::format(
      "{} too {} for a jump table, so it will be a binary search of at most {} tests.", range,
      cases < structured::kLeastCasesInTable ? "few" : "sparse", mostTests);
}

}  // namespace spillway::scenes
