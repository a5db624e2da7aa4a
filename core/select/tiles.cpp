#include "core/select/tiles.h"

#include <fmt/ranges.h>

#include <bit>

#include "core/base/mapped.h"
#include "core/base/text.h"
#include "core/ir/operations.h"
#include "core/ir/printer.h"
#include "core/select/read_tiles.h"

namespace spillway::select {
namespace {

using ir::Op;
using Form = Pattern::Form;

/// A text, and how tightly its outermost operator binds.
struct Spelled {
  std::string text;
  int strength = kStrongest;
};

Spelled joined(Op op, ir::Size size, const std::vector<Spelled>& parts) {
  const int own = op == Op::Neg || op == Op::Not ? kStrongest : strengthOf(op);
  std::vector<std::string> operands;
  operands.reserve(parts.size());
  for (const auto& [text, strength] : parts)
    operands.push_back(strength < own + (operands.empty() ? 0 : 1) ? "(" + text + ")" : text);
  return {spell(op, size, operands), own == 0 || size != ir::Size::Word ? kStrongest : own};
}

Spelled spelledPattern(const Pattern& pattern, const std::string& kinds) {
  if (pattern.form == Form::Hole) return {kinds.substr(pattern.kind, 1)};
  if (pattern.form == Form::Literal) return {"c"};
  if (pattern.form == Form::Object) return {pattern.op == Op::FrameAddress ? "&local" : "&global"};
  const Spelled plain = joined(
      pattern.op, ir::Size::Word,
      mapped(pattern.children, [&](const Pattern& each) { return spelledPattern(each, kinds); }));
  const char* const size =
      std::array{"", "i32", "u32", "narrow", ""}.at(static_cast<int>(pattern.sizes));
  return *size == 0 ? plain : Spelled{fmt::format("{}({})", size, plain.text)};
}

Spelled spelledTree(const ir::Function& function, const Forest& forest, NodeId id) {
  const Node& node = forest[id];
  if (node.isLeaf()) return {labelOf(function, node)};
  return joined(node.op, node.size, mapped(node.children(), [&](NodeId child) {
                  return spelledTree(function, forest, child);
                }));
}

/// The pattern itself comes first.
std::vector<Pattern> turnsOf(const Pattern& pattern) {
  std::vector<Pattern> all = {pattern};
  for (std::size_t i = 0; i < pattern.children.size(); ++i)
    for (const std::vector<Pattern> sofar = all; const Pattern& each : sofar)
      for (const std::vector<Pattern> turns = turnsOf(pattern.children[i]);
           const Pattern& turn : std::span(turns).subspan(1))
        all.emplace_back(each).children[i] = turn;
  for (std::size_t i = ir::commutes(pattern.op) ? all.size() : 0; i-- > 0;)
    std::ranges::reverse(all.emplace_back(Pattern(all[i])).children);
  return all;
}

}  // namespace

int Pattern::size() const {
  int count = form == Form::Hole ? 0 : 1;
  for (const Pattern& child : children) count += child.size();
  return count;
}

Guard fitsBits(int bits) {
  return {fmt::format("c fits {} bits", bits),
          [bits](Word c) { return c >> (bits - 1) == 0 || c >> (bits - 1) == -1; }};
}

Guard isOneOf(std::vector<Word> values) {
  return {fmt::format("c is {}", fmt::join(values, " or ")),
          [values](Word c) { return std::ranges::count(values, c) > 0; }};
}

Guard isPowerOfTwo() {
  return {"c is a power of 2",
          [](Word c) { return c > 0 && std::has_single_bit(static_cast<std::uint64_t>(c)); }};
}

Table::Table(std::string kinds, std::vector<Tile> tiles)
    : kinds_(std::move(kinds)),
      tiles_(std::move(tiles)),
      byRoot_(static_cast<int>(Op::Return) + 1) {
  for (int i = 0; const Tile& tile : tiles_) {
    const Op root = tile.pattern.form == Form::Object ? Op::Nop : tile.pattern.op;
    (tile.pattern.form == Form::Hole ? chainRules_ : byRoot_[static_cast<int>(root)])
        .push_back(i++);
  }
}

std::string Table::spell(int tile) const {
  const Kind makes = tiles_[tile].makes;
  const bool isPlain = makes == kRegister && tiles_[tile].pattern.form != Form::Hole;
  return (isPlain ? "" : kinds_.substr(makes, 1) + ": ") +
         spelledPattern(tiles_[tile].pattern, kinds_).text;
}

// They go last, so that the table's own keep their numbers.
Table Table::commuted() const {
  std::vector<Tile> all = tiles_;
  for (const Tile& tile : tiles_) {
    std::vector<std::string> seen;
    for (const Pattern& turn : turnsOf(tile.pattern)) {
      const std::string text = spelledPattern(turn, kinds_).text;
      if (!seen.empty() && std::ranges::count(seen, text) == 0)
        all.emplace_back(tile).pattern = turn;
      seen.push_back(text);
    }
  }
  return {kinds_, std::move(all)};
}

std::string spell(Op op, ir::Size size, const std::vector<std::string>& operands) {
  if (op == Op::Branch) return "if " + operands[0];
  if (op == Op::Load || op == Op::LoadBytes) return fmt::format("M[{}]", operands[0]);
  if (op == Op::Store || op == Op::StoreBytes)
    return fmt::format("M[{}] := {}", operands[0], operands[1]);
  return op == Op::Wrap && size == ir::Size::Word ? operands[0] : ir::spell(op, operands, size);
}

std::string spell(const ir::Function& function, const Forest& forest, NodeId node) {
  return spelledTree(function, forest, node).text;
}

std::string labelOf(const ir::Function& function, const Node& node) {
  if (node.isLeaf()) return ir::argumentsOf(function, {.args = {node.value}})[0];
  if (infoOf(node.op).has(ir::OpInfo::Accesses)) return node.operands[1].valid() ? "M :=" : "M";
  if (node.op == Op::Wrap) return std::string(nameOf(node.size));
  const std::string text =
      spell(node.op, ir::Size::Word, std::vector<std::string>(node.children().size()));
  return std::string(splitWords(text + " f32", " ,()").at(0));
}

}  // namespace spillway::select
