// A compilation that also says which free choices its passes met.
#pragma once

#include "core/base/script.h"
#include "core/pipeline/pipeline.h"

namespace spillway::pipeline {

/// As the other `compile`. It fills in `minutes`, if given, for the function that they name.
Compilation compile(Input input, const Options& options, Minutes* minutes);

}  // namespace spillway::pipeline
