// Expressions, translated as they are parsed.
#pragma once

#include <string>
#include <vector>

#include "core/front/textbook/listing.h"
#include "core/front/textbook/tokens.h"

namespace spillway::front::textbook {

/// An expression whose last operation has not been emitted yet. Whoever uses it can then make that
/// operation part of an instruction of its own: an assignment, an address or a branch.
struct Value {
  ir::Op op = ir::Op::Copy;  // Copy, if it is just its one argument.
  std::vector<ir::Operand> args;
  std::string callee;

  bool isComparison() const { return ir::isComparison(op); }
};

class Expressions {
 public:
  Expressions(Tokens& tokens, Listing& listing) : tokens_(tokens), listing_(listing) {}

  Value expression() { return binary(0); }
  /// An expression with no binary operator outside brackets.
  Value unary();
  /// Expressions with commas between, to the end of the statement, perhaps in parentheses.
  std::vector<Value> list();
  /// Drops the parentheses if the rest of the statement is `(a, b)`.
  void unwrapTuple();
  /// A name or an integer, which may have a sign.
  ir::Operand atom();

  /// The value as an operand, computed into a temporary if need be.
  ir::Operand operandFor(Value value);
  /// The contents of memory at this address.
  Value memoryAt(Value address);
  void assign(ir::VarId dest, Value value);

 private:
  Value binary(int weakest);
  Value prefixed();
  Value primary();
  Value indexed();
  Value load();
  Value call();
  Value enclosed(std::string_view open, std::string_view close);
  ir::Operand truthOf(Value value);

  Tokens& tokens_;
  Listing& listing_;
  int depth_ = 0;
};

Word integerFrom(const Token& number, bool negative = false);
bool isPhi(const Token& token);
/// The operation of a binary operator.
std::optional<ir::Op> binaryOperation(const Token& token);

}  // namespace spillway::front::textbook
