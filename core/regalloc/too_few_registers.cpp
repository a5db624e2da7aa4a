#include "core/regalloc/too_few_registers.h"

#include <fmt/ranges.h>

#include "core/base/text.h"
#include "core/machine/spelling.h"

namespace spillway::regalloc {

InputError tooFewRegisters(const State& state, NodeId node, const machine::Function& function,
                           const machine::Function& original) {
  const Problem& problem = state.problem;
  const Operand temp = Operand::of(problem.nodes[node].reg);
  machine::InstrId served;
  for (const machine::Block& block : function.blocks)
    for (const Instruction& instruction : block.code)
      if (std::ranges::count(instruction.defs, temp) > 0) served = instruction.id;
  std::string text;
  for (const machine::Block& block : original.blocks)
    for (const Instruction& instruction : block.code)
      if (instruction.id == served) text = machine::spell(original, instruction);

  std::vector<std::string> fixed;
  std::array<std::int64_t, 3> byWidth{};
  ++byWidth[problem.nodes[node].width()];
  for (const NodeId other : state.graph.adjacentAsBuilt(node)) {
    if (problem.isPrecoloured(other))
      fixed.push_back(problem.nodes[other].name);
    else if (problem.nodes[other].noSpill)
      ++byWidth[problem.nodes[other].width()];
  }
  std::ranges::stable_sort(fixed, naturalLess);
  const std::string beside =
      fixed.empty() ? "" : fmt::format(" beside {}, in use there", fmt::join(fixed, ", "));
  std::vector<std::string> needed;
  if (byWidth[2] > 0) needed.push_back(counted(byWidth[2], "even/odd pair"));
  if (byWidth[1] > 0) needed.push_back(counted(byWidth[1], "register"));
  return {function.regs[temp.reg()].span,
          fmt::format("K = {} is too small: `{}` needs {}{}, even with every value spilled",
                      problem.k, text, fmt::join(needed, " and "), beside)};
}

}  // namespace spillway::regalloc
