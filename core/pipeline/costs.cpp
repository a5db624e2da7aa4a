#include "core/pipeline/costs.h"

#include <tuple>

#include "core/target/riscv/opcodes.h"

namespace spillway::pipeline {
namespace {

/// A function of nothing but this instruction.
ir::Function probeFor(ir::Instruction instruction) {
  ir::Function probe{.name = "probe"};
  const ir::VarId var = probe.variables.add({.name = "x"});
  std::ranges::fill(instruction.dests, var);
  for (ir::Operand& arg : instruction.args)
    arg = arg.isVar() ? ir::Operand::of(var) : ir::Operand::literal(arg.value);

  const ir::Instruction leave{.op = ir::Op::Return};
  if (instruction.op == ir::Op::Branch) {
    instruction.blocks = {BlockId(2), BlockId(1)};
    probe.blocks.add({.code = {instruction}});
    probe.blocks.add({.code = {leave}});
    probe.blocks.add({.code = {leave}});
  } else {
    probe.blocks.add({.code = {instruction, leave}});
  }
  return probe;
}

/// Copies are expected to coalesce. RISC-V's assembler makes at least two of a large `li`.
int linesOf(const machine::Instruction& instruction) {
  namespace riscv = target::riscv;
  if (instruction.isCopy()) return 0;
  if (instruction.opcode == &riscv::kLi && !riscv::fitsImmediate(instruction.uses[0].value))
    return 2;
  return 1 + static_cast<int>(std::ranges::count(instruction.opcode->pattern, '\n'));
}

}  // namespace

opt::CostOf costsOn(const machine::Target& target) {
  using Key = std::tuple<ir::Op, ir::Op, ir::Size, std::vector<std::optional<Word>>>;
  const auto known = std::make_shared<std::map<Key, int>>();
  return [&target, known](const ir::Instruction& instruction) {
    std::vector<std::optional<Word>> literals;
    literals.reserve(instruction.args.size());
    for (const ir::Operand& arg : instruction.args)
      literals.push_back(arg.isVar() ? std::nullopt : std::optional(arg.value));
    const auto [entry, isNew] =
        known->try_emplace({instruction.op, instruction.test, instruction.size, literals}, 0);
    if (isNew)
      for (const machine::Block& block :
           target.select({}, probeFor(instruction), {}, nullptr).blocks)
        for (const machine::Instruction& each : block.code) entry->second += linesOf(each);
    return entry->second;
  };
}

}  // namespace spillway::pipeline
