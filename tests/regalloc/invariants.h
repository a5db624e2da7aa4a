// What must hold of the allocator's state, recounted without its help.
#pragma once

#include <string>

#include "core/regalloc/state.h"

namespace spillway::test {

/// After any step before select. Returns the first invariant that is broken, or nothing.
std::string brokenInvariant(const regalloc::State& state);

/// After select.
std::string brokenColouring(const regalloc::State& state);

/// Whether each change of a move's state in the events is one that the algorithm allows.
std::string illegalTransition(const regalloc::Problem& problem,
                              const std::vector<regalloc::Event>& events);

}  // namespace spillway::test
