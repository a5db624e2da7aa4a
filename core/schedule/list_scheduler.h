// List scheduling by critical path (Gibbons and Muchnick, 1986), with hoisting between blocks.
//
// A node's height is the longest time from its issue to the end of the region. Cycle by cycle, the
// highest of the ready instructions is issued; ties go to the one with more edges out, and then to
// the earlier. A slot that would stay empty may take an instruction from a later block, if that
//
//   - can be reached only through this one, and at least half of the time;
//   - and if what the instruction defines is not live on any way that branches off before it.
//
// The method is a heuristic, so a block keeps its written order if the new one is longer. Before
// allocation it can also be told to heed register pressure. It then passes over an instruction that
// would make more values live than there are registers, and keeps the written order unless the new
// one is shorter and needs no more registers than there are or than it did.
#pragma once

#include <variant>
#include <vector>

#include "core/schedule/timing.h"

namespace spillway::schedule {

struct HeightFound {
  NodeId node;
  int height = 0;
  EdgeId via;  // None if it is the node's own latency.
};
struct BlockOpened {
  int block = 0;
  Timetable written;  // Less what has been hoisted out of it.
};
struct Issued {
  NodeId node;
  int cycle = 0;
  std::vector<NodeId> ready;     // All that could have been, the scheduler's own pick first.
  std::vector<NodeId> heldBack;  // For the sake of register pressure.
  int share = 0;                 // For a hoist: how often control goes on to its block, per cent.
  bool overridden = false;
};
struct Stalled {
  int cycle = 0;
  EdgeId awaited;  // The delay that will be the first to end.
  std::vector<NodeId> heldBack;
};
struct BlockClosed {
  enum class Outcome { Scheduled, Longer, NoShorter, TooManyRegisters };
  int block = 0;
  Outcome outcome = Outcome::Scheduled;  // Any other keeps the written order.
  int written = 0;                       // The lengths of the two.
  int scheduled = 0;
  int liveWritten = 0;  // The most integer values that are live at once in each.
  int liveScheduled = 0;
};
using ListEvent = std::variant<HeightFound, BlockOpened, Issued, Stalled, BlockClosed>;

struct ListRules {
  const MachineModel& model;
  bool heedsPressure = false;
};

/// A timetable for each of the region's blocks.
std::vector<Timetable> listSchedule(const machine::Function& function, Region region,
                                    const Ddg& ddg, const ListRules& rules,
                                    Trace<ListEvent> trace = {});

}  // namespace spillway::schedule
