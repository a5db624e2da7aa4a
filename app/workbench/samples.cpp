#include "app/workbench/samples.h"

#include <vector>

#include "app/workbench/files.h"

namespace spillway::workbench {

using scenes::Stage;

std::string Sample::text() const { return readText(":/samples/" + std::string(file)); }

std::span<const Sample> samples() {
  static const std::vector<Sample> kSamples = {
      {"tour.tac", "A tour: simplify, coalesce, spill and select"},
      {"liveness.tac", "Liveness takes more than one sweep", Stage::Liveness},
      {"briggs-refuses.dot", "Briggs refuses a merge, and later allows it"},
      {"george-accepts.tac", "George accepts a merge with a machine register"},
      {"freeze.dot", "A freeze gives a move up"},
      {"optimism.dot", "Optimism finds a colour for a potential spill"},
      {"spill-and-undo.tac", "An actual spill undoes the merges on the trail"},
      {"swap.tac", "A swap needs a temporary", Stage::Shuffle},
      {"rotate.tac", "Leaves peel off before a cycle opens", Stage::Shuffle},
      {"lost-copy.tac", "Leaving SSA without losing a copy"},
      {"collatz.bril", "RISC-V: values that live across calls", Stage::Allocate, {.k = 4}},
      {"orbit.bril", "RISC-V: integers and floats, each on their own", Stage::Allocate, {.k = 4}},
  };
  return kSamples;
}

}  // namespace spillway::workbench
