// What `analyse` prints of one function. docs/reference/commands.md describes the JSON.
#pragma once

#include "app/cli/json.h"
#include "core/analysis/report.h"

namespace spillway::cli {

Json jsonOf(const analysis::Report& report);
/// Of the points-to analyses it gives only `method`, if that is not empty.
std::string textOf(const analysis::Report& report, const std::string& method);

}  // namespace spillway::cli
