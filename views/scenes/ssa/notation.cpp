#include "views/scenes/ssa/notation.h"

#include <fmt/ranges.h>

#include "core/ir/printer.h"

namespace spillway::scenes::ssa {

using ir::Op;

std::string Notation::operator()(const ir::Operand& operand) const {
  if (operand.isVar()) return (*this)(operand.var);
  return operand.symbol.empty() ? std::to_string(operand.value) : operand.symbol;
}

std::string Notation::spell(const ir::Instruction& instruction, BlockId next) const {
  std::string text = operation(instruction);
  if (instruction.op == Op::Branch)
    return text + " goto " + (*this)(instruction.blocks[0]) +
           (instruction.blocks[1] == next ? "" : " else " + (*this)(instruction.blocks[1]));
  if (instruction.dests.empty()) return text;
  return fmt::format("{} := {}", fmt::join((*this)(instruction.dests), ", "), text);
}

std::string Notation::operation(const ir::Instruction& instruction) const {
  if (instruction.op == Op::Phi) {
    std::map<BlockId, std::string> byBlock;
    for (std::size_t i = 0; i < instruction.args.size(); ++i)
      byBlock[instruction.blocks[i]] = (*this)(instruction.args[i]);
    std::string list;
    for (const auto& [block, name] : byBlock) list += (list.empty() ? "" : ", ") + name;
    return fmt::format("φ({})", list);
  }
  if (instruction.op == Op::Branch) {
    const std::vector<std::string> args = (*this)(instruction.args);
    return fmt::format("if {}", args.size() == 1 ? args[0] : ir::spell(instruction.test, args));
  }
  return ir::printOperation(function(), instruction);
}

std::string Notation::quote(const ir::Instruction& instruction) const {
  const bool branches = instruction.op == Op::Branch;
  return fmt::format("“{}”",
                     figure::shortened(branches ? operation(instruction) : spell(instruction), 48));
}

bool Notation::isPicked(VarId var, const Selection& selection) const {
  return var.valid() && !selection.name.empty() &&
         (selection.name == (*this)(var) || selection.name == (*this)(ssa_->lineage[var].original));
}

std::string withCommas(std::int64_t number) {
  std::string text = std::to_string(number);
  for (auto at = std::ssize(text) - 3; at > (number < 0 ? 1 : 0); at -= 3) text.insert(at, 1, ',');
  return text;
}

Subject subjectOf(VarId value) { return {Subject::Kind::Value, value.index}; }
Subject subjectOf(BlockId block) { return {Subject::Kind::Edge, block.index, block.index}; }
Subject subjectOfLine(int sourceLine) { return {Subject::Kind::Instruction, sourceLine}; }

VarId valueIn(Subject subject) {
  return VarId(subject.kind == Subject::Kind::Value ? subject.a : -1);
}
BlockId blockIn(Subject subject) {
  return BlockId(subject.kind == Subject::Kind::Edge ? subject.a : -1);
}

Explanation explainPlainly(const opt::Ssa& ssa, Subject subject, const std::string& remark) {
  if (subject.kind == Subject::Kind::Instruction && subject.a > 0)
    return {fmt::format("From line {} of the source.", subject.a), {.line = subject.a}};
  const VarId value = valueIn(subject);
  if (!value.valid() || value.index >= ssa.function.variables.size()) return {};

  const Notation names(ssa);
  const VarId original = ssa.lineage[value].original;
  int line = ssa.function.variables[value].span.line;
  for (const ir::Block& block : ssa.function.blocks)
    for (const ir::Instruction& instruction : block.code)
      if (std::ranges::count(instruction.dests, value) > 0) line = instruction.span.line;
  std::string text = names(value);
  if (original != value)
    text += " is a version of " + names(original);
  else
    text += ssa.function.variables[value].temporary ? " is a temporary" : " is a variable";
  text += line > 0 ? fmt::format(", from line {}.", line) : ".";
  return {remark.empty() ? text : text + " " + remark, {.line = line, .name = names(value)}};
}

}  // namespace spillway::scenes::ssa
