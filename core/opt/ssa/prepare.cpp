#include <fmt/format.h>

#include <algorithm>

#include "core/ir/cfg.h"
#include "core/opt/ssa/into_ssa.h"
#include "core/opt/tidy.h"

namespace spillway::opt {
namespace {

using namespace ir;

void labelBlocks(Function& function) {
  NamePool labels;
  for (const Block& block : function.blocks) labels.reserve(block.label);
  for (const BlockId block : function.blocks.ids())
    if (std::string& label = function.blocks[block].label; label.empty())
      label = labels.fresh(fmt::format("B{}", block.index));
}

/// `a, b := a, b`. Renaming will put versions on one side of it.
void insertOwnCopy(const std::vector<VarId>& vars, std::vector<Instruction>& code, int index) {
  if (vars.empty()) return;
  Instruction copy{.op = Op::Copy, .dests = vars, .span = code[index].span};
  std::ranges::transform(vars, std::back_inserter(copy.args), Operand::of);
  code.insert(code.begin() + index, std::move(copy));
}

}  // namespace

void shapeBlocks(Function& function) {
  removeUnreachableBlocks(function);
  // Parameters are defined in the entry, so no jump may come back to it.
  if (!predecessorsOf(function)[BlockId(0)].empty()) addEntryBlock(function);
  labelBlocks(function);
  for (Block& block : function.blocks)
    std::erase_if(block.code, [](const Instruction& each) { return each.op == Op::Nop; });
}

Ssa prepareForSsa(Function function, std::span<const std::string> machineRegisters) {
  shapeBlocks(function);
  Ssa ssa{.inputVariables = function.variables.size()};
  for (const std::string& name : machineRegisters) ssa.names.reserve(name);
  for (const VarId var : function.variables.ids()) {
    const std::string& name = function.variables[var].name;
    ssa.names.reserve(name);
    ssa.lineage.add({.original = var, .fixed = std::ranges::count(machineRegisters, name) > 0});
  }
  for (const VarId var : function.liveOut) ssa.lineage[var].fixed = true;

  std::vector<VarId> inputs = function.parameters;
  std::erase_if(inputs, [&](VarId var) { return !ssa.lineage[var].fixed; });
  insertOwnCopy(inputs, function.blocks[BlockId(0)].code, 0);
  for (Block& block : function.blocks)
    if (block.code.back().op == Op::Return)
      insertOwnCopy(function.liveOut, block.code, static_cast<int>(block.code.size()) - 1);
  ssa.function = std::move(function);
  return ssa;
}

}  // namespace spillway::opt
