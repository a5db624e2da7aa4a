#include "views/scenes/allocate/rivals/progress.h"

#include <fmt/format.h>

#include "views/scenes/common/words.h"

namespace spillway::scenes::rivals {

using namespace regalloc::rivals;
using regalloc::MoveState;

std::string_view nameOf(Allocator allocator) {
  const auto table = regalloc::settingTable();
  return std::ranges::find(table, "allocator", &regalloc::Setting::name)
      ->values[static_cast<int>(allocator)];
}

std::string_view nameOf(Allocator allocator, MoveState state) {
  if (allocator == Allocator::Mlrisc || state > MoveState::Lost) return scenes::nameOf(state);
  if (allocator == Allocator::LinearScan) return {};
  const bool book = allocator == Allocator::Appel;
  const bool exact = allocator >= Allocator::Optimal;
  if (isParked(state)) return book ? "active" : "refused";
  if (state == MoveState::Coalesced) return exact ? "vanishes" : "coalesced";
  if (state == MoveState::Constrained) return "constrained";
  if (state == MoveState::Lost) return book ? "frozen" : "left";
  return book ? "worklist" : exact ? "" : "untried";
}

const std::vector<Interval>& intervalsOf(const regalloc::Round& round) {
  return eventIn<IntervalsSorted>(round.colouring.events.at(1))->intervals;
}

const Interval& intervalOf(const regalloc::Round& round, NodeId node) {
  const auto& intervals = intervalsOf(round);
  return *std::ranges::find(intervals, node, &Interval::node);
}

Scan::Scan(const GraphState& state, std::span<const regalloc::Event> events)
    : intervals(intervalsOf(*state.round)),
      stands(state.nodes.size(), Stand::Unhandled),
      registers(state.nodes.size()) {
  NodeId at;
  for (const regalloc::Event& event : events) {
    at = {};
    for (const auto& [node, facts] : event.nodes) {
      if (facts.colour.valid()) registers[node] = facts.colour;
      if (facts.state == regalloc::NodeState::Spilled) stands[node] = Stand::Spilled;
    }
    if (const auto* assigned = eventIn<Assigned>(event))
      stands[at = assigned->node] = Stand::Active;
    if (const auto* spilled = eventIn<IntervalSpilled>(event)) at = spilled->current;
    if (const auto* expired = eventIn<Expired>(event)) {
      at = expired->before;
      for (const NodeId node : expired->nodes) stands[node] = Stand::Expired;
    }
  }
  if (at.valid())
    current = intervalOf(*state.round, at);
  else if (events.size() > 2)
    std::ranges::replace(stands, Stand::Active, Stand::Expired);
}

std::string spanOf(const Interval& interval) {
  return fmt::format("[{}, {}]", instructionOf(interval.start), instructionOf(interval.end));
}

}  // namespace spillway::scenes::rivals
