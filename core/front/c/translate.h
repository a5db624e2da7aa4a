// Translates a checked function into structured SSA.
#pragma once

#include <stop_token>

#include "core/front/c/tree.h"
#include "core/front/structured/events.h"

namespace spillway::front::c {

/// The record may be null. Code that cannot be reached is skipped, with a note.
structured::Body translate(const Unit& unit, const Function& function, structured::Record* record,
                           Notes& notes, const std::stop_token& stop);

}  // namespace spillway::front::c
