// `spillway compare`.
#pragma once

#include "app/cli/request.h"

namespace spillway::cli {

/// Adds the command's own options to those of every command on a file.
Command declareCompare(CLI::App& app, Request& request);

}  // namespace spillway::cli
