#include "core/opt/passes/editor.h"

#include "core/ir/cfg.h"
#include "core/opt/tidy.h"

namespace spillway::opt {

using namespace ir;

Editor::Editor(Ssa& ssa, Trace<Change> trace, CostOf costOf)
    : ssa_(ssa),
      trace_(std::move(trace)),
      costOf_(std::move(costOf)),
      definitions_(ssa.function.variables.size()) {
  for (const BlockId block : function().blocks.ids()) {
    terminators_.add(static_cast<int>(function().blocks[block].code.size()) - 1);
    for (int i = 0; i <= terminators_[block]; ++i)
      if (ssa.definesValue(edit({block, i}))) definitions_[edit({block, i}).dests[0]] = {block, i};
  }
}

void Editor::listUses() const {
  if (!uses_.empty()) return;
  uses_ = IdVector<VarId, std::vector<Use>>(function().variables.size());
  for (const BlockId block : function().blocks.ids())
    for (int i = 0; i <= terminators_[block]; ++i) noteUses({block, i});
}

void Editor::make(const Change& change) {
  trace_.pollStop();
  listUses();
  std::visit([this](const auto& each) { apply(each); }, change);
  if (trace_.recording()) trace_.record(change);
}

void Editor::finish() {
  for (const BlockId block : function().blocks.ids()) {
    std::vector<Instruction>& code = ssa_.function.blocks[block].code;
    const auto terminator = code.begin() + terminators_[block];
    std::rotate(terminator, terminator + 1, code.end());
    std::erase_if(code, [](const Instruction& each) { return each.op == Op::Nop; });
    // A phi may have turned into a constant, with phis after it.
    const auto isPhi = [](const Instruction& each) { return each.op == Op::Phi; };
    if (!std::ranges::is_partitioned(code, isPhi)) std::ranges::stable_partition(code, isPhi);
  }
  removeUnreachableBlocks(ssa_.function);
}

std::vector<Place> Editor::placesIn(BlockId block) const {
  std::vector<Place> places;
  places.reserve(function().blocks[block].code.size());
  for (int i = 0; i < std::ssize(function().blocks[block].code); ++i)
    if (i != terminators_[block] && !isRemoved({block, i})) places.push_back({block, i});
  if (!isRemoved(block)) places.push_back(terminatorOf(block));
  return places;
}

bool Editor::hasEdge(BlockId from, BlockId to) const {
  return std::ranges::count((*this)[terminatorOf(from)].blocks, to) > 0;
}

BlockId Editor::blockOf(VarId var) const {
  return definitions_[var] ? definitions_[var]->block : BlockId(0);
}

std::vector<Use> Editor::usesOf(VarId var) const {
  listUses();
  std::vector<Use> uses = uses_[var];
  std::erase_if(uses, [&](const Use& use) { return !isCurrent(use, var); });
  return uses;
}

bool Editor::hasOneUse(VarId var) const {
  listUses();
  int count = 0;
  for (const Use& use : uses_[var])
    if (isCurrent(use, var) && ++count > 1) break;
  return count == 1;
}

bool Editor::isCurrent(const Use& use, VarId var) const {
  const std::vector<Operand>& args = (*this)[use.at].args;
  return use.argument < std::ssize(args) && args[use.argument].var == var;
}

void Editor::apply(const Replaced& change) {
  redirect(std::exchange(edit(change.at), {}).dests[0], change.by);
}

void Editor::apply(const Rewritten& change) {
  edit(change.at) = change.now;
  index(change.at);
}

void Editor::apply(const Widened& change) {
  Instruction& instruction = edit(change.at);
  ssa_.function.variables[instruction.dests[0]].size = std::exchange(instruction.size, Size::Word);
  if (instruction.op == Op::Wrap)
    apply(Replaced{Replaced::Reason::Identity, change.at, instruction.args[0].var});
}

void Editor::apply(const TestFused& change) {
  edit(change.test) = {};
  edit(change.at) = change.now;
  index(change.at);
}

void Editor::apply(const Propagated& change) {
  const VarId var = edit(change.at).dests[0];
  for (const Use& use : usesOf(var))
    if (takesLiteral(edit(use.at), ssa_.typeOf(var)))
      edit(use.at).args[use.argument] = edit(change.at).args[0];
  if (usesOf(var).empty()) edit(change.at) = {};
}

void Editor::apply(const BlockRemoved& change) {
  std::ranges::fill(ssa_.function.blocks[change.block].code, Instruction());
}

void Editor::apply(const Hoisted& change) {
  append(change.preheader, std::exchange(edit(change.at), {}));
}

void Editor::apply(const LiteralHoisted& change) {
  VarId holder = change.holder;
  if (!holder.valid()) {
    const Operand literal = edit(change.at).args[change.argument];
    const SourceSpan span = edit(change.at).span;
    const std::string digits = std::to_string(literal.value);
    holder = ssa_.addTemporary(literal.value < 0 ? "minus" + digits.substr(1) : "const" + digits,
                               Type::Int, span);
    definitions_.add({});
    uses_.add({});
    append(change.preheader, {.op = Op::Const, .dests = {holder}, .args = {literal}, .span = span});
  }
  edit(change.at).args[change.argument] = Operand::of(holder);
  uses_[holder].push_back({change.at, change.argument});
}

void Editor::apply(const Merged& change) {
  for (const VarId value : change.values) {
    if (value == change.into) continue;
    Size& size = ssa_.function.variables[change.into].size;
    if (size != ssa_.function.variables[value].size) size = Size::Word;
    edit(*definitions_[value]).dests = {change.into};
    redirect(value, change.into);
  }
}

void Editor::append(BlockId block, Instruction instruction) {
  std::vector<Instruction>& code = ssa_.function.blocks[block].code;
  code.push_back(std::move(instruction));
  index({block, static_cast<int>(code.size()) - 1});
}

void Editor::index(Place at) {
  const Instruction& instruction = edit(at);
  if (ssa_.definesValue(instruction)) definitions_[instruction.dests[0]] = at;
  noteUses(at);
}

void Editor::noteUses(Place at) const {
  const std::vector<Operand>& args = (*this)[at].args;
  for (int i = 0; i < std::ssize(args); ++i) {
    if (!args[i].isVar()) continue;
    std::vector<Use>& uses = uses_[args[i].var];
    if (uses.empty()) uses.reserve(2);
    uses.push_back({at, i});
  }
}

void Editor::redirect(VarId from, VarId to) {
  for (const Use& use : usesOf(from)) {
    edit(use.at).args[use.argument].var = to;
    uses_[to].push_back(use);
  }
  uses_[from] = {};
  ssa_.lineage[from].heir = to;
}

}  // namespace spillway::opt
