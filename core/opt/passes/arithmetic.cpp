// Small rewrites of arithmetic, each of which looks at an operation and its operands' definitions.
#include <bit>

#include "core/opt/passes/passes.h"

namespace spillway::opt {
namespace {

using namespace ir;
using Reason = Rewritten::Reason;

/// `var + amount`.
struct Offset {
  Operand var;
  Word amount;
};

bool isSmall(Word amount) { return amount == static_cast<std::int16_t>(amount); }

std::optional<Offset> offsetIn(const Instruction& in) {
  if (in.op != Op::Add && in.op != Op::Sub && in.op != Op::PtrAdd) return std::nullopt;
  const int literal = in.op == Op::Add && !in.args[0].isVar() ? 0 : 1;
  const Word amount = in.args[literal].value;
  if (!in.args[1 - literal].isVar() || in.args[literal].isVar() || !isSmall(amount))
    return std::nullopt;
  return Offset{in.args[1 - literal], in.op == Op::Sub ? -amount : amount};
}

std::vector<Place> allPlacesIn(const Editor& editor) {
  std::vector<Place> places;
  for (const BlockId block : flow::reversePostorder(editor.function()))
    std::ranges::copy(editor.placesIn(block), std::back_inserter(places));
  return places;
}

/// How many low bytes of this argument decide so many of the result. 8 stands for all.
int bytesHeeded(const Instruction& in, int argument, int ofResult) {
  const int own = std::min(bytesOf(in.size), ofResult);
  switch (in.op) {
    case Op::Add:
    case Op::Sub:
    case Op::Mul:
    case Op::Neg:
    case Op::Wrap:
    case Op::Or:
    case Op::Xor:
    case Op::Phi: return own;
    case Op::Shl: return argument == 0 ? own : 8;
    case Op::And: {
      const Operand& mask = in.args[1 - argument];
      return mask.isVar() || mask.value < 0
                 ? own
                 : std::min(own, static_cast<int>(
                                     std::bit_width(static_cast<std::uint64_t>(mask.value)) + 7) /
                                     8);
    }
    case Op::StoreBytes: return argument == 1 ? bytesOf(in.size) : 8;
    default: return 8;
  }
}

}  // namespace

// Within a block only: elsewhere the first variable might have to live on beside the second.
void regroupLiterals(Editor& editor) {
  using Key = decltype(keyOf(Operand()));
  // Each sum and product so far, by what is left of it without the literals that were added.
  std::map<std::tuple<BlockId, Op, Key, Key>, Offset> siblings;
  for (const Place at : allPlacesIn(editor)) {
    Instruction in = editor[at];
    const auto split = [&](const Operand& arg) {
      const std::optional<Place> source = arg.isVar() ? editor.definitionOf(arg.var) : std::nullopt;
      const bool isAlike = source && source->block == at.block && editor[*source].size == in.size;
      return (isAlike ? offsetIn(editor[*source]) : std::nullopt).value_or(Offset{arg, 0});
    };
    const auto become = [&](const Operand& var, Word amount, Reason reason) {
      in.op = in.op == Op::PtrAdd ? Op::PtrAdd : Op::Add;
      in.args = {var, Operand::literal(wrap(amount, in.size))};
      editor.make(Rewritten{reason, at, in});
    };
    if (const std::optional<Offset> outer = offsetIn(in)) {
      if (const Offset inner = split(outer->var); inner.var.var != outer->var.var)
        become(inner.var, inner.amount + outer->amount, Reason::Regrouped);
      continue;
    }
    const bool scales =
        in.op == Op::Mul && in.args[0].isVar() && !in.args[1].isVar() && isSmall(in.args[1].value);
    if ((in.op != Op::Add && in.op != Op::Sub && in.op != Op::PtrAdd && !scales) ||
        in.size != Size::Word || !editor.ssa().definesValue(in))
      continue;
    const Offset a = split(in.args[0]);
    const Offset b = split(in.args[1]);
    const Word amount = scales             ? a.amount * b.var.value
                        : in.op == Op::Sub ? a.amount - b.amount
                                           : a.amount + b.amount;
    const auto [sibling, isFirst] = siblings.try_emplace(
        {at.block, in.op, keyOf(a.var), keyOf(b.var)}, Offset{Operand::of(in.dests[0]), amount});
    if (!isFirst && isSmall(amount - sibling->second.amount))
      become(sibling->second.var, amount - sibling->second.amount, Reason::Sibling);
  }
}

void cheapenArithmetic(Editor& editor) {
  for (const Place at : allPlacesIn(editor)) {
    Instruction in = editor[at];
    if (in.op != Op::Mul) continue;
    if (!in.args[0].isVar()) std::swap(in.args[0], in.args[1]);
    const auto factor = static_cast<std::uint64_t>(in.args[1].value);
    if (in.args[1].isVar() || in.args[1].value < 2 || !std::has_single_bit(factor)) continue;
    in.op = Op::Shl;
    in.args[1] = Operand::literal(std::countr_zero(factor));
    editor.make(Rewritten{Reason::Cheaper, at, in});
  }
}

// The bytes that are heeded of each value only grow, so a worklist finds them.
void dropWraps(Editor& editor) {
  const std::vector<Place> places = allPlacesIn(editor);
  IdVector<VarId, int> heeded(editor.function().variables.size());
  for (std::vector<Place> work = places; !work.empty();) {
    const Instruction& in = editor[work.back()];
    work.pop_back();
    for (int i = 0; i < std::ssize(in.args); ++i) {
      const int bytes = bytesHeeded(in, i, editor.ssa().definesValue(in) ? heeded[in.dests[0]] : 8);
      if (!in.args[i].isVar() || bytes <= heeded[in.args[i].var]) continue;
      heeded[in.args[i].var] = bytes;
      if (const std::optional<Place> definition = editor.definitionOf(in.args[i].var))
        work.push_back(*definition);
    }
  }
  for (const Place at : places) {
    Instruction in = editor[at];
    if (!mayWrapEarly(in) || !isPure(in.op) || !editor.ssa().definesValue(in) ||
        heeded[in.dests[0]] > bytesOf(in.size))
      continue;
    if (in.op == Op::Wrap && !in.args[0].isVar()) continue;
    if (in.op == Op::Wrap && editor.ssa().typeOf(in.args[0]) != editor.ssa().typeOf(in.dests[0]))
      continue;
    in.size = Size::Word;
    if (in.op == Op::Wrap)
      editor.make(Replaced{Replaced::Reason::HighBitsIgnored, at, in.args[0].var});
    else
      editor.make(Rewritten{Reason::Unwrapped, at, in});
  }
}

}  // namespace spillway::opt
