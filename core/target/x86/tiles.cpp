// A tile's cost is the number of its instructions, but a multiplication counts as three and a
// division as twenty. The copy before a two-address instruction is expected to vanish.
#include "core/target/x86/tiles.h"

#include "core/ir/operations.h"
#include "core/target/x86/opcodes.h"

namespace spillway::target::x86 {
namespace {

using select::Pattern;
using Sizes = Pattern::Sizes;

struct Features {
  bool twoRegisters;
  bool isOptimised;
  bool isTuned;

  auto operator<=>(const Features&) const = default;
};

void addArithmetic(TileList& tiles, const Features& features) {
  const Pattern r = Pattern::hole();
  const Pattern c = Pattern::literal();
  const select::Guard fits = select::fitsBits(32);
  tiles.add(c, 1, "mov");
  for (const auto& [op, mnemonic] : {std::pair(Op::Add, "add"),
                                     {Op::Sub, "sub"},
                                     {Op::And, "and"},
                                     {Op::Or, "or"},
                                     {Op::Xor, "xor"},
                                     {Op::Mul, "imul"},
                                     {Op::AddTrap, "add"},
                                     {Op::SubTrap, "sub"},
                                     {Op::Shl, "sal"},
                                     {Op::Shr, "sar"},
                                     {Op::ShrUnsigned, "shr"}})
    for (const Sizes sizes : {Sizes::Word, Sizes::Narrow}) {
      if (sizes == Sizes::Narrow && !infoOf(op).has(ir::OpInfo::Sized)) continue;
      const bool shifts = op == Op::Shl || op == Op::Shr || op == Op::ShrUnsigned;
      const int cost = (op == Op::Mul    ? 3
                        : ir::isPure(op) ? 1
                                         : 2) +
                       (sizes == Sizes::Narrow ? 1 : 0);
      tiles.add(Pattern::of(op, {r, r}, sizes), cost + (shifts ? 1 : 0), mnemonic);
      tiles.addWithLiteral(op, sizes, cost, mnemonic, shifts ? select::Guard() : fits);
      if (op == Op::Mul && features.isOptimised)
        tiles.addWithLiteral(op, sizes, cost - 2, "sal", select::isPowerOfTwo());
    }
  for (const Op op : {Op::Div, Op::Rem, Op::DivUnsigned, Op::RemUnsigned}) {
    tiles.add(Pattern::of(op, {r, r}, Sizes::Any), 20, "div");
    if (features.isOptimised)
      tiles.add(Pattern::of(op, {r, c}, Sizes::Any), 4, "sar",
                {"c is a power of 2 above 1", [](Word divisor) {
                   return divisor > 1 && select::isPowerOfTwo().holds(divisor);
                 }});
    if (features.isTuned)
      tiles.add(Pattern::of(op, {r, c}, Sizes::Any), 8, "imul",
                {"c is above 2, and fits 32 bits",
                 [](Word divisor) { return divisor > 2 && fitsImmediate(divisor); }});
  }
  for (const Op op : {Op::Eq, Op::Ne, Op::Lt, Op::Le, Op::Gt, Op::Ge, Op::LtUnsigned}) {
    tiles.add(Pattern::of(op, {r, r}), 3, "set");
    tiles.add(Pattern::of(op, {r, c}), 3, "set", fits);
    tiles.addKind(kTest, Pattern::of(op, {r, c}), fits);
    if (op == Op::LtUnsigned) continue;
    tiles.add(Pattern::of(op, {c, r}), 3, "set", fits);
    tiles.addKind(kTest, Pattern::of(op, {c, r}), fits);
  }
  tiles.add(Pattern::of(Op::PtrAdd, {r, r}), 1, "lea");
  tiles.add(Pattern::of(Op::PtrAdd, {r, c}), 1, "add");
}

void addAddresses(TileList& tiles, const Features& features) {
  const Pattern r = Pattern::hole();
  const Pattern c = Pattern::literal();
  const Pattern b = Pattern::hole(kBase);
  const Pattern x = Pattern::hole(kIndex);
  const select::Guard isNear = select::fitsBits(22);
  const auto addWithOffsets = [&](select::Kind kind, const Pattern& pattern) {
    tiles.addKind(kind, pattern);
    for (const Op op : {Op::Add, Op::Sub, Op::PtrAdd})
      tiles.addKind(kind, Pattern::of(op, {pattern, c}), isNear);
    tiles.addKind(kind, Pattern::of(Op::Add, {c, pattern}), isNear);
  };
  addWithOffsets(kAddress, Pattern::object(Op::GlobalAddress));
  addWithOffsets(kBase, Pattern::object(Op::FrameAddress));
  addWithOffsets(kBase, r);
  tiles.addKind(kAddress, b);
  if (features.isOptimised) tiles.add(Pattern::hole(kAddress), 1, "lea");
  if (!features.twoRegisters) return;
  addWithOffsets(kIndex, r);
  for (const Pattern& index : {r, Pattern::hole(kSum)}) {
    tiles.addKind(kIndex, Pattern::of(Op::Mul, {index, c}), select::isOneOf({1, 2, 4, 8}));
    tiles.addKind(kIndex, Pattern::of(Op::Shl, {index, c}), select::isOneOf({0, 1, 2, 3}));
  }
  for (const Op op : {Op::Add, Op::Sub}) tiles.addKind(kSum, Pattern::of(op, {r, c}), isNear);
  addWithOffsets(kAddress, Pattern::of(Op::Add, {b, x}));
  addWithOffsets(kAddress, Pattern::of(Op::Add, {x, b}));
  addWithOffsets(kAddress, Pattern::of(Op::PtrAdd, {b, r}));
}

std::shared_ptr<const select::Table> makeTiles(Features features) {
  TileList tiles;
  addArithmetic(tiles, features);
  tiles.addStatements(std::array{Op::Eq, Op::Ne, Op::Lt, Op::Le, Op::Gt, Op::Ge, Op::LtUnsigned,
                                 Op::FEq, Op::FLt, Op::FLe, Op::FGt, Op::FGe},
                      2);
  for (const Op op : {Op::Store, Op::StoreBytes})
    tiles.add(Pattern::of(op, {Pattern::hole(kAddress), Pattern::literal()}, Sizes::Any), 1,
              "store");
  addAddresses(tiles, features);
  return std::move(tiles).finish();
}

}  // namespace

std::shared_ptr<const select::Table> tilesFor(const ir::Function& function, bool twoRegisters) {
  return tableFor(Features{twoRegisters, function.optimised, function.isTuned}, makeTiles);
}

}  // namespace spillway::target::x86
