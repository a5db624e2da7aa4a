// The passes that `--passes` can name, and a run of any list of them.
#pragma once

#include "core/opt/optimise.h"

namespace spillway::pipeline {

std::vector<std::string> passNames();
/// "lvn, fold-constants", or "none". Throws `UsageError`.
std::vector<std::string> readPassList(std::string_view text);

/// Goes into SSA form for each run of passes that need it, and out again. The history, if it is
/// filled in, is that of the last such run. Throws as `opt::optimise` does.
opt::Optimised runPassList(ir::Function function, std::span<const std::string> names,
                           const opt::Settings& settings,
                           std::optional<opt::History>* history = nullptr);

}  // namespace spillway::pipeline
