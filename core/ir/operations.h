// Each operation of the IR, described once. The printer, the verifier, the interpreter and the
// optimiser all read this table.
#pragma once

#include <optional>
#include <string_view>

#include "core/ir/ir.h"

namespace spillway::ir {

/// The arguments of an operation, with their signs and without. A missing one is 0.
struct Arguments {
  Word a;
  Word b;
  WordSize word;
  Size size;

  std::uint64_t x() const { return word.withoutSign(a); }
  std::uint64_t y() const { return word.withoutSign(b); }
  Word count() const { return b & (word.bits - 1); }
};

struct OpInfo {
  enum Trait : unsigned {
    Commutes = 1 << 0,
    Faults = 1 << 1,    // It may, so it is neither dropped nor run where it would not have been.
    Reads = 1 << 2,     // Its result depends on memory as well as on its arguments.
    Writes = 1 << 3,    // It changes memory, prints, or ends the run.
    Sized = 1 << 4,     // It may have a size other than the word.
    Compares = 1 << 5,  // It gives 0 or 1.
    Accesses = 1 << 6,  // It loads or stores at the address that is its first argument.
  };
  Op op;
  // {0}, {1} and {2} are the arguments, {3} is all of them, and {4} is the size.
  std::string_view pattern;
  // A letter for each destination, a colon, and one for each argument: `f` a float, `p` a pointer,
  // `w` a Wide, `i` any other type, and `*` anything. Empty where their number varies.
  std::string_view signature;
  unsigned traits = 0;
  // Its result on words, or nothing if it faults. Only an operation that just computes has this.
  std::optional<Word> (*fold)(const Arguments&) = nullptr;
  std::optional<Word> neutral;  // The second argument that leaves the first as it is.

  bool has(unsigned anyOf) const { return (traits & anyOf) != 0; }
};

const OpInfo& infoOf(Op op);

/// It depends only on its arguments and cannot fault, so it may be moved, shared or dropped.
inline bool isPure(Op op) {
  return !infoOf(op).has(OpInfo::Faults | OpInfo::Reads | OpInfo::Writes);
}
inline bool commutes(Op op) { return infoOf(op).has(OpInfo::Commutes); }
/// Whether `evaluate` gives its result. An address is pure, but is not known until the run.
inline bool isEvaluable(Op op) { return infoOf(op).fold != nullptr; }

/// The operation that wraps where this one traps.
Op wrapping(Op op);

/// `a op b`, or nothing if the operation faults. An operation on one value ignores `b`.
std::optional<Word> evaluate(Op op, Word a, Word b, WordSize word = {}, Size size = Size::Word);

}  // namespace spillway::ir
