#include "core/opt/passes/ranges.h"

namespace spillway::opt {

using namespace ir;

namespace {

constexpr std::size_t kMostGuards = 16;  // Of one value, so that the sweep stays linear.

/// Whether `a first b` makes `a second b` sure.
bool implies(Op first, Op second) {
  return std::ranges::all_of(std::array{-1, 0, 1}, [&](Word a) {
    return evaluate(first, a, 0) == 0 || evaluate(second, a, 0) != 0;
  });
}

}  // namespace

Ranges::Ranges(const Editor& editor)
    : editor_(editor),
      dominators_(editor.function()),
      guardsOf_(editor.function().variables.size()),
      guardsAt_(editor.function().blocks.size()) {
  for (const VarId var : editor.function().variables.ids()) {
    const std::optional<Place> at = editor.definitionOf(var);
    ranges_.add(meet(limitsOf(editor.function().variables[var].size),
                     limitsOf(at ? editor[*at].size : Size::Word)));
  }
  for (const BlockId block : dominators_.reversePostorder()) noteGuardsFrom(block);
}

Interval Ranges::limitsOf(Size size) const {
  const WordSize word = editor_.function().word;
  return size == Size::F32 || bytesOf(size, word) >= word.bytes() ? Interval{word.min(), word.max()}
                                                                  : Interval::of(size);
}

void Ranges::sweep(const std::function<void(Place, std::optional<Interval>)>& visit) {
  for (const BlockId block : dominators_.reversePostorder())
    for (const Place at : editor_.placesIn(block)) {
      const Instruction& in = editor_[at];
      std::optional<Interval> result;
      const bool isInt = editor_.ssa().definesValue(in) &&
                         editor_.ssa().typeOf(in.dests[0]) == Type::Int && !in.args.empty();
      // What a first look tells of a phi may show that its step never wraps.
      for (int look = 0; isInt && look < (in.op == Op::Phi ? 2 : 1); ++look) {
        result = in.op == Op::Phi ? ofPhi(at) : ofOperation(at);
        if (!result->isWithin(limitsOf(in.size))) result.reset();
        if (result) ranges_[in.dests[0]] = meet(*result, ranges_[in.dests[0]]);
      }
      visit(at, result);
    }
}

bool Ranges::holds(const Operand& a, Op test, const Operand& b, BlockId block) const {
  if (a.isVar())
    for (const Guard& guard : guardsOf_[a.var])
      if (keyOf(guard.other) == keyOf(b) && implies(guard.relation, test) &&
          dominators_.dominates(guard.block, block))
        return true;
  const Interval x = rangeAt(a, block);
  const Interval y = rangeAt(b, block);
  return x.largest < y.least   ? implies(Op::Lt, test)
         : x.least > y.largest ? implies(Op::Gt, test)
                               : (x.largest == y.least && implies(Op::Le, test)) ||
                                     (x.least == y.largest && implies(Op::Ge, test));
}

std::vector<Interval> Ranges::operandsAt(Place at) const {
  const Instruction& in = editor_[at];
  // The operands of narrow arithmetic have its size, but for the count of a shift.
  const bool haveItsSize = in.op != Op::Wrap && in.op != Op::Shl && isEvaluable(in.op);
  return mapped(in.args, [&](const Operand& arg) {
    return meet(rangeAt(arg, at.block), limitsOf(haveItsSize ? in.size : Size::Word));
  });
}

Interval Ranges::ofOperation(Place at) const {
  const std::vector<Interval> operands = operandsAt(at);
  if (editor_[at].op == Op::Const) return operands[0];
  return resultOf(editor_[at].op, operands.front(), operands.back());
}

/// An argument that only steps up from the phi cannot lower its least value, and likewise down.
Interval Ranges::ofPhi(Place at) const {
  const Instruction& phi = editor_[at];
  Interval all{INT64_MAX, INT64_MIN};
  for (std::size_t i = 0; i < phi.args.size(); ++i) {
    Interval one = rangeOnEdge(phi.args[i], phi.blocks[i], at.block);
    if (const std::optional<Step> step = stepFrom(phi.dests[0], phi.args[i])) {
      one = meet(one, step->result);
      if (step->amount.least >= 0) one.least = INT64_MAX;
      if (step->amount.largest <= 0) one.largest = INT64_MIN;
    }
    all = hull(all, one);
  }
  return all.least <= all.largest ? all : Interval();
}

/// If `next` is the phi plus or minus something, and never wraps.
std::optional<Ranges::Step> Ranges::stepFrom(VarId phi, const Operand& next) const {
  const std::optional<Place> at = next.isVar() ? editor_.definitionOf(next.var) : std::nullopt;
  if (!at) return std::nullopt;
  const Instruction& in = editor_[*at];
  const Op op = wrapping(in.op);
  if ((op != Op::Add && op != Op::Sub) || in.args[0].var != phi) return std::nullopt;
  const Interval result = ofOperation(*at);
  if (limitsOf(Size::Word).isWithin(result) || !result.isWithin(limitsOf(in.size)))
    return std::nullopt;
  return Step{resultOf(op, {0, 0}, operandsAt(*at)[1]), result};
}

Interval Ranges::rangeAt(const Operand& operand, BlockId block) const {
  Interval range = rangeOf(operand);
  if (!operand.isVar()) return range;
  for (const Guard& guard : guardsOf_[operand.var])
    if (dominators_.dominates(guard.block, block))
      range = narrowed(range, guard.relation, rangeOf(guard.other));
  return range;
}

Interval Ranges::rangeOnEdge(const Operand& operand, BlockId from, BlockId to) const {
  Interval range = rangeAt(operand, from);
  const Instruction& branch = editor_[editor_.terminatorOf(from)];
  if (branch.op != Op::Branch || branch.args.size() != 2 || branch.blocks[0] == branch.blocks[1] ||
      !operand.isVar())
    return range;
  const Op test = branch.blocks[0] == to ? branch.test : negated(branch.test);
  for (const int side : {0, 1})
    if (branch.args[side].var == operand.var)
      range = narrowed(range, side == 0 ? test : mirrored(test), rangeOf(branch.args[1 - side]));
  return range;
}

Interval Ranges::rangeOf(const Operand& operand) const {
  return operand.isVar() ? ranges_[operand.var] : Interval{operand.value, operand.value};
}

void Ranges::noteGuardsFrom(BlockId block) {
  const Instruction& branch = editor_[editor_.terminatorOf(block)];
  if (branch.op != Op::Branch || branch.blocks[0] == branch.blocks[1]) return;
  const bool compares = branch.args.size() == 2;
  const Op test = compares ? branch.test : Op::Ne;
  for (const int side : {0, 1}) {
    const BlockId target = branch.blocks[side];
    if (dominators_.predecessors(target).size() != 1) continue;
    note(target, branch.args[0], side == 0 ? test : negated(test),
         compares ? branch.args[1] : Operand::literal(0));
    if (side == 0 && !compares) noteConjunction(block, branch.args[0], target);
  }
}

/// `a && b` is a phi of b and 0. Where that is true, control came by way of b, which holds.
void Ranges::noteConjunction(BlockId join, const Operand& value, BlockId target) {
  const std::optional<Place> at = value.isVar() ? editor_.definitionOf(value.var) : std::nullopt;
  if (!at || at->block != join || editor_[*at].op != Op::Phi) return;
  const Instruction& phi = editor_[*at];
  if (phi.args.size() != 2) return;
  const auto isZero = [](const Operand& arg) { return !arg.isVar() && arg.value == 0; };
  const int way = isZero(phi.args[0]) ? 1 : 0;
  if (!isZero(phi.args[1 - way]) || dominators_.dominates(join, phi.blocks[way])) return;

  BlockId block = phi.blocks[way];
  for (std::size_t steps = 0; steps < kMostGuards && block != dominators_.parent(join); ++steps) {
    for (const Guard& guard : guardsAt_[block])
      add({target, guard.value, guard.relation, guard.other});
    block = dominators_.parent(block);
  }
  const Operand& last = phi.args[way];
  const std::optional<Place> test = last.isVar() ? editor_.definitionOf(last.var) : std::nullopt;
  if (test && isComparison(editor_[*test].op))
    note(target, editor_[*test].args[0], editor_[*test].op, editor_[*test].args[1]);
}

void Ranges::note(BlockId block, const Operand& a, Op relation, const Operand& b) {
  if (a.isVar()) add({block, a.var, relation, b});
  if (b.isVar()) add({block, b.var, mirrored(relation), a});
}

void Ranges::add(const Guard& guard) {
  if (guardsOf_[guard.value].size() == kMostGuards) return;
  guardsOf_[guard.value].push_back(guard);
  if (guardsAt_[guard.block].size() < kMostGuards) guardsAt_[guard.block].push_back(guard);
}

}  // namespace spillway::opt
