// What the passes do where the options are silent.
#pragma once

#include "core/pipeline/pipeline.h"

namespace spillway::pipeline {

/// Throws `UsageError` for options that are malformed, or contradict each other.
Passes passesFor(TargetName target, bool isAssembly, const Options& options);

}  // namespace spillway::pipeline
