// Parses C by recursive descent, resolving names as it goes.
//
// A file is read twice. The first time bodies are skipped, so that by the second every function
// and actor is known, wherever it stands. Recursion is bounded by `limits::kNesting`, and chains
// such as `a + b + c` and `else if` are loops, so they may be of any length.
#pragma once

#include <functional>
#include <optional>
#include <stop_token>

#include "core/front/c/layout.h"
#include "core/front/c/scheduler.h"
#include "core/front/c/scopes.h"
#include "core/front/c/sources.h"
#include "core/front/c/tally.h"
#include "core/front/c/token_stream.h"
#include "core/front/c/type_checker.h"

namespace spillway::front::c {

void parseFile(Unit& unit, const Sources::File& file, Dialect dialect, Notes& notes,
               const std::stop_token& stop);
/// Adds functions that the compiler wrote, all placed at `span`. They see none of the user's names.
void parseHelpers(Unit& unit, std::string_view text, SourceSpan span);

/// Tokens of the compiler's own C, all placed at `span`.
Tokens helperTokens(Unit& unit, std::string_view text, SourceSpan span);

class Parser {
 public:
  Parser(Unit& unit, Dialect dialect, std::stop_token stop = {});
  void run(Tokens tokens);

 private:
  /// What comes before the names in a declaration.
  struct Specifiers {
    Type type;
    std::string_view storage;  // Such as "static" or "typedef", or nothing.
    bool isInline = false;
  };
  struct Parameters {
    std::vector<Symbol*> symbols;
    Exprs lengths;  // Of arrays in their types, to be worked out on entry.
    std::shared_ptr<const Signature> signature;  // Null for `()`.
  };
  struct Declarator {
    std::string name;  // Empty in a cast, or for a parameter that has none.
    SourceSpan span;
    Type type;
    std::optional<Parameters> parameters;  // If it is a function's.
    Exprs lengths;                         // Of arrays whose length is not a constant.
  };
  /// One `*`, `[3]` or `(int n)` of a declarator.
  struct Derivation {
    Type::Kind kind = Type::Kind::Pointer;
    SourceSpan span;
    Qualifiers qualifiers;
    const Expr* length = nullptr;
    std::optional<Parameters> parameters;
  };
  /// A value that an initializer gives, and where in its object that goes.
  struct Initial {
    Word offset;
    Bits bits;
    const Expr* value;
  };
  struct Initials {
    std::map<Word, Initial> values;                        // By their first bits.
    std::map<std::pair<Word, const Record*>, int> chosen;  // The member of each union.

    /// Of a scalar. Null for `{}`.
    const Expr* only() const { return values.empty() ? nullptr : values.begin()->second.value; }
  };
  /// One part of an array or a struct.
  struct Step {
    Member whole;
    Word index = 0;

    /// Returns whether no part is left.
    bool advance();
  };
  using Path = std::vector<Step>;

  struct NamedLabel {
    int number = 0;
    Token first;  // Its first mention.
    bool isPlaced = false;
  };
  /// What is known of the body that is being read.
  struct BodyState {
    int loops = 0;                         // Around this place.
    Stmt* choice = nullptr;                // The innermost switch.
    bool breaksSwitch = false;             // No loop is nearer.
    std::pair<std::size_t, int> lastCase;  // Where it ends, and its label.
    bool isInExpression = false;
    std::map<std::string_view, NamedLabel> labels;
    int labelsPlaced = 0;                      // But for the cases of switches that have ended.
    int casesPlaced = 0;                       // Of the innermost switch.
    std::optional<SourceSpan> variableLength;  // Where it has such an array.
  };

  // parser.cpp: the file and its functions.
  void declareLibrary();
  void externalDeclaration();
  bool atFunctionWithoutType() const;
  Function& declareFunction(const Declarator& declarator, std::string_view storage);
  void defineFunction(Declarator declarator, std::string_view storage);
  void receiveRecords(Function& function);
  static void checkMain(const Function& main);
  void defer(std::function<void()> parse);
  void parseBody(Function& function, const std::vector<Symbol*>& visible);
  void finishGlobals();
  Symbol& declare(Symbol::Kind kind, const std::string& name, const Type& type, SourceSpan span);
  void add(Symbol& symbol, SourceSpan span);

  // declarators.cpp: types.
  [[noreturn]] static void refuseUnknownType(const Token& name);
  bool atType(std::size_t ahead = 0) const;
  Specifiers specifiers();
  /// For `what`, which can have no storage class.
  Type plainSpecifiers(std::string_view what);
  Qualifiers qualifiers(bool* isInline = nullptr);
  Declarator declarator(const Type& base);
  std::vector<Derivation> derivations(Declarator& declarator);
  void derive(Declarator& declarator, Derivation derivation);
  Parameters parameters();
  static void requireNames(const std::vector<Symbol*>& parameters);
  Declarator typeName();
  Declarator typeInParentheses();

