// A comparison as text and as JSON.
#pragma once

#include <string>

#include "views/scenes/compare/compare_scene.h"

namespace spillway::cli {

std::string comparisonText(const scenes::CompareReport& report);
std::string comparisonJson(const scenes::CompareReport& report);

}  // namespace spillway::cli
