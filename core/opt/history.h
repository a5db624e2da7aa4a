// What the optimiser did to one function, for the scenes to replay.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/opt/out_of_ssa.h"
#include "core/opt/passes/changes.h"
#include "core/opt/reduce/events.h"
#include "core/opt/ssa/events.h"

namespace spillway::opt {

/// The function between two passes, which share it.
using Snapshot = std::shared_ptr<const Ssa>;

template <class Event>
struct Record {
  Snapshot before;
  Snapshot after;
  Recording<Event> recording;
};

enum class Pass { Copies, Fold, Number, Hoist, DeadCode, Literals, Merge };
std::string_view nameOf(Pass pass);

struct PassRecord : Record<Change> {
  Pass pass = Pass::Copies;
};

struct History {
  Record<SsaEvent> construction;
  std::vector<PassRecord> passes;
  std::vector<std::string> preheaders;  // The labels of the blocks added just before `Hoist`.
  std::optional<Record<ReduceEvent>> reduction;  // Between `DeadCode` and `Literals`.
  Snapshot reducedAndCleaned;
  Record<EdgeLowered> lowering;
  Snapshot result;  // Without its empty blocks, but still with all its labels and variables.
};

}  // namespace spillway::opt
