// Both methods give each node a tile for each kind, and then follow those down from the root. They
// differ in what they prefer: munch looks at the tile alone, and the optimum at its holes too.
#include "core/select/tiling.h"

#include <fmt/format.h>

namespace spillway::select {
namespace {

using Form = Pattern::Form;

bool fits(Pattern::Sizes sizes, ir::Size size) {
  using enum Pattern::Sizes;
  return sizes == Any ||
         (sizes == Narrow ? size != ir::Size::Word
                          : size == std::array{ir::Size::Word, ir::Size::I32, ir::Size::U32}.at(
                                        static_cast<int>(sizes)));
}

void listLeaves(const Forest& forest, const Pattern& pattern, NodeId node,
                std::vector<Leaf>& leaves) {
  if (pattern.children.empty()) return leaves.push_back({&pattern, node});
  for (std::size_t i = 0; i < pattern.children.size(); ++i)
    listLeaves(forest, pattern.children[i], forest[node].operands.at(i), leaves);
}

}  // namespace

Tiling::Tiling(const Forest& forest, const Table& table, Strategy strategy,
               Trace<TilingEvent> trace)
    : forest_(forest),
      table_(table),
      strategy_(std::move(strategy)),
      trace_(std::move(trace)),
      labels_(forest.nodes.size() * table.kinds().size()) {
  for (const Tile& tile : table.tiles()) sizes_.push_back(tile.pattern.size());
  for (const Tree& tree : forest.trees) {
    trace_.pollStop();
    for (NodeId id = tree.first; id <= tree.root; ++id.index) {
      std::vector<Candidate> candidates = label(id);
      if (!trace_.recording()) continue;
      candidates_[id] = candidates;
      if (strategy_.method == Method::Optimum) trace_.record(Labelled{id, std::move(candidates)});
    }
    cover(tree.root, goalOf(tree));
  }
}

std::vector<Candidate> Tiling::label(NodeId id) {
  const Node& node = forest_[id];
  std::vector<Candidate> candidates;
  const auto consider = [&](int tile) {
    const Tile& row = table_.tiles()[tile];
    const int holes = costOfHoles(row, row.pattern, id);
    // A part of an instruction has no register of its own.
    if (holes >= kImpossible || (row.makes == kRegister && node.isInner)) return false;
    const Candidate candidate{tile, priceOf(tile) + holes};
    trace_.watch([&] {
      std::erase_if(candidates, [&](const Candidate& old) { return old.tile == tile; });
      candidates.push_back(candidate);
    });
    return offer(id, candidate);
  };
  if (node.isVariable()) labelOf(id, kRegister).cost = strategy_.loadsVariables ? 1 : 0;
  for (const int tile : table_.rootedAt(node.op)) consider(tile);
  for (bool hasFallen = true; std::exchange(hasFallen, false);)
    for (const int tile : table_.chainRules()) hasFallen |= consider(tile);
  return candidates;
}

int Tiling::costOfHoles(const Tile& tile, const Pattern& pattern, NodeId id) const {
  const Node& node = forest_[id];
  if (pattern.form == Form::Hole) return at(id, pattern.kind).cost;
  if (pattern.form == Form::Object)
    return node.isVariable() && node.instruction != nullptr && node.instruction->op == pattern.op
               ? 0
               : kImpossible;
  if (node.op != pattern.op || !fits(pattern.sizes, node.size) ||
      (pattern.form == Form::Literal && tile.guard.holds && !tile.guard.holds(node.value.value)))
    return kImpossible;
  int cost = 0;
  for (std::size_t i = 0; i < pattern.children.size(); ++i)
    cost =
        std::min(kImpossible, cost + costOfHoles(tile, pattern.children[i], node.operands.at(i)));
  return cost;
}

// A chain rule must be strictly better, so none leads back to itself.
bool Tiling::offer(NodeId id, Candidate candidate) {
  const Tile& row = table_.tiles()[candidate.tile];
  Label& best = labelOf(id, row.makes);
  const auto rankOf = [&](int tile, int cost) {
    if (tile < 0) return std::tuple(cost < kImpossible ? -2 : 1, 0, 0);
    const int size = sizes_[tile];
    const int wish = size > 0 && isChosen(id, tile) ? -1 : 0;
    if (strategy_.method == Method::Optimum) return std::tuple(wish, cost, -size);
    return std::tuple(wish, -size, size > 0 ? priceOf(tile) : cost);
  };
  if (sizes_[candidate.tile] == 0 && candidate.cost >= best.cost) return false;
  if (rankOf(candidate.tile, candidate.cost) >= rankOf(best.tile, best.cost)) return false;
  best = {candidate.tile, candidate.cost};
  return true;
}

void Tiling::cover(NodeId id, Kind kind) {
  Label& label = labelOf(id, kind);
  if (label.cost >= kImpossible) {
    // The deepest such node is to blame.
    for (const NodeId child : forest_[id].children())
      if (at(child, kRegister).cost >= kImpossible) cover(child, kRegister);
    const Node& node = forest_[id];
    throw InputError(
        {node.line, 1},
        fmt::format("the table cannot cover this line: it needs a tile \"{}\" with no guard",
                    node.isLeaf() ? "c"
                                  : spell(node.op, node.size,
                                          std::vector<std::string>(node.children().size(), "r"))));
  }
  label.isUsed = true;
  if (label.tile < 0) return;
  trace_.watch([&] { trace_.record(Covered{id, kind, candidates_[id]}); });
  for (const auto& [pattern, node] : leavesOf(label.tile, id))
    if (pattern->form == Form::Hole) cover(node, pattern->kind);
}

const Tile* Tiling::tileAt(NodeId node, Kind kind) const {
  const Label& label = at(node, kind);
  return label.isUsed && label.tile >= 0 ? &table_.tiles()[label.tile] : nullptr;
}

std::vector<Leaf> Tiling::leavesOf(int tile, NodeId node) const {
  std::vector<Leaf> leaves;
  leaves.reserve(3);
  listLeaves(forest_, table_.tiles()[tile].pattern, node, leaves);
  return leaves;
}

bool Tiling::isChosen(NodeId node, int tile) const {
  const auto chosen = strategy_.chosen.find(forest_[node].number);
  return chosen != strategy_.chosen.end() && chosen->second == tile + 1;
}

int Tiling::priceOf(int tile) const {
  const int listed = table_.tiles()[tile].cost;
  return strategy_.hasUnitCosts ? std::min(listed, 1) : listed;
}

}  // namespace spillway::select
