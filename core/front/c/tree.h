// A checked program, as a tree.
//
// Little of C is left in it. Names are resolved, conversions and address arithmetic are spelled
// out as the IR's operations, and `&&` and `||` have become `?:`.
#pragma once

#include <deque>
#include <map>
#include <memory_resource>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/text.h"
#include "core/front/c.h"
#include "core/front/c/types.h"

namespace spillway::front::c {

using ir::Op;

class Sources;
struct Function;
struct Stmt;

/// A value that is known before the run: a number, or the address of a global plus a number.
struct Constant {
  Word value = 0;
  int global = -1;

  bool isNumber() const { return global < 0; }
};

struct Symbol {
  enum class Kind {
    Local,
    State,   // Of an actor.
    Global,  // Or a static local, or a string literal.
    Constant,
    TypeName,
    Function,
    Actor,
    OutOfReach,  // An actor's parameter, as its methods see it.
  };
  Kind kind = Kind::Local;
  std::string name;  // Empty for a value that the compiler needs twice.
  Type type;
  SourceSpan span;
  bool isAddressed = false;  // Then even a local lives in memory.
  bool isInitialized = false;
  int global = -1;
  std::optional<Constant> known;  // Of a Constant, or a `const` variable that starts as one.
  Function* function = nullptr;   // An Actor's is its initializer.
  Symbol* through = nullptr;  // The pointer by which a large struct that is a parameter is reached.
  bool isStatic = false;      // Of one that has linkage.
  bool isDefined = false;     // Of a global, or of a tag.
  bool isTemporary = false;   // A local that no statement declares.
  std::optional<SourceSpan> firstUse;  // Of a variable, or of a function's address.

  /// Unless its address is taken, each of its scalars is a variable of its own.
  bool isSmallStruct() const {
    return kind == Kind::Local && !isTemporary && type.record != nullptr &&
           !type.record->scalars.empty() && !type.qualifiers.isVolatile;
  }
};

/// A file may have millions of these, so each is small and owns nothing: see `TypeChecker::make`.
struct Expr {
  enum class Kind : std::uint8_t {
    Literal,      // `number`
    String,       // `text`. It gets a global only if its address is needed.
    Variable,     // `symbol`; or of a small struct, the part at the offset `number`.
    Address,      // &symbol
    Deref,        // *a
    Element,      // a[number], of a tensor.
    Field,        // The `bits` of a.
    Block,        // `block`, and then a, if there is one.
    Retype,       // a, whose bits stay as they are.
    Operation,    // op(a, ...), with `text` if it takes one.
    Cons,         // The tensor of a, ...
    Conditional,  // a ? b : c
    Comma,        // a, b
    Assign,       // a = b
    Postfix,      // Likewise, but giving what a was before.
    Target,       // What the innermost assignment is about to replace.
    Let,          // a, which from here on is also the value of `symbol`.
  };
  const Type& type;
  std::span<const Expr* const> operands;
  SourceSpan span;
  Kind kind = Kind::Literal;
  bool isZeroOrOne = false;
  bool isTransient = false;       // It is, or is part of, a struct that is only a value.
  bool assigns = false;           // It, or some part of it.
  bool isWrittenThrough = false;  // A pointer that the library is given, to store by.
  ir::Size size = ir::Size::Word;
  Bits bits;
  structured::Operator op;
  Word number = 0;
  std::string_view text;  // Of an lvalue: how the source writes it, if that is short.
  const std::shared_ptr<const ir::Signature>* signature = nullptr;
  Symbol* symbol = nullptr;
  const Stmt* block = nullptr;

