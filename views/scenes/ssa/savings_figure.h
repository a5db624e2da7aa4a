// The end of strength reduction: what the program executes before and after.
#pragma once

#include "core/pipeline/pipeline.h"
#include "views/scenes/scene.h"

namespace spillway::scenes::ssa {

Step describeSavings(const opt::History& history, const pipeline::Savings& savings);

inline constexpr double kSavingsHeight = 170;
/// Draws bars across the top of a figure that has left that height free.
void drawSavings(figure::Figure& figure, const opt::History& history,
                 const pipeline::Savings& savings);

}  // namespace spillway::scenes::ssa
