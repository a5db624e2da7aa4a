// C's types, as Spillway lays them out. `int` and `long` are both the word, as are pointers.
// A character or a bool is a byte, and `unsigned` has 32 bits, at which it must wrap.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "core/front/structured/ssa.h"

namespace spillway::front::c {

struct Symbol;

struct Type {
  // From Bool to Double, in order of rank: arithmetic takes the later of its operands' kinds.
  enum class Kind {
    Void,
    Bool,
    Char,
    UnsignedChar,
    Int,
    Unsigned,
    Long,
    UnsignedLong,
    Double,
    Pointer,
    Array,
    Vector,
    Matrix
  };
  Kind kind = Kind::Int;
  bool isConst = false;
  int depth = 0;    // How many pointers and arrays it is made of.
  Word length = 0;  // Of an array or a vector, or a matrix's side. 0 if unknown, or variable.
  Symbol* lengthVariable = nullptr;     // Holds an array's length, if that is not a constant.
  std::shared_ptr<const Type> element;  // What it points to, or is an array of.

  bool is(Kind wanted) const { return kind == wanted; }
  bool isInteger() const { return kind >= Kind::Bool && kind <= Kind::UnsignedLong; }
  bool isArithmetic() const { return kind >= Kind::Bool && kind <= Kind::Double; }
  bool isScalar() const { return kind >= Kind::Bool && kind <= Kind::Pointer; }
  bool isByte() const { return kind >= Kind::Bool && kind <= Kind::UnsignedChar; }
  bool isTensor() const { return kind == Kind::Vector || kind == Kind::Matrix; }
};

inline const Type kVoid{Type::Kind::Void};
inline const Type kBool{Type::Kind::Bool};
inline const Type kChar{Type::Kind::Char};
inline const Type kUnsignedChar{Type::Kind::UnsignedChar};
inline const Type kInt{Type::Kind::Int};
inline const Type kUnsigned{Type::Kind::Unsigned};
inline const Type kLong{Type::Kind::Long};
inline const Type kUnsignedLong{Type::Kind::UnsignedLong};
inline const Type kDouble{Type::Kind::Double};

Type pointerTo(const Type& target);
Type arrayOf(const Type& element, Word length, Symbol* lengthVariable = nullptr);
Type vectorOf(Word length);
Type matrixOf(Word side);

/// A constant array is an array of constants.
Type withConst(Type type, bool isConst);
/// What arithmetic makes of it: a byte becomes an int.
Type promoted(const Type& type);
/// Whether the two are the same apart from `const`, and from lengths that one of them leaves open.
bool isCompatible(const Type& a, const Type& b);

/// Whether it has a size, even if that is known only when the program runs.
bool isComplete(const Type& type);
std::optional<Word> constantSizeOf(const Type& type, ir::WordSize word);

/// Whether it has no sign and fills the word, so that it needs the IR's operations without a sign.
bool isUnsignedWord(const Type& type, ir::WordSize word);
/// Whether it is `unsigned` in a wider word. It is then never negative, but must be made to wrap.
bool isUnsignedHalf(const Type& type, ir::WordSize word);

/// As C writes it: `int (*)[3]`.
std::string nameOf(const Type& type);
/// The type of its values in structured SSA, where an address is an integer.
structured::Type valueTypeOf(const Type& type);

}  // namespace spillway::front::c
