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

struct Reshaping;

struct PassRecord : Record<Change> {
  std::string_view name;
  std::vector<std::string> preheaders;  // The labels of the blocks that were added just before it.
  std::shared_ptr<const Reshaping> reshaping;  // Of a pass that works outside SSA form.
};

struct History {
  Record<SsaEvent> construction;
  std::vector<PassRecord> passes;
  std::optional<Record<ReduceEvent>> reduction;
  std::size_t passesBeforeReduction = 0;
  Snapshot reducedAndCleaned;
  Record<EdgeLowered> lowering;
  Snapshot result;  // Without its empty blocks, but still with all its labels and variables.
};

}  // namespace spillway::opt
