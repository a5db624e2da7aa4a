// The target rv32, whose run-time library goes through the pipeline like any program.
#pragma once

#include "core/pipeline/targets.h"

namespace spillway::pipeline {

const machine::Target& rv32(const Dialect& dialect);

}  // namespace spillway::pipeline
