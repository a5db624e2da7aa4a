// What an operation costs on a target, found by asking its instruction selector.
#pragma once

#include "core/machine/target.h"
#include "core/opt/algebra.h"

namespace spillway::pipeline {

/// The function remembers its answers, so one thread at a time may call it.
opt::CostOf costsOn(const machine::Target& target);

}  // namespace spillway::pipeline
