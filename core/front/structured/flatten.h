// Lowers structured SSA to a plain control-flow graph, still in SSA form.
#pragma once

#include <string_view>
#include <vector>

#include "core/front/structured/ssa.h"

namespace spillway::structured {

// How flattened code meets the actors' scheduler.
//
// `Ball.new` takes the parameters, gets room from `actors.create(which actor, bytes of state)` and
// stores the first state there. A method takes the address of the state, eight bytes for each
// scalar, and returns what has become of its actor.
inline constexpr std::string_view kCreateActor = "actors.create";
inline constexpr std::string_view kInitializerSuffix = ".new";
enum class Fate { Active, Stable, Dead };

/// A function returns a tensor in a global, which is put after all the other `globals` when it is
/// first needed.
ir::Function flatten(const Body& body, std::vector<ir::Global>& globals);

/// `flatten` makes no fewer instructions than this, which is much quicker to find.
std::int64_t leastInstructionsOf(const Body& body);

}  // namespace spillway::structured
