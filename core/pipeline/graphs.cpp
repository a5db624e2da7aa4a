#include "core/pipeline/graphs.h"

#include <fmt/ranges.h>

#include <numeric>
#include <set>

#include "core/regalloc/interference.h"
#include "core/target/textbook/textbook.h"

namespace spillway::pipeline {
namespace {

using front::GraphFile;
using regalloc::Half;
using regalloc::NodeId;
using regalloc::Problem;

/// The registers that the file lists, and then any others that it fixes nodes to.
std::vector<std::string> declaredRegisters(const GraphFile& graph) {
  std::set<std::string, decltype(&naturalLess)> others(naturalLess);
  for (const GraphFile::Node& node : graph.nodes)
    others.insert({node.precolour, node.oddPrecolour});
  others.erase("");
  for (const std::string& name : graph.registers) others.erase(name);
  std::vector<std::string> names = graph.registers;
  names.insert(names.end(), others.begin(), others.end());
  return names;
}

std::vector<int> inNaturalOrder(const GraphFile& graph) {
  std::vector<int> order(graph.nodes.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, naturalLess, [&](int i) -> auto& { return graph.nodes[i].name; });
  return order;
}

/// A node's registers: two for a pair, and none if it is in memory.
using Registers = std::vector<std::string>;

Registers fixedTo(const GraphFile::Node& node) {
  if (node.precolour.empty()) return {};
  return node.pair ? Registers{node.precolour, node.oddPrecolour} : Registers{node.precolour};
}

/// The first register that both have, or else nothing.
std::string sharedBy(const Registers& a, const Registers& b) {
  const auto shared = std::ranges::find_first_of(a, b);
  return shared == a.end() ? "" : *shared;
}

class Converter {
 public:
  Converter(const GraphFile& graph, std::optional<int> k)
      : graph_(graph), nodeOf_(graph.nodes.size()) {
    const int listed = static_cast<int>(graph.registers.size());
    problem_.k = k.value_or(graph.k.value_or(listed > 0 ? listed : target::kTextbookRegisters));
    registers_ = target::textbookRegisters(declaredRegisters(graph), problem_.k);
  }

  GraphProblem run() && {
    addNodes();
    addPairs();
    addEdges();
    std::ranges::for_each(graph_.moves, [&](const GraphFile::Move& move) { addMove(move); });
    return {std::move(problem_), std::move(nodeOf_)};
  }

 private:
  void addNodes() {
    for (const std::string& name : registers_) problem_.nodes.add({.name = name});
    int slotCount = 0;
    for (const int i : inNaturalOrder(graph_)) {
      const GraphFile::Node& node = graph_.nodes[i];
      const bool inMemory = node.memory != GraphFile::Node::Memory::None;
      nodeOf_[i] = !node.precolour.empty()
                       ? registerNamed(node.precolour)
                       : problem_.nodes.add(
                             {.name = node.name,
                              .pri = node.cost,
                              .unused = node.unused,
                              .brief = node.brief,
                              .noSpill = node.noSpill,
                              .copyTemp = node.copyTemp,
                              .pair = node.pair,
                              .dead = node.dead && !inMemory,
                              .span = node.length,
                              .recompute = node.recompute,
                              .slot = inMemory ? machine::Slot(slotCount++) : machine::Slot(),
                              .memoryRegister = node.memory == GraphFile::Node::Memory::Register});
    }
    for (const NodeId node : problem_.nodes.ids())
      problem_.nodes[node].reg = machine::Reg(node.index);
  }

  void addPairs() {
    if (!graph_.pairs && std::ranges::none_of(graph_.nodes, &GraphFile::Node::pair)) return;
    Registers all = registers_;
    for (const std::string& name : declaredRegisters(graph_))
      if (!registerNamed(name).valid()) all.push_back(name);
    const std::vector<NamedPair> pairs = graph_.pairs.value_or(pairsAmong(all));
    for (const GraphFile::Node& node : graph_.nodes)
      if (node.pair && !node.precolour.empty())
        requirePair({node.precolour, node.oddPrecolour}, pairs, node.span);
    for (const auto& [even, odd] : pairs)
      if (registerNamed(even).valid() && registerNamed(odd).valid())
        problem_.pairs.push_back({registerNamed(even), registerNamed(odd)});
  }

  void addEdges() {
    regalloc::InterferenceGraph edges(problem_.nodes.size(), problem_.k);
    const auto add = [&](NodeId u, NodeId v) {
      if (u.valid() && v.valid() && edges.addEdge(u, v)) problem_.edges.push_back({u, v});
    };
    for (const auto [a, b] : graph_.edges) {
      const GraphFile::Node& first = graph_.nodes[a];
      const GraphFile::Node& second = graph_.nodes[b];
      if (const std::string shared = sharedBy(fixedTo(first), fixedTo(second)); !shared.empty())
        throw InputError(second.span, fmt::format("{} and {} interfere, but both are fixed to {}",
                                                  first.name, second.name, shared));
      add(nodeOf_[a], nodeOf_[b]);
      if (isFixedPair(a)) add(registerNamed(first.oddPrecolour), nodeOf_[b]);
      if (isFixedPair(b)) add(nodeOf_[a], registerNamed(second.oddPrecolour));
    }
  }

