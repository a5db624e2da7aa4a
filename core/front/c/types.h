// C's types, laid out as gcc lays them out: LP64 where the word has 64 bits, and else ILP32.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/front/structured/ssa.h"

namespace spillway::front::c {

struct Symbol;
struct Record;
struct Signature;

struct Qualifiers {
  bool isConst = false;
  bool isVolatile = false;

  bool operator==(const Qualifiers&) const = default;
  Qualifiers operator|(Qualifiers other) const {
    return {isConst || other.isConst, isVolatile || other.isVolatile};
  }
};

struct Type {
  // From Int to Double, in order of rank: arithmetic takes the later of its operands' kinds.
  enum class Kind {
    Void,
    Bool,
    Char,
    SignedChar,
    UnsignedChar,
    Short,
    UnsignedShort,
    Int,
    Unsigned,
    Long,
    UnsignedLong,
    LongLong,
    UnsignedLongLong,
    Float,
    Double,
    Pointer,
    Array,
    Record,  // A struct or a union.
    Function,
    Vector,
    Matrix
  };
  Kind kind = Kind::Int;
  Qualifiers qualifiers;
  int depth = 0;    // How many types it is derived through.
  Word length = 0;  // Of an array or a vector, or a matrix's side. 0 if unknown, or variable.
  Symbol* lengthVariable = nullptr;     // Holds an array's length, if that is not a constant.
  std::shared_ptr<const Type> element;  // What it points to, is an array of, or returns.
  Record* record = nullptr;
  std::shared_ptr<const Signature> signature;  // Null for a function declared only as `f()`.

  bool is(Kind wanted) const { return kind == wanted; }
  bool isInteger() const { return kind >= Kind::Bool && kind <= Kind::UnsignedLongLong; }
  bool isFloating() const { return kind == Kind::Float || kind == Kind::Double; }
  bool isArithmetic() const { return kind >= Kind::Bool && kind <= Kind::Double; }
  bool isScalar() const { return kind >= Kind::Bool && kind <= Kind::Pointer; }
  bool isCharacter() const { return kind >= Kind::Char && kind <= Kind::UnsignedChar; }
  bool isTensor() const { return kind == Kind::Vector || kind == Kind::Matrix; }
  /// It is always in memory, and the value of an expression of this type is its address.
  bool isAggregate() const { return kind == Kind::Array || kind == Kind::Record; }
};

struct Signature {
  std::vector<Type> parameters;
  bool isVariadic = false;
};

/// Which bits of an integer a bit-field is. With a width of 0, it is no bit-field.
struct Bits {
  int first = 0;
  int width = 0;
};

struct Member {
  std::string name;  // Empty for a struct or a union whose own members count as the outer one's.
  Type type;
  Word offset = 0;
  Bits bits;
};

struct Record {
  std::string name;  // "struct node"
  bool isUnion = false;
  bool isComplete = false;
  std::vector<Member> members;
  Word size = 0;
  int alignment = 1;
  int depth = 0;  // How many records nest in it.
  bool hasConst = false;
  std::shared_ptr<const ir::Shape> shape;
  std::shared_ptr<const ir::Aggregate> passing;
  // If it is a struct of a few scalars, in any nesting: those, with names such as "corner.x".
  std::vector<Member> scalars;
};

inline const Type kVoid{Type::Kind::Void};
inline const Type kBool{Type::Kind::Bool};
inline const Type kChar{Type::Kind::Char};
inline const Type kUnsignedChar{Type::Kind::UnsignedChar};
inline const Type kInt{Type::Kind::Int};
inline const Type kUnsigned{Type::Kind::Unsigned};
inline const Type kLong{Type::Kind::Long};
inline const Type kUnsignedLong{Type::Kind::UnsignedLong};
inline const Type kLongLong{Type::Kind::LongLong};
inline const Type kFloat{Type::Kind::Float};
inline const Type kDouble{Type::Kind::Double};

Type pointerTo(const Type& target);
Type arrayOf(const Type& element, Word length, Symbol* lengthVariable = nullptr);
Type functionOf(const Type& result, std::shared_ptr<const Signature> signature);
Type vectorOf(Word length);
Type matrixOf(Word side);
/// The integer of so many bytes that has a sign.
Type integerOf(Word bytes);

/// A constant array is an array of constants.
Type qualified(Type type, Qualifiers more);
Type unqualified(Type type);
/// What arithmetic makes of it: anything narrower becomes an int.
Type promoted(const Type& type);
/// Whether the two are the same, apart from lengths and parameters that one of them leaves open,
/// and from qualifiers.
bool isCompatible(const Type& a, const Type& b);
/// Likewise, but their qualifiers agree too.
bool isSame(const Type& a, const Type& b);

/// Whether it has a size, even if that is known only when the program runs.
bool isComplete(const Type& type);
std::optional<Word> constantSizeOf(const Type& type, ir::WordSize word);
int alignmentOf(const Type& type, ir::WordSize word);

bool hasSign(const Type& type);
/// The word's, for any type but `float` and an integer that is narrower.
ir::Size irSizeOf(const Type& type, ir::WordSize word);
/// Whether it has no sign and fills the word, so that it needs the IR's operations without a sign.
bool isUnsignedWord(const Type& type, ir::WordSize word);

/// Whether it is an integer of two words.
bool isWide(const Type& type, ir::WordSize word);
/// Whether a function takes or returns a struct or a union.
bool passesRecords(const Type& function);

/// As C writes it: `int (*)[3]`.
std::string nameOf(const Type& type);
/// The type of its values in structured SSA, where an address is an integer.
structured::Type valueTypeOf(const Type& type, ir::WordSize word);

}  // namespace spillway::front::c
