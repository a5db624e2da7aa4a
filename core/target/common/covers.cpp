// Follows the cover of a function's trees, and reads addresses and tests off it.
#include "core/ir/operations.h"
#include "core/machine/spelling.h"
#include "core/target/common/selector.h"

namespace spillway::target {

using ir::Op;
using select::kRegister;
using select::NodeId;
using Shape = select::Pattern::Form;

namespace {

bool hasLiteral(const select::Pattern& pattern) {
  return pattern.form == Shape::Literal || std::ranges::any_of(pattern.children, hasLiteral);
}

}  // namespace

void TileList::addWithLiteral(Op op, Sizes sizes, int cost, std::string_view instruction,
                              const select::Guard& guard) {
  add(Pattern::of(op, {Pattern::hole(), Pattern::literal()}, sizes), cost, instruction, guard);
  if (ir::commutes(op))
    add(Pattern::of(op, {Pattern::literal(), Pattern::hole()}, sizes), cost, instruction, guard);
}

void TileList::addStatements(std::span<const Op> tests, int costOfBranch) {
  const Pattern reg = Pattern::hole();
  const Pattern address = Pattern::hole(kAddress);
  const Pattern test = Pattern::hole(kTest);
  for (const Op op : {Op::Load, Op::LoadBytes})
    add(Pattern::of(op, {address}, Sizes::Any), 1, "load");
  for (const Op op : {Op::Store, Op::StoreBytes})
    add(Pattern::of(op, {address, reg}, Sizes::Any), 1, "store");
  add(Pattern::of(Op::Branch, {test}), costOfBranch, "branch");
  for (const Op op : tests) addKind(kTest, Pattern::of(op, {reg, reg}));
  addKind(kTest, Pattern::of(Op::Not, {test}));
  for (const Op op : {Op::Eq, Op::Ne})
    addKind(kTest, Pattern::of(op, {test, Pattern::literal()}), select::isOneOf({0}));
  addKind(kTest, reg);
  addKind(kAddress, reg);
}

std::shared_ptr<const select::Table> TileList::finish() && {
  for (Op op = Op::Add; op <= Op::BitsToFloat; op = static_cast<Op>(static_cast<int>(op) + 1)) {
    const auto isPlain = [&](const select::Tile& tile) {
      return tile.pattern.op == op && tile.pattern.size() == 1 && tile.makes == kRegister;
    };
    if (op == Op::Choose || std::ranges::any_of(tiles_, isPlain)) continue;
    const std::vector<Pattern> holes(ir::infoOf(op).signature.size() - 2);
    add(Pattern::of(op, holes, Sizes::Any), ir::infoOf(op).has(ir::OpInfo::Faults) ? 3 : 1);
  }
  return std::make_shared<const select::Table>(kKinds, std::move(tiles_));
}

void Selector::surveyVariables() {
  facts_ = IdVector<ir::VarId, Facts>(source_.variables.size());
  for (const ir::VarId var : source_.parameters) ++facts_[var].writes;
  for (const ir::VarId var : source_.liveOut) ++facts_[var].reads;
  for (const ir::Block& block : source_.blocks)
    for (const ir::Instruction& in : block.code) {
      for (const ir::Operand& arg : in.args)
        if (arg.isVar()) ++facts_[arg.var].reads;
      for (const ir::VarId dest : in.dests) ++facts_[dest].writes, facts_[dest].definition = &in;
    }
  for (const NodeId id : selection_->forest.nodes.ids())
    if (const select::Node& node = selection_->forest[id];
        node.isVariable() && !selection_->tiling.at(id, kRegister).isUsed)
      --facts_[node.value.var].reads;
}

bool Selector::isNeeded(const ir::Instruction& in, NodeId node) const {
  if (node.valid()) return selection_->tiling.tileAt(node) != nullptr;
  // The address of an object is not made if every tile that needs it names the object.
  return (in.op != Op::FrameAddress && in.op != Op::GlobalAddress) || facts_[in.dests[0]].reads > 0;
}

void Selector::selectBlock(BlockId block) {
  code_.block = blockFor(block);
  for (int i = 0; const ir::Instruction& in : source_.blocks[block].code) {
    node_ = selection_->forest.nodeAt[block][i++];
    if (!isNeeded(in, node_)) continue;
    code_.span = in.span;
    code_.isVolatile = in.isVolatile;
    takesLiteral_ = !node_.valid() || hasLiteral(selection_->tiling.tileAt(node_)->pattern);
    const std::vector<machine::Instruction>& code = code_.function.blocks[code_.block].code;
    std::size_t next = code.size();
    select(in);
    for (; records_ && node_.valid() && next < code.size(); ++next)
      selection_->code.push_back({node_, machine::spell(code_.function, code[next])});
  }
  node_ = {};
  takesLiteral_ = true;
}

bool Selector::computesAddress() const {
  return node_.valid() && selection_->tiling.tileAt(node_)->pattern.form == Shape::Hole;
}

Address Selector::address() {
  Address address;
  addTerms(address, computesAddress() ? node_ : selection_->forest[node_].operands[0], kAddress, 1);
  return address;
}

void Selector::addTerms(Address& address, NodeId id, select::Kind kind, Word scale) const {
  const select::Node& node = selection_->forest[id];
  if (node.shared.valid()) return addTerms(address, node.shared, kAddress, scale);
  if (kind != kRegister)
    return addTerms(address, selection_->tiling.tileAt(id, kind)->pattern, id, scale);
  const bool isBase = scale == 1 && !address.base && address.object == nullptr;
  (isBase ? address.base : address.index) = node.value;
  if (!isBase) address.scale = static_cast<int>(scale);
}

void Selector::addTerms(Address& address, const select::Pattern& pattern, NodeId id,
                        Word scale) const {
  constexpr Word kCellBytes = 8;  // Of Bril's heap, whatever the word.
  const select::Forest& forest = selection_->forest;
  const select::Node& node = forest[id];
  const auto add = [&](int i, Word factor) {
    addTerms(address, pattern.children[i], node.operands.at(i), scale * factor);
  };
  if (pattern.form == Shape::Hole) return addTerms(address, id, pattern.kind, scale);
  if (pattern.form == Shape::Literal) return void(address.displacement += scale * node.value.value);
  if (pattern.form == Shape::Object) {
    if (address.base) address.index = std::exchange(address.base, {});
    return void(address.object = node.instruction);
  }
  if (node.op == Op::Mul) return add(0, forest[node.operands[1]].value.value);
  if (node.op == Op::Shl) return add(0, Word{1} << forest[node.operands[1]].value.value);
  add(0, 1);
  add(1, node.op == Op::Sub ? -1 : node.op == Op::PtrAdd ? kCellBytes : 1);
}

Comparison Selector::comparison() {
  const select::Forest& forest = selection_->forest;
  bool negated = false;
  for (NodeId id = forest[node_].operands[0];; id = forest[id].operands[0]) {
    const select::Node& node = forest[id];
    const select::Pattern& pattern = selection_->tiling.tileAt(id, kTest)->pattern;
    takesLiteral_ = pattern.form == Shape::Hole || hasLiteral(pattern);
    if (pattern.form == Shape::Hole)
      return {negated ? Op::Eq : Op::Ne, node.value, ir::Operand::literal(0)};
    if (pattern.children[0].kind != kTest)
      return {node.op, forest[node.operands[0]].value, forest[node.operands[1]].value, negated};
    negated = negated != (node.op != Op::Ne);
  }
}

std::optional<Word> Selector::constantOf(const ir::Operand& operand) const {
  if (!operand.isVar()) return operand.value;
  const Facts& facts = facts_[operand.var];
  if (facts.writes != 1 || facts.definition == nullptr || facts.definition->op != Op::Const)
    return std::nullopt;
  return facts.definition->args[0].value;
}

bool Selector::secondDies() const {
  const select::Forest& forest = selection_->forest;
  const auto dies = [&](int i) { return forest[forest[node_].operands.at(i)].dies; };
  return node_.valid() && dies(1) && !dies(0);
}

}  // namespace spillway::target