  /// A pair that is fixed is two singles, so a move of all of it is two moves.
  void addMove(const GraphFile::Move& move) {
    const bool whole = graph_.nodes[move.dst].pair && move.dstHalf == GraphFile::Half::None;
    if (whole && (isFixedPair(move.dst) || isFixedPair(move.src))) {
      for (const GraphFile::Half half : {GraphFile::Half::Even, GraphFile::Half::Odd})
        addMove({move.dst, move.src, move.cost, half, half});
      return;
    }
    if (graph_.nodes[move.src].dead)
      throw InputError(
          graph_.nodes[move.src].span,
          fmt::format("{} is marked dead, but a move reads it", graph_.nodes[move.src].name));
    const auto [dst, dstHalf] = endOf(move.dst, move.dstHalf);
    const auto [src, srcHalf] = endOf(move.src, move.srcHalf);
    if (dst.valid() && src.valid()) problem_.moves.add({dst, src, move.cost, {}, dstHalf, srcHalf});
  }

  std::pair<NodeId, Half> endOf(int node, GraphFile::Half half) const {
    if (!isFixedPair(node)) return {nodeOf_[node], static_cast<Half>(half)};
    return {registerNamed(fixedTo(graph_.nodes[node])[half == GraphFile::Half::Odd ? 1 : 0]),
            Half::None};
  }

  bool isFixedPair(int node) const { return !graph_.nodes[node].oddPrecolour.empty(); }

  /// None if it is not one of the K.
  NodeId registerNamed(const std::string& name) const {
    const auto found = std::ranges::find(registers_, name);
    return found == registers_.end() ? NodeId()
                                     : NodeId(static_cast<int>(found - registers_.begin()));
  }

  const GraphFile& graph_;
  Registers registers_;
  Problem problem_;
  std::vector<NodeId> nodeOf_;
};

Registers halfOf(const Registers& registers, GraphFile::Half half) {
  if (half == GraphFile::Half::None || registers.empty()) return registers;
  return {registers[half == GraphFile::Half::Odd ? 1 : 0]};
}

}  // namespace

GraphProblem problemOf(const GraphFile& graph, std::optional<int> k) {
  return Converter(graph, k).run();
}

Unit colourGraph(const GraphFile& graph, const Options& options, const Controls& controls,
                 const regalloc::Settings& settings) {
  GraphProblem given = problemOf(graph, options.k);
  if (settings.spillCost == regalloc::Settings::SpillCost::Uniform)
    for (Problem::Node& node : given.problem.nodes) node.pri = 1;
  const Problem& problem = given.problem;
  Unit unit{.name = graph.name, .k = problem.k};
  if (controls.chooser != nullptr) controls.chooser->enter(graph.name, 1);
  const IdVector<NodeId, NodeId> colours =
      regalloc::colourGraph(problem, controls, options.record ? &unit.history : nullptr, settings);
  for (const NodeId node : problem.nodes.ids()) {
    using machine::Operand;
    const bool isDeleted = problem.nodes[node].dead && settings.deadCopies;
    unit.homes.add(colours[node].valid() ? Operand::of(problem.nodes[colours[node]].reg)
                   : isDeleted           ? Operand()
                                         : Operand::of(machine::Slot(node.index)));
  }

  std::vector<Registers> registers(graph.nodes.size());
  for (const int i : inNaturalOrder(graph)) {
    const GraphFile::Node& node = graph.nodes[i];
    registers[i] = fixedTo(node);
    if (const NodeId colour = node.precolour.empty() ? colours[given.nodeOf[i]] : NodeId();
        colour.valid()) {
      registers[i].push_back(problem.nodes[colour].name);
      if (node.pair)
        registers[i].push_back(problem.nodes[problem.pairWith(colour, Half::Even)->odd].name);
    }
    if (registers[i].empty() && node.dead && settings.deadCopies)
      unit.optimisedAway.push_back(node.name);
    else if (registers[i].empty())
      unit.spilled.push_back(node.name);
    else if (node.name != node.precolour)
      unit.assignment.emplace_back(node.name, fmt::to_string(fmt::join(registers[i], ":")));
  }
  unit.spills = static_cast<int>(unit.spilled.size());
  unit.moves = static_cast<int>(graph.moves.size());
  for (const GraphFile::Move& move : graph.moves) {
    const Registers to = halfOf(registers[move.dst], move.dstHalf);
    const Registers from = halfOf(registers[move.src], move.srcHalf);
    if (!to.empty() && !from.empty() && to != from) ++unit.movesRemaining;
  }
  if (options.check)
    for (const auto [a, b] : graph.edges)
      if (const std::string shared = sharedBy(registers[a], registers[b]); !shared.empty())
        throw InternalError(fmt::format("allocate: {} and {} interfere, but share {}",
                                        graph.nodes[a].name, graph.nodes[b].name, shared));
  return unit;
}

}  // namespace spillway::pipeline
