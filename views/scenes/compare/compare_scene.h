// A comparison as a scene of one step, so that its pictures are exported like any other.
#pragma once

#include <memory>

#include "views/scenes/compare/parting.h"

namespace spillway::scenes {

struct CompareReport {
  pipeline::Comparison comparison;
  std::vector<std::vector<Parting>> partings;  // Of each run with each.
  std::optional<pipeline::Sweep> sweep;
};

/// Compares, and finds where the runs part. It leaves the sweep to the caller.
CompareReport reportOn(const pipeline::Contest& contest);

/// Its views are "table", "parting" (of the first run and each other), and "plot" if there is a
/// sweep.
std::unique_ptr<Scene> compareScene(CompareReport report);

}  // namespace spillway::scenes
