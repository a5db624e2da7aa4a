#include "core/opt/tidy.h"

#include "core/base/partition.h"
#include "core/ir/cfg.h"

namespace spillway::opt {
namespace {

using namespace ir;

/// Calls `visit` with each place where the function names a variable.
template <class AnyFunction, class Visitor>
void forEachMention(AnyFunction& function, Visitor visit) {
  for (auto& var : function.parameters) visit(var);
  for (auto& var : function.liveOut) visit(var);
  for (auto& block : function.blocks) {
    for (auto& instruction : block.code) {
      for (auto& dest : instruction.dests) visit(dest);
      for (auto& arg : instruction.args)
        if (arg.isVar()) visit(arg.var);
    }
  }
}

IdVector<VarId, bool> mentionedIn(const Function& function) {
  IdVector<VarId, bool> mentioned(function.variables.size());
  forEachMention(function, [&](VarId var) { mentioned[var] = true; });
  return mentioned;
}

}  // namespace

// Of a cycle of empty blocks one stays, as the endless loop that it is.
void removeUnreachableBlocks(Function& function) {
  std::vector<BlockId> reached = flow::reversePostorder(function);
  std::ranges::sort(reached);
  IdVector<BlockId, bool> isReached(function.blocks.size());
  for (const BlockId block : reached) isReached[block] = true;
  const auto hasEdge = [&](BlockId from, BlockId to) {
    return isReached[from] && std::ranges::count(successorsOf(function.blocks[from]), to) > 0;
  };
  for (const BlockId block : reached) {
    for (Instruction& phi : function.blocks[block].code) {
      if (phi.op != Op::Phi) break;
      if (std::ranges::all_of(phi.blocks, [&](BlockId from) { return hasEdge(from, block); }))
        continue;
      const std::vector<Operand> args = std::exchange(phi.args, {});
      const std::vector<BlockId> sources = std::exchange(phi.blocks, {});
      for (std::size_t i = 0; i < args.size(); ++i) {
        if (!hasEdge(sources[i], block)) continue;
        phi.args.push_back(args[i]);
        phi.blocks.push_back(sources[i]);
      }
    }
  }
  if (std::ssize(reached) < function.blocks.size()) reorderBlocks(function, reached);
}

void removeEmptyBlocks(Function& function) {
  Partition<BlockId> sameAs(function.blocks.size());
  for (const BlockId block : function.blocks.ids())
    if (const Instruction& first = function.blocks[block].code[0]; first.op == Op::Jump)
      sameAs.join(block, first.blocks[0]);
  for (Block& block : function.blocks)
    for (BlockId& target : block.code.back().blocks) target = sameAs.leaderOf(target);
  removeUnreachableBlocks(function);

  for (const BlockId block : function.blocks.ids())
    if (Instruction& last = function.blocks[block].code.back(); last.op == Op::Jump)
      last.implicit = last.blocks[0].index == block.index + 1;
}

void removeIdleLabels(Function& function, const std::set<std::string>& kept) {
  const auto predecessors = predecessorsOf(function);
  for (const BlockId block : function.blocks.ids()) {
    const auto isJustAbove = [&](BlockId from) { return from.index + 1 == block.index; };
    std::string& label = function.blocks[block].label;
    if (!kept.contains(label) && std::ranges::all_of(predecessors[block], isJustAbove))
      label.clear();
  }
}

void removeUnusedVariables(Function& function, int kept) {
  const IdVector<VarId, bool> mentioned = mentionedIn(function);
  IdVector<VarId, Variable> variables;
  IdVector<VarId, VarId> renumbered(mentioned.size());
  for (const VarId var : mentioned.ids())
    if (var.index < kept || mentioned[var])
      renumbered[var] = variables.add(std::move(function.variables[var]));
  forEachMention(function, [&](VarId& var) { var = renumbered[var]; });
  function.variables = std::move(variables);
}

std::map<std::string, std::string> heirsOf(const Ssa& ssa) {
  const IdVector<VarId, bool> mentioned = mentionedIn(ssa.function);
  Partition<VarId> holders(mentioned.size());
  for (const VarId var : mentioned.ids())
    if (!mentioned[var] && ssa.lineage[var].heir.valid()) holders.join(var, ssa.lineage[var].heir);

  // A variable with versions follows the first of them whose value is still held somewhere.
  IdVector<VarId, VarId> heirs(mentioned.size());
  for (const VarId var : mentioned.ids()) {
    VarId& heir = heirs[ssa.lineage[var].original];
    if (!heir.valid() && mentioned[holders.leaderOf(var)]) heir = holders.leaderOf(var);
  }
  std::map<std::string, std::string> named;
  const IdVector<VarId, Variable>& variables = ssa.function.variables;
  for (const VarId var : variables.ids())
    if (!mentioned[var] && ssa.lineage[var].original == var)
      named[variables[var].name] = heirs[var].valid() ? variables[heirs[var]].name : "";
  return named;
}

}  // namespace spillway::opt
