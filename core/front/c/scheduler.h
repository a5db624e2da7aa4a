// What makes a program of actors run: a `main` that takes them through their super-steps.
#pragma once

#include <string>

#include "core/base/limits.h"
#include "core/front/c/tree.h"

namespace spillway::front::c {

struct ActorLimits {
  Word actors = limits::kActors;  // Active or stable at one time.
  Word steps = limits::kSuperSteps;
};

/// Says whether an actor is running, and the address is within a global.
inline constexpr std::string_view kIsForbidden = "actors.may_not_change";
/// What it looks that up in. The caller is to fill it in.
inline constexpr std::string_view kTableOfGlobals = "actors.globals";

/// The scheduler as C, so that every target can run it. It has a `main` only if `hasInitially`.
std::string schedulerFor(const std::vector<Actor>& actors, ActorLimits limits, bool hasInitially,
                         std::size_t globals, ir::WordSize word);

/// Throws InputError if an actor, or a function that it calls, plainly assigns a global.
void checkActorsOnlyReadGlobals(const std::vector<Actor>& actors);

}  // namespace spillway::front::c
