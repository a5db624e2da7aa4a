#include "core/opt/reshape/callees.h"

#include <ranges>

#include "core/flow/order.h"
#include "core/opt/reshape/passes.h"
#include "core/opt/ssa/into_ssa.h"

namespace spillway::opt {
namespace {

using namespace ir;

Function reshaped(Function function, void (*pass)(Reshaper&), const Settings& settings) {
  lowerPhis(function);
  Ssa ssa = prepareForSsa(std::move(function), {});
  Reshaper reshaper(ssa, settings, nullptr);
  pass(reshaper);
  reshaper.finish();
  return std::move(ssa.function);
}

bool isFit(const Function& function) {
  const auto lacksResult = [](const Block& block) {
    return block.code.back().op == Op::Return && block.code.back().args.empty();
  };
  return !(function.signature && function.signature->named) &&
         !(function.result && std::ranges::any_of(function.blocks, lacksResult));
}

/// By Kosaraju's two walks: in reverse postorder, each takes what leads to it and is not yet taken.
IdVector<BlockId, bool> onCycles(const flow::Graph& graph, const flow::Blocks& postorder) {
  IdVector<BlockId, BlockId> component(graph.size());
  IdVector<BlockId, bool> isOnCycle(graph.size());
  for (const BlockId root : std::views::reverse(postorder)) {
    if (component[root].valid()) continue;
    component[root] = root;
    for (flow::Blocks work = {root}; !work.empty();) {
      const BlockId callee = work.back();
      work.pop_back();
      for (const BlockId caller : graph.predecessors[callee]) {
        if (!component[caller].valid()) component[caller] = root, work.push_back(caller);
        if (component[caller] == root) isOnCycle[caller] = isOnCycle[callee] = true;
      }
    }
  }
  return isOnCycle;
}

}  // namespace

Callees::Callees(const Program& program, InlineLimits chosen, const std::stop_token& stop)
    : limits(chosen) {
  const Settings settings{.stop = stop, .callees = [this]() -> const Callees& { return *this; }};
  std::map<std::string, int> calls;
  for (const Function& function : program.functions)
    for (const Block& block : function.blocks)
      for (const Instruction& in : block.code)
        if (in.op == Op::Call) ++calls[in.callee];
  std::map<std::string, BlockId> ids;
  IdVector<BlockId, Callee*> all;
  for (const Function& function : program.functions) {
    if (function.isLibrary || function.helper || !calls.contains(function.name)) continue;
    Callee& callee = callees_[function.name] = {reshaped(
        function, limits.seeksSpeed ? removeTailCallsWithSums : removeTailCalls, settings)};
    callee.size = sizeOf(callee.function);
    callee.calls = calls[function.name];
    callee.isFit = isFit(callee.function);
    ids[function.name] = all.add(&callee);
  }
  if (all.empty()) return;

  IdVector<BlockId, flow::Blocks> edges(all.size());
  for (const BlockId id : all.ids())
    for (const Block& block : all[id]->function.blocks)
      for (const Instruction& in : block.code)
        if (in.op == Op::Call && ids.contains(in.callee)) edges[id].push_back(ids[in.callee]);
  const flow::Graph graph(std::move(edges));
  const flow::Blocks postorder = flow::DepthFirstWalk(graph).postorder();
  const IdVector<BlockId, bool> isOnCycle = onCycles(graph, postorder);
  for (const BlockId id : all.ids()) all[id]->isRecursive = isOnCycle[id];
  for (const BlockId id : postorder)
    if (Callee& callee = *all[id]; !callee.isRecursive && !graph.successors[id].empty()) {
      callee.function = reshaped(std::move(callee.function), inlineCalls, settings);
      callee.size = sizeOf(callee.function);
    }
}

const Callees::Callee* Callees::find(const std::string& name) const {
  const auto found = callees_.find(name);
  return found != callees_.end() ? &found->second : nullptr;
}

int Callees::sizeOf(const Function& function) const {
  int size = 0;
  for (const Block& block : function.blocks)
    size += limits.seeksSpeed
                ? weightOf(block.code)
                : static_cast<int>(std::ranges::count(block.code, false, &Instruction::implicit));
  return size;
}

}  // namespace spillway::opt
