// A tile's cost is the number of its instructions, but a multiplication counts as three.
#include "core/base/mapped.h"
#include "core/ir/operations.h"
#include "core/target/riscv/rules.h"

namespace spillway::target::riscv {
namespace {

using select::Pattern;
using Sizes = Pattern::Sizes;

int costOf(const Opcode& opcode) {
  return opcode.effects.work == Work::Mul
             ? 3
             : 1 + static_cast<int>(std::ranges::count(opcode.pattern, '\n'));
}

void addArithmetic(TileList& tiles, std::span<const Rule> rules, Sizes sizes, ir::WordSize word) {
  const int wrapping = sizes == Sizes::Narrow ? 2 : 0;
  for (const Rule& rule : rules) {
    const ir::OpInfo& info = infoOf(rule.op);
    if (sizes != Sizes::Word && !info.has(ir::OpInfo::Sized)) continue;
    const bool isOnIntegers = info.signature.find('f') == std::string_view::npos;
    tiles.add(Pattern::of(rule.op, std::vector<Pattern>(info.signature.size() - 2), sizes),
              costOf(*rule.onRegisters) + (isOnIntegers ? wrapping : 0), rule.onRegisters->pattern);

    Op op = rule.op;
    Word literal = 1;
    favourImmediate(op, literal, word);
    const Opcode* immediate = ruleFor(op, rules).withImmediate;
    if (immediate == nullptr) continue;
    tiles.addWithLiteral(rule.op, sizes, costOf(*immediate) + wrapping, immediate->pattern,
                         {"c fits the immediate", [own = rule.op, op, word](Word c) {
                            Op now = own;
                            favourImmediate(now, c, word);
                            return now == op && fitsImmediate(c);
                          }});
  }
}

std::shared_ptr<const select::Table> makeTiles(std::pair<int, bool> variant) {
  const ir::WordSize word{variant.first};
  const Pattern r = Pattern::hole();
  const Pattern c = Pattern::literal();
  // The second word of a double must be within reach too.
  const auto reaches = [](Word bytes) {
    return select::Guard{"the offset fits 12 bits", [bytes](Word offset) {
                           return fitsImmediate(offset) && fitsImmediate(offset * bytes) &&
                                  fitsImmediate(offset * bytes + ir::kDoubleBytes);
                         }};
  };
  TileList tiles;
  tiles.add(c, 0, "zero", select::isOneOf({0}));
  tiles.add(c, 1, "li", select::fitsBits(12));
  tiles.add(c, 2, "li");
  addArithmetic(tiles, kRules, Sizes::Word, word);
  addArithmetic(tiles, kRulesOf32Bits, Sizes::I32, word);
  addArithmetic(tiles, kRules, Sizes::Narrow, word);
  tiles.add(Pattern::of(Op::Shl, {r, c}, Sizes::I32), 1, "slliw",
            {"c is below 32", [](Word count) { return count >= 0 && count < 32; }});
  if (variant.second) {
    tiles.addWithLiteral(Op::Mul, Sizes::Any, 1, "slli", select::isPowerOfTwo());
    for (const Op op : {Op::Eq, Op::Ne})
      tiles.addWithLiteral(op, Sizes::Word, 1, op == Op::Eq ? "seqz" : "snez",
                           select::isOneOf({0}));
  }
  for (const Op op : {Op::AddTrap, Op::SubTrap}) {
    tiles.add(Pattern::of(op, {r, r}, Sizes::Any), 4);
    tiles.addWithLiteral(op, Sizes::Narrow, 3, {}, select::fitsBits(11));
  }
  tiles.add(Pattern::of(Op::PtrAdd, {r, r}), 2, "slli");
  tiles.add(Pattern::of(Op::PtrAdd, {r, c}), 1, "addi");

  tiles.addStatements(mapped(kBranchRules, &BranchRule::op), 1);
  tiles.addKind(kAddress, Pattern::of(Op::Add, {r, c}), reaches(1));
  tiles.addKind(kAddress, Pattern::of(Op::Sub, {r, c}), reaches(-1));
  tiles.addKind(kAddress, Pattern::of(Op::PtrAdd, {r, c}), reaches(ir::kDoubleBytes));
  for (const auto& [op, literal] : {std::pair(Op::Lt, 1), {Op::Ge, 1}, {Op::Gt, -1}, {Op::Le, -1}})
    tiles.addKind(kTest, Pattern::of(op, {r, c}), select::isOneOf({literal}));
  return std::move(tiles).finish();
}

}  // namespace

std::shared_ptr<const select::Table> tilesFor(ir::WordSize word, bool isOptimised) {
  return tableFor(std::pair(word.bits, isOptimised), makeTiles);
}

}  // namespace spillway::target::riscv
