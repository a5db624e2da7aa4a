// When the instructions of a block issue, in a given order.
#pragma once

#include <vector>

#include "core/schedule/ddg.h"

namespace spillway::schedule {

struct Timetable {
  struct Entry {
    NodeId node;
    int cycle = 0;

    bool operator==(const Entry&) const = default;
  };
  std::vector<Entry> entries;
  int length = 0;  // The largest issue + latency - 1.

  void add(const Ddg& ddg, NodeId node, int cycle);
};

/// Takes the issue slots that a node needs, from `earliest` on, and returns its cycle.
int issue(IssueSlots& slots, const Node& node, int earliest);

/// Each issues as soon as it can without passing another. Delays from other blocks have elapsed.
Timetable timeInOrder(const Ddg& ddg, const std::vector<NodeId>& order, const MachineModel& model);

/// A block's instructions as they were written.
std::vector<NodeId> instructionsOf(const Ddg& ddg, int block);

}  // namespace spillway::schedule
