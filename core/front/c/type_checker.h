// Makes expressions by C's rules of typing, or refuses to.
//
// The parser says what was written, and the type checker answers with what it means: a tree of the
// IR's operations in which nothing is implicit. Each function throws InputError for a misuse.
#pragma once

#include <map>
#include <string_view>

#include "core/front/c/lexer.h"
#include "core/front/c/tree.h"

namespace spillway::front::c {

using Exprs = std::vector<const Expr*>;

class TypeChecker {
 public:
  explicit TypeChecker(Unit& unit) : unit_(unit) {}

  // literals.cpp
  const Expr* number(const Token& token);
  const Expr* character(const Token& token);
  /// The bytes of a string or a character, without a final 0.
  static std::string bytesOf(const Token& token);
  const Expr* string(const std::string& bytes, SourceSpan span);

  // type_checker.cpp
  const Expr* literal(const Type& type, Word value, SourceSpan span);
  const Expr* variable(Symbol& symbol, SourceSpan span);
  /// Gives an lvalue that has just been made the name by which the source knows it.
  const Expr* spelled(const Expr* lvalue, std::string_view text);
  /// Arithmetic that could outgrow its type is given that type's size.
  Expr* operation(structured::Operator op, const Type& type, const Exprs& operands, SourceSpan span,
                  std::string_view text = {});
  /// The same bits, seen as another type.
  const Expr* retype(const Expr* expr, const Type& type);
  /// The value, which `symbol` keeps so that it can be used again without being evaluated again.
  const Expr* let(Symbol& symbol, const Expr* value);
  Symbol& unnamed(const Type& type);
  /// Gives the symbol a global of its own, of no size yet.
  void addGlobal(Symbol& symbol, const std::string& name);

  /// An array becomes a pointer to its first element, a function its address, and `void` is
  /// refused.
  const Expr* value(const Expr* expr);
  /// As in an assignment, an argument or a return.
  const Expr* convert(const Expr* expr, const Type& to);
  const Expr* cast(const Expr* expr, const Type& to, SourceSpan span);
  /// An integer that is 0 just when the scalar is.
  const Expr* condition(const Expr* expr);
  const Expr* sizeOf(const Type& type, SourceSpan span);
  /// `what` is for the message: "an array's length".
  Word constantInteger(const Expr* expr, std::string_view what);

  // operators.cpp
  const Expr* unary(std::string_view op, const Expr* operand, SourceSpan span);
  const Expr* binary(std::string_view op, const Expr* left, const Expr* right, SourceSpan span);
  const Expr* conditional(const Expr* test, const Expr* yes, const Expr* no, SourceSpan span);
  const Expr* comma(const Expr* first, const Expr* second);
  const Expr* index(const Expr* base, const Expr* subscript, SourceSpan span);
  const Expr* addressOf(const Expr* object, SourceSpan span);
  const Expr* dereference(const Expr* pointer, SourceSpan span);
  /// `op` is empty for `=`, and `+` for `+=`.
  const Expr* assign(std::string_view op, const Expr* target, const Expr* source, SourceSpan span);
  /// Unlike `assign`, this checks nothing. Requires: the value has been converted.
  const Expr* store(const Expr* target, const Expr* value, SourceSpan span);
  const Expr* increment(std::string_view op, const Expr* target, bool isPostfix, SourceSpan span);

  /// `({ ... })`, whose last expression is `last`, if it has one.
  const Expr* block(Stmt block, const Expr* last);

  // records.cpp
  static std::vector<int> pathToMember(const Type& record, const Token& name);
  const Expr* member(const Expr* record, const Token& name, SourceSpan span);
  /// What lies at an offset from the address.
  Expr* partOf(const Expr* address, const Member& part, SourceSpan span);
  /// Likewise, of a small struct, whose address this does not take.
  const Expr* partOf(Symbol& record, const Member& part, SourceSpan span);
  /// Memory in the frame, which lasts as long as the call.
  Symbol& temporary(const Type& type, SourceSpan span, const std::string& purpose);
  /// With commas between them.
  const Expr* inTurn(const Exprs& exprs);
  /// Stores zeros in at least these stretches of an object. The address is evaluated many times.
  Exprs clear(const Expr* address, const Type& type, std::span<const std::pair<Word, Word>> gaps);

