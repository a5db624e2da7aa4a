#include "core/pipeline/graphs.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "core/base/text.h"
#include "core/regalloc/interference.h"
#include "core/target/textbook/textbook.h"

namespace spillway::pipeline {
namespace {

using front::GraphFile;
using regalloc::NodeId;

/// The registers that the file lists, and then any others that it fixes nodes to.
std::vector<std::string> declaredRegisters(const GraphFile& graph) {
  std::set<std::string, decltype(&naturalLess)> others(naturalLess);
  for (const GraphFile::Node& node : graph.nodes)
    if (!node.precolour.empty()) others.insert(node.precolour);
  for (const std::string& name : graph.registers) others.erase(name);
  std::vector<std::string> names = graph.registers;
  names.insert(names.end(), others.begin(), others.end());
  return names;
}

std::vector<int> inNaturalOrder(const GraphFile& graph) {
  std::vector<int> order(graph.nodes.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, naturalLess, [&](int i) -> auto& { return graph.nodes[i].name; });
  return order;
}

}  // namespace

GraphProblem problemOf(const GraphFile& graph, std::optional<int> k) {
  GraphProblem result{.nodeOf = std::vector<NodeId>(graph.nodes.size())};
  regalloc::Problem& problem = result.problem;
  const int listed = static_cast<int>(graph.registers.size());
  problem.k = k.value_or(graph.k.value_or(listed > 0 ? listed : target::kTextbookRegisters));
  const std::vector<std::string> registers =
      target::textbookRegisters(declaredRegisters(graph), problem.k);
  for (const std::string& name : registers) problem.nodes.add({.name = name});

  for (const int i : inNaturalOrder(graph)) {
    const GraphFile::Node& node = graph.nodes[i];
    const auto fixed = std::ranges::find(registers, node.precolour);
    if (node.precolour.empty())
      result.nodeOf[i] =
          problem.nodes.add({node.name, {}, {}, node.cost, node.unused, node.brief, node.noSpill});
    else if (fixed != registers.end())
      result.nodeOf[i] = NodeId(static_cast<int>(fixed - registers.begin()));
  }
  for (const NodeId node : problem.nodes.ids()) problem.nodes[node].reg = machine::Reg(node.index);

  regalloc::InterferenceGraph edges(problem.nodes.size(), problem.k);
  for (const auto [a, b] : graph.edges) {
    const GraphFile::Node& first = graph.nodes[a];
    const GraphFile::Node& second = graph.nodes[b];
    if (!first.precolour.empty() && first.precolour == second.precolour)
      throw InputError(second.span, fmt::format("{} and {} interfere, but both are fixed to {}",
                                                first.name, second.name, first.precolour));
    const NodeId u = result.nodeOf[a];
    const NodeId v = result.nodeOf[b];
    if (u.valid() && v.valid() && edges.add(u, v)) problem.edges.push_back({u, v});
  }
  for (const GraphFile::Move& move : graph.moves)
    if (result.nodeOf[move.dst].valid() && result.nodeOf[move.src].valid())
      problem.moves.add({result.nodeOf[move.dst], result.nodeOf[move.src], move.cost});
  return result;
}

Unit colourGraph(const GraphFile& graph, const Options& options, const Controls& controls) {
  const GraphProblem given = problemOf(graph, options.k);
  Unit unit{.name = graph.name, .k = given.problem.k};
  if (controls.chooser != nullptr) controls.chooser->enter(graph.name, 1);
  const IdVector<NodeId, NodeId> colours =
      regalloc::colourGraph(given.problem, controls, options.record ? &unit.history : nullptr,
                            regalloc::resolve(options.allocation, true));

  const auto registerOf = [&](int i) -> std::string {
    if (!graph.nodes[i].precolour.empty()) return graph.nodes[i].precolour;
    const NodeId colour = colours[given.nodeOf[i]];
    return colour.valid() ? given.problem.nodes[colour].name : "";
  };
  for (const int i : inNaturalOrder(graph)) {
    const GraphFile::Node& node = graph.nodes[i];
    if (registerOf(i).empty())
      unit.spilled.push_back(node.name);
    else if (node.name != node.precolour)
      unit.assignment.emplace_back(node.name, registerOf(i));
  }
  unit.moves = static_cast<int>(graph.moves.size());
  for (const GraphFile::Move& move : graph.moves) {
    const std::string to = registerOf(move.dst);
    const std::string from = registerOf(move.src);
    if (!to.empty() && !from.empty() && to != from) ++unit.movesRemaining;
  }
  if (options.check)
    for (const auto [a, b] : graph.edges)
      if (!registerOf(a).empty() && registerOf(a) == registerOf(b))
        throw InternalError(fmt::format("allocate: {} and {} interfere, but share {}",
                                        graph.nodes[a].name, graph.nodes[b].name, registerOf(a)));
  return unit;
}

}  // namespace spillway::pipeline
