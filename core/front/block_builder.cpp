// A jump may come before its label, so targets are looked up only at the end.
#include "core/front/block_builder.h"

#include <set>

#include "core/front/cursor.h"
#include "core/front/refusals.h"
#include "core/ir/cfg.h"

namespace spillway::front {

using ir::Instruction;
using ir::Op;

void BlockBuilder::place(const Name& name, const std::string& label) {
  const bool isUntouched = atTopOfBlock() && function_.blocks[current()].label.empty();
  if (!isUntouched) fallIntoNewBlock(name.span);
  function_.blocks[current()].label = label;
  if (!blocks_.try_emplace(name.text, current()).second)
    throw InputError(name.span, fmt::format("the label {} is defined twice", quote(name.text)));
}

void BlockBuilder::add(Instruction instruction, std::vector<Name> targets) {
  checkInstructionCount(++size_, instruction.span);
  checkOperandCount(std::ssize(instruction.args), instruction.span);
  if (isEnded()) function_.blocks.add({});
  if (instruction.op == Op::Phi && !atTopOfBlock() && latest()->op != Op::Phi)
    throw InputError(instruction.span,
                     "a phi must come before the other instructions of its block");
  std::vector<Instruction>& code = function_.blocks[current()].code;
  if (!targets.empty()) references_.push_back({current(), code.size(), std::move(targets)});
  code.push_back(std::move(instruction));
}

Instruction* BlockBuilder::latest() {
  return atTopOfBlock() ? nullptr : &function_.blocks[current()].code.back();
}

void BlockBuilder::finish(SourceSpan end) {
  const bool branchesOffTheEnd = !references_.empty() && references_.back().block == current() &&
                                 references_.back().targets.back().text.empty();
  if (branchesOffTheEnd) function_.blocks.add({});
  if (!isEnded())
    function_.blocks[current()].code.push_back({.op = Op::Return, .span = end, .implicit = true});

  for (const Reference& reference : references_) {
    Instruction& instruction = function_.blocks[reference.block].code[reference.instruction];
    for (const Name& target : reference.targets)
      instruction.blocks.push_back(resolve(target, reference.block));
  }
  for (const ir::Block& block : function_.blocks) {
    std::set<ir::VarId> written;
    for (const Instruction& phi : ir::phisOf(block))
      if (!written.insert(phi.dests[0]).second)
        throw InputError(phi.span, fmt::format("two phis of one block assign {}",
                                               function_.variables[phi.dests[0]].name));
  }
}

bool BlockBuilder::isEnded() const {
  return !atTopOfBlock() && ir::isTerminator(function_.blocks[current()].code.back().op);
}

void BlockBuilder::fallIntoNewBlock(SourceSpan span) {
  const BlockId next(function_.blocks.size());
  if (!isEnded()) add({.op = Op::Jump, .blocks = {next}, .span = span, .implicit = true});
  function_.blocks.add({});
}

BlockId BlockBuilder::resolve(const Name& target, BlockId from) const {
  if (target.text.empty()) return BlockId(from.index + 1);
  const auto found = blocks_.find(target.text);
  if (found == blocks_.end())
    throw InputError(target.span, fmt::format("there is no label {}", quote(target.text)));
  return found->second;
}

}  // namespace spillway::front