  // tensors.cpp
  const Expr* construct(const Type& type, const Exprs& parts, SourceSpan span);
  const Expr* element(const Expr* tensor, Word number, SourceSpan span);
  /// Requires: `isTensorFunction(name)`.
  const Expr* tensorCall(std::string_view name, const Exprs& arguments, SourceSpan span);

  // calls.cpp
  const Expr* call(const Function& callee, const Exprs& arguments, SourceSpan span);
  /// Of a function or of a pointer to one.
  const Expr* call(const Expr* callee, const Exprs& arguments, SourceSpan span);
  /// As a function returns it.
  const Expr* result(const Function& function, const Expr* value);
  Exprs argumentsFor(const Type& function, std::string_view name, const Exprs& arguments,
                     SourceSpan span);
  /// For a function of this result that is given values of these types. Null if all are plain.
  std::shared_ptr<const ir::Signature> signatureOf(const Type& function,
                                                   const std::vector<Type>& arguments) const;
  /// The address of a `va_list`.
  const Expr* listIn(const Expr* list);
  const Expr* nextArgument(const Expr* list, const Type& type, SourceSpan span);
  /// A call of the library that is one operation of the IR. Null if the name is no such function.
  const Expr* intrinsic(std::string_view name, const Exprs& arguments, SourceSpan span);

 private:
  Expr* make(Expr::Kind kind, const Type& type, SourceSpan span, const Exprs& operands = {},
             std::string_view text = {});
  const Type& keep(const Type& type);
  Symbol& globalFor(const Expr* string);
  const Expr* callHelper(std::string_view name, const Exprs& arguments, SourceSpan span);
  const Expr* toFloating(const Expr* expr, const Type& to);
  const Expr* fromFloating(const Expr* expr, const Type& to);

  const Expr* convertScalar(const Expr* expr, const Type& to);
  const Expr* convertInteger(const Expr* expr, const Type& to);
  const Expr* zeroOrOne(const Expr* expr);
  const Expr* withLiteral(ir::Op op, const Type& type, const Expr* left, Word right);
  /// A literal in place of a known number, if that was made from `operands` that are all literals.
  const Expr* folded(const Expr* expr, const Exprs& operands);

  const Expr* arithmetic(std::string_view op, const Expr* left, const Expr* right, SourceSpan span);
  const Expr* compare(std::string_view op, const Expr* left, const Expr* right, SourceSpan span);
  const Expr* pointerArithmetic(std::string_view op, const Expr* left, const Expr* right,
                                SourceSpan span);
  const Expr* tensorArithmetic(std::string_view op, const Expr* left, const Expr* right,
                               SourceSpan span);
  /// The address of an object, be it only a value's.
  const Expr* locate(const Expr* object, std::optional<SourceSpan> at = std::nullopt);
  /// The struct at this address, as a value.
  const Expr* transient(const Expr* address, SourceSpan span);
  const Expr* copy(const Expr* target, const Expr* source, SourceSpan span);
  /// Has a helper clear or copy a whole object.
  const Expr* loopOver(std::string_view verb, const Type& type, Exprs addresses, SourceSpan span);

  /// With no name, it calls the address.
  const Expr* callAt(const Type& function, std::string_view name, const Expr* address,
                     const Exprs& arguments, bool isOwn, SourceSpan span);
  const Expr* acrossCall(const Expr* value);
  /// Null if the format is one that only the system's printf has.
  const Expr* printf(const Exprs& arguments, SourceSpan span);

  // wide.cpp
  struct Halves {
    const Expr* low;
    const Expr* high;
  };
  /// They can be evaluated many times, once `before` has been.
  Halves halvesOf(const Expr* wide, Exprs& before);
  const Expr* wideOperation(Op op, const Type& type, const Exprs& operands, SourceSpan span);
  const Expr* wideByHelper(Op op, const Exprs& operands, SourceSpan span);
  /// One of the two types is wide, and both are integers or pointers.
  const Expr* convertWide(const Expr* expr, const Type& to);

  Unit& unit_;
  std::map<Type::Kind, const Type*> plainTypes_;
};

bool isTensorFunction(std::string_view name);
bool isNullPointer(const Expr* expr);
void checkArgumentCount(std::string_view callee, std::size_t wanted, const Exprs& arguments,
                        SourceSpan span);
[[noreturn]] void refuseOperands(std::string_view op, const Expr* left, const Expr* right,
                                 SourceSpan span);

}  // namespace spillway::front::c
