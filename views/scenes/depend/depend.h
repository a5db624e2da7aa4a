// The stage of the dependence graph. The scheduler's stage builds on its pictures.
#pragma once

#include "views/scenes/teach/exercise.h"

namespace spillway::scenes {

extern const Exercise kDependenceExercise;
Quiz dependenceQuiz(const Showing& showing);

std::string phaseOfRegion(const Step& step, const std::string& present);
bool isScheduleTooLarge(const pipeline::Unit& unit);
Idle whyNotScheduled(const pipeline::Unit& unit);
void dependenceLegend(Legend& legend, std::string_view view);

}  // namespace spillway::scenes
