// `spillway check`.
#pragma once

#include "app/cli/request.h"

namespace spillway::cli {

/// The answer is code that may be right, but cannot be verified.
inline constexpr auto kNotVerified = static_cast<ExitStatus>(4);

/// Adds the command's own options.
Command declareCheck(CLI::App& app, Request& request);

}  // namespace spillway::cli
