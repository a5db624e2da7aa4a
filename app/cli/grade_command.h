// `spillway grade`.
#pragma once

#include "app/cli/request.h"

namespace spillway::cli {

/// Adds the command's own options.
Command declareGrade(CLI::App& app, Request& request);

}  // namespace spillway::cli
