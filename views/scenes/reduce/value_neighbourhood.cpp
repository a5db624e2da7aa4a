// A layout of just one step's part of the SSA graph, for a pane that cannot hold it all.
#include <array>
#include <set>

#include "views/figure/routing.h"
#include "views/scenes/reduce/figures.h"

namespace spillway::scenes::ssa {

ValueLayout neighbourhoodIn(const ValueLayout& whole, const ReduceState& state, double width) {
  constexpr double kGap = 46;
  using Column = std::vector<int>;
  const ReduceState::Focus& focus = state.focus;
  std::array<std::vector<Column>, 2> rows;
  std::array<double, 2> widths{};
  std::set<int> placed;
  const auto widthOf = [&](const Column& column) {
    double most = 0;
    for (const int node : column) most = std::max(most, whole.layers.boxes[node].width());
    return most + kGap;
  };
  const auto place = [&](int row, const Column& column) {
    if (placed.contains(column[0]) || (!rows[row].empty() && widths[row] + widthOf(column) > width))
      return;
    widths[row] += widthOf(column);
    rows[row].push_back(column);
    placed.insert(column.begin(), column.end());
  };
  std::vector<const ir::Instruction*> readers;
  // A value brings its cycle, or else the part of a long one that is next to it.
  const auto add = [&](int row, VarId value) {
    if (!value.valid() || !state.values[value].definition) return;
    std::vector<VarId> members = {value};
    for (const ReduceState::Cycle& cycle : state.cycles)
      if (std::ranges::count(cycle.members, value) > 0) members = cycle.members;
    const auto at = std::ranges::find(members, value) - members.begin();
    members.erase(members.begin(), members.begin() + std::max(at - 1, std::ptrdiff_t{0}));
    members.resize(std::min(members.size(), std::size_t{2}));
    Column column;
    for (const VarId member : members) {
      if (!state.values[member].definition) continue;
      column.push_back(whole.nodeOfValue[member]);
      if (row == 1) readers.push_back(&*state.values[member].definition);
    }
    place(row, column);
  };
  if (focus.test.valid()) {
    place(1, {whole.nodeOfTest.at(focus.test)});
    readers.push_back(&state.terminators[focus.test]);
  }
  add(1, focus.value);
  for (const VarId value : focus.popped) add(1, value);
  if (!focus.chain.empty()) add(1, focus.chain.back().reduced);
  // A copy of a new variable has the old one beside that.
  for (const ReduceState::Cycle& cycle : state.cycles)
    for (const ir::Instruction* reader : readers)
      if (cycle.equalTo && reader->op == ir::Op::Copy &&
          std::ranges::count(cycle.members, reader->args[0].var) > 0) {
        add(0, cycle.equalTo->a.var);
        add(0, reader->args[0].var);
      }
  for (const VarId value : {focus.edge.second, focus.source, focus.obstacle}) add(0, value);
  for (const ir::Instruction* reader : readers)
    for (const ir::Operand& operand : reader->args) add(0, operand.var);
  if (focus.value.valid() && state.values[focus.value].equalTo)
    add(0, state.values[focus.value].equalTo->a.var);
  for (const VarId value : state.values.ids())
    if (rows[1].empty() || (!focus.value.valid() && !focus.test.valid() && focus.popped.empty()))
      add(value.index % 2, value);

  ValueLayout near{.layers = {.bounds = {-width / 2, 0, width / 2, 4 * kValueHeight + 4.4 * kGap}},
                   .nodeOfValue = whole.nodeOfValue,
                   .nodeOfTest = whole.nodeOfTest};
  std::vector<Box>& boxes = near.layers.boxes;
  boxes.assign(whole.layers.boxes.size(), Box::around({0, -1e5}, {}));
  figure::Router router;
  for (const int row : {0, 1}) {
    double left = -widths[row] / 2;
    for (const Column& column : rows[row]) {
      double y = kValueHeight + row * (2 * kValueHeight + 2.4 * kGap);
      for (const int node : column) {
        boxes[node] = Box::around({left + widthOf(column) / 2, y}, whole.layers.boxes[node].size());
        router.avoid(boxes[node].centre(), boxes[node].size());
        y += kValueHeight + 0.8 * kGap;
      }
      left += widthOf(column);
    }
  }
  near.layers.routes.resize(whole.layers.routes.size());
  for (const int from : placed)
    for (const int to : placed)
      if (const auto edge = whole.edges.find({from, to}); edge != whole.edges.end() && from != to) {
        near.edges.insert(*edge);
        near.layers.routes[edge->second] = {
            trimmed(router.route(boxes[from].centre(), boxes[to].centre()),
                    {.box = boxes[from], .square = true}, {.box = boxes[to], .square = true}, 2)};
      }
  return near;
}

}  // namespace spillway::scenes::ssa
