// A machine's instructions, as tree patterns with costs.
#pragma once

#include "core/select/forest.h"

namespace spillway::select {

/// What a subtree can be made into: the place of its letter in the table's list. 0 is a register.
using Kind = int;
inline constexpr Kind kRegister = 0;

struct Pattern {
  enum class Form { Hole, Literal, Object, Operator };
  enum class Sizes { Word, I32, U32, Narrow, Any };

  Form form = Form::Hole;
  Kind kind = kRegister;    // Of a hole.
  ir::Op op = ir::Op::Nop;  // Of an operator; or what makes the address that a variable holds.
  std::vector<Pattern> children;
  Sizes sizes = Sizes::Word;
  int place = 0;  // Of a lecturer's leaf, among those of its letter as they were written, from 1.

  static Pattern hole(Kind kind = kRegister) { return {Form::Hole, kind}; }
  static Pattern literal() { return {.form = Form::Literal, .op = ir::Op::Const}; }
  static Pattern object(ir::Op op) { return {.form = Form::Object, .op = op}; }
  static Pattern of(ir::Op op, std::vector<Pattern> children, Sizes sizes = Sizes::Word) {
    return {Form::Operator, kRegister, op, std::move(children), sizes};
  }

  /// Its operators and literals.
  int size() const;
};

/// What every literal of a pattern must satisfy.
struct Guard {
  std::string words;  // "c fits 12 bits"
  std::function<bool(Word)> holds;
};
Guard fitsBits(int bits);
Guard isOneOf(std::vector<Word> values);
Guard isPowerOfTwo();

struct Tile {
  Pattern pattern;  // If it is only a hole, the tile is a chain rule.
  int cost = 1;
  std::string instruction;  // A lecturer's has `d` for the result, and the pattern's letters.
  Guard guard;
  Kind makes = kRegister;
};

class Table {
 public:
  /// Tiles are known by their places, from 1.
  Table(std::string kinds, std::vector<Tile> tiles);

  const std::string& kinds() const { return kinds_; }
  const std::vector<Tile>& tiles() const { return tiles_; }
  /// Those that could match at a node of this operator, but for the chain rules.
  std::span<const int> rootedAt(ir::Op op) const { return byRoot_[static_cast<int>(op)]; }
  std::span<const int> chainRules() const { return chainRules_; }
  /// `r + r * c`, or `a: r + c` for one that makes no register.
  std::string spell(int tile) const;
  /// With more tiles, for the operands of each `+` or the like the other way round.
  Table commuted() const;

 private:
  std::string kinds_;
  std::vector<Tile> tiles_;
  std::vector<std::vector<int>> byRoot_;
  std::vector<int> chainRules_;
};

/// An operator on operands that are spelled already, each in brackets if it needs them.
std::string spell(ir::Op op, ir::Size size, const std::vector<std::string>& operands);
/// `a - (b + c) * d`.
std::string spell(const ir::Function& function, const Forest& forest, NodeId node);
/// What stands in a node's circle: `+`, `M`, `8`, `x`.
std::string labelOf(const ir::Function& function, const Node& node);

}  // namespace spillway::select