  // tags.cpp: struct, union and enum.
  Type tagged();
  Type enumerators();
  void members(Record& record);
  void member(const Type& base, const Record& record, Layout& layout);

  // declarations.cpp: variables.
  Stmt declaration(Symbol::Kind kind);
  bool staticAssertion();
  void declareOne(Symbol::Kind kind, std::string_view storage, const Declarator& declarator,
                  Stmt& sequence);
  void declareTypeName(const Declarator& declarator);
  Symbol& link(Symbol::Kind kind, const Declarator& declarator, std::string_view storage);
  void declareGlobal(const Declarator& declarator, std::string_view storage);
  void defineStatic(Symbol& symbol, const std::string& name);
  void initializeStatic(Symbol& symbol);
  static void noteConstant(Symbol& symbol, const Expr* value);
  Stmt declareLocal(Symbol::Kind kind, const Declarator& declarator);

  // initializers.cpp
  Initials initializer(Type& type);
  Word initializerList(const Member& object, Initials& initials);
  [[noreturn]] static void refuseSurplus(const Type& type, SourceSpan span);
  Member partAt(const Step& step, SourceSpan span) const;
  void designate(Path& path, Initials& initials);
  void forget(const Member& part, Initials& initials) const;
  Word initialize(const Member& part, const Expr* value, Initials& initials);
  void storeInGlobal(Symbol& symbol, const Initials& initials);
  void storeInGlobal(ir::Global& global, const Initial& initial);
  Exprs fillScalars(Symbol& object, const Initials& initials);
  Exprs fill(Symbol& object, const Initials& initials);
  const Expr* compoundLiteral(const Declarator& typeName);

  // jumps.cpp: switch and goto.
  int newLabel(std::string name, SourceSpan span);
  void noteUnstructured(std::string_view cause);
  NamedLabel& labelNamed(const Token& name);
  void refuseInExpression(const Token& token) const;
  void noteVariableLength(SourceSpan span);
  void checkLabels() const;
  Stmt gotoStatement();
  bool atLabel() const;
  Stmt label();
  int caseLabel(const Token& word);
  Stmt switchStatement();
  void checkNestingOfCases(const Stmt& body);
  void numberWideCases(Stmt& choice);

  // statements.cpp
  Stmt blockItem();
  Stmt statement();
  Stmt unlabelledStatement();
  Stmt simpleStatement();
  Stmt block();
  Stmt governed();
  Stmt ifStatement();
  Stmt loop();
  Stmt forLoop();
  Stmt loopBody(Stmt::Kind loop);
  std::vector<Assigned> assignedSince(std::size_t first);
  Stmt returnStatement();
  const Expr* test();
  const Expr* statementExpression();

  // expressions.cpp
  const Expr* expression();
  const Expr* assignment();
  const Expr* conditional();
  const Expr* binary(int leastPrecedence);
  const Expr* unary();
  const Expr* sizeOf();
  const Expr* postfix(std::size_t start, const Expr* expr);
  const Expr* selectMember(std::size_t start, const Expr* expr);
  const Expr* spelled(std::size_t start, const Expr* lvalue);
  const Expr* primary();
  const Expr* named();
  const Expr* generic();
  const Expr* fromLibrary(const Token& name);
  const Expr* libraryCall(const Token& name);
  const Expr* nextArgument(std::size_t start);
  const Expr* afterLengths(const Declarator& typeName, const Expr* expr);
  const Expr* noteChange(const Expr* target, const Expr* assignment);
  Exprs arguments();
  std::string stringLiteral();

  // actors.cpp
  void actor();
  void actorMembers(int index);
  Function& addActorFunction(const std::string& name, SourceSpan span);
  void initially();
  std::optional<Stmt> actorStatement();
  void initializeWhenRun(Symbol& symbol);
  void callStarter();
  void finishActors();

  Unit& unit_;
  Dialect dialect_;
  std::stop_token stop_;
  TokenStream in_;
  TypeChecker checker_;
  Scopes scopes_;
  Tally tally_;
  std::vector<std::function<void()>> deferred_;  // The second reading.
  std::vector<Symbol*> statics_;
  Word initializedBytes_ = 0;  // Of all statics, each up to its last value that is not 0.
  std::map<std::string, Symbol*> linked_;  // The functions and the globals of the file.

  Function* function_ = nullptr;  // Being parsed.
  BodyState body_;
  bool isMeasured_ = false;         // This is the operand of a `sizeof`.
  std::vector<Assigned> assigned_;  // So far in the function.

  Function* initially_ = nullptr;
  ActorLimits actorLimits_;
  Function* starter_ = nullptr;       // Gives globals the first values that are not constants.
  std::size_t starterStatement_ = 0;  // The one that is for the global in hand.
};

}  // namespace spillway::front::c
