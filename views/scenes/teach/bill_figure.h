// What a fork costs, beside its original.
#pragma once

#include "core/teach/play/run.h"
#include "views/figure/figure.h"

namespace spillway::scenes {

/// A row for each run, and one for the difference.
figure::Figure drawBills(const play::Bill& original, const play::Bill& fork);
/// What has been checked and run, and whether the two printed the same.
std::string verdictOn(const play::Run& run, const play::Bill& original, const play::Bill& fork);

}  // namespace spillway::scenes
