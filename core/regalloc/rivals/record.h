// Ends a step of a rival allocator.
#pragma once

#include <memory>
#include <utility>

#include "core/regalloc/rivals/events.h"
#include "core/regalloc/state.h"

namespace spillway::regalloc::rivals {

/// `about` names the nodes and moves that the picture lights.
inline void record(State& state, decltype(Event::what) what, RivalStep about = {},
                   bool overridden = false) {
  if (!state.trace.recording()) return;
  about.what = std::make_shared<const Event>(Event{std::move(what)});
  state.record(std::move(about), overridden);
}

}  // namespace spillway::regalloc::rivals
