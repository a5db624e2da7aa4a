// Removes the phis that choose between nothing.
#pragma once

#include <functional>

#include "core/front/structured/events.h"

namespace spillway::structured {

/// Replaces each phi whose arguments, apart from itself, are all one variable, until none is left.
void removeRedundantPhis(Body& body, const std::function<void(const PhiRemoved&)>& onRemoval);

}  // namespace spillway::structured
