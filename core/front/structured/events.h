// What the construction of structured SSA records about itself.
#pragma once

#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "core/base/trace.h"
#include "core/front/structured/ssa.h"

namespace spillway::structured {

/// An entry of env. Without a name, the variable has left it.
struct Binding {
  SourceId source;
  VarId name;
};

/// A statement of the source has been put into the open BLOCK.
struct Emitted {
  NodeId block;
  int count = 0;  // How many of the block's assignments are new.
};

/// A node that is neither a BLOCK nor a JOIN has been added.
struct NodeAdded {
  NodeId node;
};

/// The false edge of a COND is next, so env is as it was there.
struct FalseEdgeTaken {
  NodeId cond;
  Statement::Kind of = Statement::Kind::If;
};

struct Joined {
  NodeId join;
  std::vector<Binding> agreed;  // Changed on the way here, but alike on every edge.
};

struct PhiPlaced {
  NodeId join;
  int phi = 0;
  SourceSpan assignedAt;  // For a loop's header: the first assignment in the loop.
};

struct LoopClosed {
  NodeId header;
  bool hasBackEdge = true;
};

/// Apart from itself, all of this phi's arguments were `replacement`.
struct PhiRemoved {
  NodeId join;
  VarId result;
  VarId replacement;
};

struct Finished {
  std::vector<NodeId> order;
};

/// How much of the body exists. Everything is numbered as it is made, so counts are enough.
struct Extent {
  int statements = 0;
  int nodes = 0;
  int variables = 0;
  int assignments = 0;
};

struct Event {
  using Fact = std::variant<Emitted, NodeAdded, FalseEdgeTaken, Joined, PhiPlaced, LoopClosed,
                            PhiRemoved, Finished>;
  Fact fact;
  SourceSpan span;
  Extent extent;
  std::vector<Binding> bindings;  // What has changed in env since the event before.
};

struct Record {
  Body built;     // With every phi that was placed.
  Body finished;  // Without those that proved redundant.
  Recording<Event> recording;
  std::shared_ptr<const std::vector<std::string>> sourceLines;  // Null for a helper.

  /// Past the limits on what is recorded there are no events, and both bodies are empty.
  bool isTooLarge() const { return recording.events.empty(); }
};

}  // namespace spillway::structured
