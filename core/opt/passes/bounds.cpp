// What follows from the ranges of values.
#include <bit>

#include "core/opt/passes/passes.h"
#include "core/opt/passes/ranges.h"

namespace spillway::opt {

using namespace ir;

// Only then is an int counter an induction variable from which addresses can be made.
void widenArithmetic(Editor& editor) {
  Ranges ranges(editor);
  ranges.sweep([&](Place at, std::optional<Interval> result) {
    if (result && mayWrapEarly(editor[at]) && std::ranges::any_of(editor[at].args, &Operand::isVar))
      editor.make(Widened{at, ranges.operandsAt(at), *result});
  });
}

void decideBranches(Editor& editor) {
  Ranges ranges(editor);
  ranges.sweep([&](Place at, std::optional<Interval>) {
    const Instruction branch = editor[at];
    if (branch.op != Op::Branch) return;
    const bool compares = branch.args.size() == 2;
    const Op test = compares ? branch.test : Op::Ne;
    for (const int side : {0, 1})
      if (ranges.holds(branch.args[0], side == 0 ? test : negated(test),
                       compares ? branch.args[1] : Operand::literal(0), at.block))
        return editor.make(
            Rewritten{Rewritten::Reason::BranchImplied,
                      at,
                      {.op = Op::Jump, .blocks = {branch.blocks[side]}, .span = branch.span}});
  });
}

void dropChecks(Editor& editor) {
  const Operand zero = Operand::literal(0);
  Ranges ranges(editor);
  std::map<VarId, BlockId> checkedIn;
  ranges.sweep([&](Place at, std::optional<Interval>) {
    Instruction in = editor[at];
    const bool isQuotient = in.op == Op::Div || in.op == Op::DivUnsigned;
    if (!isQuotient && in.op != Op::Rem && in.op != Op::RemUnsigned) return;
    const Operand divisor = in.args[1];
    if (!divisor.isVar()) {
      const auto bits = static_cast<std::uint64_t>(divisor.value);
      const bool hasSign = in.op == Op::Div || in.op == Op::Rem;
      if (divisor.value < 2 || !std::has_single_bit(bits) ||
          (hasSign && !ranges.holds(in.args[0], Op::Ge, zero, at.block)))
        return;
      in.op = isQuotient ? Op::ShrUnsigned : Op::And;
      in.size = Size::Word;
      in.args[1] = Operand::literal(isQuotient ? std::countr_zero(bits) : divisor.value - 1);
      return editor.make(Rewritten{Rewritten::Reason::NotNegative, at, in});
    }
    const auto [earlier, isFirst] = checkedIn.try_emplace(divisor.var, at.block);
    const bool wasChecked = !isFirst && ranges.dominators().dominates(earlier->second, at.block);
    using enum Instruction::Divisor;
    in.divisor = ranges.holds(divisor, Op::Gt, zero, at.block)                 ? Positive
                 : wasChecked || ranges.holds(divisor, Op::Ne, zero, at.block) ? NotZero
                                                                               : Any;
    if (in.divisor != Any) editor.make(Rewritten{Rewritten::Reason::DivisorKnown, at, in});
  });
}

}  // namespace spillway::opt
