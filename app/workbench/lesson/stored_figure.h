// A Figure in a lesson's file: all that is painted, to a hundredth of a pixel, and its tables.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "app/workbench/lesson/json_values.h"
#include "views/figure/figure.h"

namespace spillway::workbench::stored {

nlohmann::ordered_json toJson(const figure::Figure& figure);
/// Throws `InputError`.
figure::Figure figureOf(const Json& json);

}  // namespace spillway::workbench::stored
