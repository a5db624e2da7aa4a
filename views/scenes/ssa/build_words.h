// The sentences for building SSA form.
#pragma once

#include <string_view>

#include "views/scenes/ssa/build_state.h"

namespace spillway::scenes::ssa {

std::string_view kindOf(const opt::SsaEvent& event);

/// Each takes the state just after the step.
Step describeStart(const BuildState& state);
Step describe(const opt::SsaEvent& event, const BuildState& state);
Step describeEnd(const BuildState& state);

}  // namespace spillway::scenes::ssa