  const Symbol* pointee = nullptr;   // The variable that it points into, if that is plain to see.
  std::optional<Constant> known;     // Only if it has no effect.
  const Expr* whenUnused = nullptr;  // A shorter way to have its effect.
  int instructions = 0;              // It becomes at least so many.
};

/// The tensor or the integer of which an lvalue is an element or a bit-field, or else itself.
inline const Expr* wholeOf(const Expr* lvalue) {
  while (lvalue->kind == Expr::Kind::Element || lvalue->kind == Expr::Kind::Field)
    lvalue = lvalue->operands[0];
  return lvalue;
}

/// The variable that an lvalue is or is part of, if that is plain to see.
inline const Symbol* variableOf(const Expr* lvalue) {
  lvalue = wholeOf(lvalue);
  return lvalue->kind == Expr::Kind::Deref ? lvalue->operands[0]->pointee : lvalue->symbol;
}

struct Assigned {
  const Symbol* symbol;
  SourceSpan span;
};

struct Stmt {
  enum class Kind {
    Expression,  // Evaluates `exprs`.
    Declare,     // `symbol` starts as `value`, if any. An aggregate's `exprs` fill it in.
    Block,       // `children`, in a scope of their own.
    Sequence,    // `children`, in the scope around them.
    If,          // One child for each of the tests in `exprs`, and then one for the last `else`.
    While,       // The test is `value`, the body is the child, and `exprs` are a `for`'s step.
    DoWhile,
    Switch,  // On `value`, among `cases`, or `otherwise`. The child is followed by `label`.
    BreakSwitch,
    Label,
    Goto,  // To `label`.
    Break,
    Continue,
    Return,  // With `value`, if any.
    New,     // An actor `symbol`, from `exprs`.
    Die,
    Stabilize,
  };
  Kind kind = Kind::Sequence;
  SourceSpan span;
  const Expr* value = nullptr;  // For an array of variable length, its size.
  std::vector<const Expr*> exprs;
  const Symbol* symbol = nullptr;
  std::vector<Stmt> children;
  std::vector<Assigned> assigned;  // What a loop or a switch assigns, each once.
  int label = -1;
  int otherwise = -1;
  std::map<Word, int> cases;  // The label for each value.
  bool hasLabel = false;      // It is one, or has one inside that is reached from outside.
};

/// A function, a method, or the initializer of an actor's state.
struct Function {
  std::string name;
  SourceSpan span;
  Symbol* symbol = nullptr;  // None if it is an actor's.
  Type type = functionOf(kVoid, nullptr);
  // A struct is passed as the address of a copy. If it returns one, that is to go where its first
  // parameter points.
  std::vector<Symbol*> parameters;
  bool isDefined = false;
  bool isHelper = false;
  bool isLibrary = false;
  bool isOnlyInline = false;      // So no other file can call this definition.
  bool mayChangeGlobals = false;  // Even in a program of actors.
  std::shared_ptr<const ir::Signature> passing;
  Stmt body;
  SourceSpan end;
  std::vector<std::string> labels;
  std::string whyUnstructured;  // Such as "a label". Empty if it is structured.

  structured::Body::Kind kind = structured::Body::Kind::Function;
  int actor = 0;
  std::optional<Assigned> changedGlobal;  // The first.
  std::vector<const Function*> callees;

  const Type& result() const { return *type.element; }
};

struct Actor {
  std::string name;
  std::vector<const Symbol*> state;
  Function* initializer = nullptr;
  Function* update = nullptr;
  Function* stabilize = nullptr;  // Optional.
};

/// A whole file. It owns every part of the tree, and the parts point at each other.
struct Unit {
  ir::WordSize word;
  Processor processor = Processor::None;
  Sources* sources = nullptr;
  std::set<std::string, std::less<>>
      definedElsewhere;               // By other files, in place of the library's.
  std::deque<std::string> spellings;  // Of the tokens that macros make.
  std::deque<Record> records;
  std::deque<Stmt> blocks;  // Of statement expressions.
  std::deque<Symbol> symbols;
  std::deque<Type> types;
  std::deque<std::shared_ptr<const ir::Signature>> signatures;
  std::vector<const Symbol*> addressedFunctions;
  std::pmr::monotonic_buffer_resource exprs;  // With their operands and texts.
  std::int64_t exprCount = 0;
  std::deque<Function> functions;

  std::vector<Function*> definitions;  // In order.
  std::vector<Actor> actors;
  std::vector<ir::Global> globals;
  NamePool globalNames;
  std::map<std::string, Symbol*> strings;
  std::map<std::string, const Function*, std::less<>> helpers;
};

}  // namespace spillway::front::c
