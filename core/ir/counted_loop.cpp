#include "core/ir/counted_loop.h"

#include "core/ir/operations.h"

namespace spillway::ir {

std::optional<Word> stepOf(std::span<const Instruction> body, VarId var) {
  constexpr Word kLargestStep = Word{1} << 16;
  const auto writes = [&](const Instruction& in) { return std::ranges::count(in.dests, var) > 0; };
  const auto count = std::ranges::count_if(body, writes);
  if (count != 1) return count == 0 ? std::optional<Word>(0) : std::nullopt;
  const Instruction& in = *std::ranges::find_if(body, writes);
  const Op op = in.op == Op::PtrAdd ? Op::Add : wrapping(in.op);
  if (op != Op::Add && op != Op::Sub) return std::nullopt;
  const int own = op == Op::Add && !in.args[0].isVar() ? 1 : 0;
  const Operand& amount = in.args[1 - own];
  if (in.args[own].var != var || amount.isVar() || amount.value > kLargestStep ||
      amount.value < -kLargestStep)
    return std::nullopt;
  return op == Op::Add ? amount.value : -amount.value;
}

std::optional<Countdown> Countdown::of(std::span<const Instruction> body, const Instruction& branch,
                                       BlockId block) {
  const bool compares = branch.args.size() == 2;
  Operand a = branch.args[0];
  Operand b = compares ? branch.args[1] : Operand::literal(0);
  const Op test = compares ? branch.test : Op::Ne;
  const bool holds = branch.blocks[0] == block;
  const bool isEquality = test == Op::Eq || test == Op::Ne;
  if (isEquality && holds == (test == Op::Eq)) return std::nullopt;
  const std::optional<Word> first = a.isVar() ? stepOf(body, a.var) : 0;
  const std::optional<Word> second = b.isVar() ? stepOf(body, b.var) : 0;
  if (!first || !second || (*first == 0) == (*second == 0)) return std::nullopt;
  const Word closing = *first - *second;
  const bool rises = isEquality ? closing > 0 : holds == (test == Op::Lt || test == Op::Le);
  if (rises != (closing > 0)) return std::nullopt;
  if (!rises) std::swap(a, b);
  return Countdown{a, b, std::abs(closing),
                   !isEquality && holds == (test == Op::Le || test == Op::Ge),
                   rises == (*first != 0)};
}

}  // namespace spillway::ir
