// Turns a parallel copy into a sequence of moves, in the order that MLRISC gives them.
//
// A move is safe once no pending move reads its destination. Each pass makes the moves that were
// safe when it began, and reverses the list of the rest. When none is safe only cycles remain, and
// saving one value in the temporary opens a cycle into a chain. That chain drains before the next
// cycle opens, so one temporary is enough: n moves in c cycles become n + c.
#pragma once

#include <string>
#include <variant>
#include <vector>

#include "core/base/ids.h"
#include "core/base/trace.h"

namespace spillway::regalloc {

/// A register or a slot.
using Place = Id<struct PlaceTag>;

struct Transfer {
  Place to;
  Place from;

  bool operator==(const Transfer&) const = default;
};

struct ParallelCopy {
  IdVector<Place, std::string> names;
  std::vector<Transfer> pairs;  // Distinct destinations. Sources may repeat.
  Place temp;                   // In no pair. Needed only if there is a cycle.
};

struct MoveEmitted {
  Transfer move;
  bool overridden = false;
};
struct CycleBroken {
  Place saved;
  bool overridden = false;
};
using ShuffleEvent = std::variant<MoveEmitted, CycleBroken>;

/// Throws `std::invalid_argument` for a repeated destination, or a cycle with no temporary.
std::vector<Transfer> shuffle(const ParallelCopy& copy, Trace<ShuffleEvent> trace = {});

}  // namespace spillway::regalloc
