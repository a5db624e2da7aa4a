// Removes the phis that have only one value to choose from.
#pragma once

#include <functional>

#include "core/front/structured/events.h"

namespace spillway::structured {

/// Replaces each phi whose arguments, apart from itself, are all one variable, until none is left.
void removeRedundantPhis(Body& body, const std::function<void(const PhiRemoved&)>& onRemoval);

}  // namespace spillway::structured
