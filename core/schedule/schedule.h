// Schedules a whole function: each region in turn gets its dependence graph and its new order.
#pragma once

#include <set>
#include <vector>

#include "core/schedule/list_scheduler.h"

namespace spillway::schedule {

struct Settings {
  MachineModel model;
  bool allocated = false;           // The code has its registers already.
  bool pinsFixedRegisters = false;  // See `DdgRules`.
  bool heedsPressure = false;       // See `ListRules`. It also spares copies.
  std::set<std::string> kernels;    // The labels of blocks that have their order already.
};

struct RegionRecord {
  Region region;
  Ddg ddg;
  Recording<DdgEvent> building;
  Recording<ListEvent> listing;
  std::vector<Timetable> written;  // For each block.
  std::vector<Timetable> scheduled;
};

/// All that one pass of the scheduler did with one function.
struct Record {
  Settings settings;
  machine::Function function;         // As it came, less the copies that vanish.
  std::vector<RegionRecord> regions;  // Those that have any instruction.
  bool overflowed = false;            // There was too much to record, so there are no regions.

  const machine::Instruction& instruction(const RegionRecord& region, NodeId id) const {
    const Node& node = region.ddg.nodes[id];
    return function.blocks[region.region.blocks[node.block].id].code[node.index];
  }
};

int totalLength(const std::vector<Timetable>& tables);

/// Instructions keep their ids.
void scheduleFunction(machine::Function& function, const Settings& settings,
                      const Controls& controls = {}, Record* record = nullptr);

}  // namespace spillway::schedule
