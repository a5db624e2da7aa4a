// A language without `%`, such as Bril, spells it `a - a / b * b`. Division rounds towards zero, so
// the two agree for every a and b, and they fault for the same b. Likewise `a / b * b == a` asks
// whether the remainder is 0.
//
// The remainder stands where the subtraction did, so it faults later than the division would have.
// That cannot be observed if only harmless instructions lie between, and it takes the division's
// line.
#include "core/opt/passes/passes.h"

namespace spillway::opt {
namespace {

using namespace ir;

constexpr int kFarthest = 16;  // From the division to the subtraction, in instructions.

/// The instruction that defines the operand, if it is an `op` whose result has no other use.
std::optional<Place> soleSource(const Editor& editor, const Operand& operand, Op op) {
  const std::optional<Place> at = operand.isVar() ? editor.definitionOf(operand.var) : std::nullopt;
  return at && editor[*at].op == op && editor.hasOneUse(operand.var) ? at : std::nullopt;
}

bool mayWait(const Editor& editor, Place division, Place until) {
  if (isHarmless(editor[division])) return true;
  if (division.block != until.block || until.index - division.index > kFarthest) return false;
  for (Place at{until.block, division.index + 1}; at < until; ++at.index)
    if (!editor.isRemoved(at) && !isHarmless(editor[at])) return false;
  return true;
}

}  // namespace

void foldRemainder(Editor& editor, Place at) {
  Instruction reader = editor[at];
  const Op test = reader.op == Op::Branch && reader.args.size() == 2 ? reader.test : reader.op;
  const bool asks = (test == Op::Eq || test == Op::Ne) && editor.function().isTuned;
  if (reader.op != Op::Sub && !asks) return;
  const int last = asks && soleSource(editor, reader.args[0], Op::Mul) ? 0 : 1;
  const std::optional<Place> product = soleSource(editor, reader.args[last], Op::Mul);
  if (!product || editor[*product].size != reader.size) return;
  for (const int side : {0, 1}) {
    const std::vector<Operand>& factors = editor[*product].args;
    const std::optional<Place> division = soleSource(editor, factors[side], Op::Div);
    if (!division) continue;
    if (editor[*division].size != Size::Word && editor[*division].size != reader.size) continue;
    Instruction remainder = editor[*division];
    const Place place = asks ? *product : at;
    if (keyOf(remainder.args[0]) != keyOf(reader.args[1 - last]) ||
        keyOf(remainder.args[1]) != keyOf(factors[1 - side]) || !mayWait(editor, *division, place))
      continue;
    remainder.op = Op::Rem;
    remainder.size = Size::Word;
    remainder.dests = editor[place].dests;
    editor.make(Rewritten{asks ? Rewritten::Reason::Divides : Rewritten::Reason::Remainder, place,
                          remainder});
    reader.args = {reader.args[last], Operand::literal(0)};
    editor.make(asks ? Change(Rewritten{Rewritten::Reason::Divides, at, reader})
                     : Removed{*product});
    editor.make(Removed{*division});
    return;
  }
}

}  // namespace spillway::opt
