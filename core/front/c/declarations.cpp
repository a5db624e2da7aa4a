// Variables: where each lives, and which declarations are of one and the same.
#include <fmt/format.h>

#include "core/front/c/parser.h"
#include "core/front/refusals.h"

namespace spillway::front::c {

/// `kind` says where it stands: in the file, in a body, or in an actor.
Stmt Parser::declaration(Symbol::Kind kind) {
  Stmt sequence{.span = in_.peek().span};
  if (staticAssertion()) return sequence;
  const Specifiers common = specifiers();
  sequence.span = in_.peek().span;
  if (in_.accept(";")) return sequence;
  for (bool isFirst = true; isFirst || in_.accept(","); isFirst = false) {
    const Declarator one = declarator(common.type);
    if (one.name.empty()) in_.refuse("a name");
    const bool isInline =
        common.isInline && common.storage.empty() && one.type.is(Type::Kind::Function);
    const std::string_view storage = isInline ? "inline" : common.storage;
    if (isFirst && one.parameters && in_.at("{") && storage != "typedef") {
      defineFunction(one, storage);
      return sequence;
    }
    declareOne(kind, storage, one, sequence);
  }
  in_.expect(";");
  return sequence;
}

/// False if there is none here.
bool Parser::staticAssertion() {
  const SourceSpan span = in_.peek().span;
  if (!in_.accept("_Static_assert")) return false;
  in_.expect("(");
  const bool holds = checker_.constantInteger(conditional(), "what is asserted") != 0;
  const std::string message = in_.accept(",") ? ": " + quote(stringLiteral()) : "";
  in_.expect(")");
  in_.expect(";");
  if (!holds) throw InputError(span, "this static assertion is false" + message);
  return true;
}

void Parser::declareOne(Symbol::Kind kind, std::string_view storage, const Declarator& declarator,
                        Stmt& sequence) {
  const bool hasLinkage = kind == Symbol::Kind::Global || storage == "extern";
  if (!declarator.lengths.empty()) {
    if (hasLinkage || storage == "static" || kind == Symbol::Kind::State)
      throw InputError(declarator.lengths[0]->span,
                       "this array's length must be a constant integer");
    sequence.children.push_back(
        {.kind = Stmt::Kind::Expression, .span = declarator.span, .exprs = declarator.lengths});
    noteVariableLength(declarator.span);
  }
  if (storage == "typedef") {
    declareTypeName(declarator);
  } else if (declarator.type.is(Type::Kind::Function)) {
    declareFunction(declarator, storage);
  } else if (declarator.type.is(Type::Kind::Void)) {
    throw InputError(declarator.span, "a variable cannot be void");
  } else if (hasLinkage) {
    declareGlobal(declarator, storage);
  } else if (storage == "static") {
    Symbol& symbol =
        declare(Symbol::Kind::Global, declarator.name, declarator.type, declarator.span);
    defineStatic(symbol, function_->name + "." + symbol.name);
    if (in_.accept("=")) initializeStatic(symbol);
  } else {
    sequence.children.push_back(declareLocal(kind, declarator));
  }
}

void Parser::declareTypeName(const Declarator& declarator) {
  const Symbol* earlier = scopes_.findHere(declarator.name);
  if (earlier == nullptr || earlier->kind != Symbol::Kind::TypeName ||
      !isSame(earlier->type, declarator.type))
    declare(Symbol::Kind::TypeName, declarator.name, declarator.type, declarator.span);
  Record* record = declarator.type.record;
  if (record != nullptr && record->name.ends_with('}')) record->name = declarator.name;
}

/// All the declarations of a name that has linkage, in any scope, are of one variable or function.
Symbol& Parser::link(Symbol::Kind kind, const Declarator& declarator, std::string_view storage) {
  const auto& [name, span, type, parameters, lengths] = declarator;
  Symbol*& symbol = linked_[name];
  const bool isStatic = storage == "static";
  if (symbol == nullptr) {
    symbol = &unit_.symbols.emplace_back(Symbol{kind, name, type, span});
    symbol->isStatic = isStatic;
  } else if (!isCompatible(symbol->type, type)) {
    throw InputError(span,
                     fmt::format("{} has {} on {}", quote(name),
                                 type.is(Type::Kind::Function) ? "other types" : "another type",
                                 lineOf(symbol->span, span)));
  } else if (symbol->isStatic && function_ != nullptr && symbol->span.file == span.file &&
             symbol->span.line > span.line) {
    throw InputError(symbol->span, fmt::format("{} is declared without static on line {}",
                                               quote(name), span.line));
  } else if (symbol->isStatic != isStatic &&
             (isStatic || (kind == Symbol::Kind::Global && storage != "extern"))) {
    throw InputError(span, fmt::format("{} is declared {} static on {}", quote(name),
                                       isStatic ? "without" : "as", lineOf(symbol->span, span)));
  }
  if (type.is(Type::Kind::Function) ? !symbol->type.signature : !isComplete(symbol->type))
    symbol->type = type;
  if (scopes_.findHere(name) != symbol) add(*symbol, span);
  return *symbol;
}

/// It may be declared many times, and initialized once.
void Parser::declareGlobal(const Declarator& declarator, std::string_view storage) {
  if (storage == "auto" || storage == "register")
    throw InputError(declarator.span, fmt::format("a global cannot be {}", storage));
  Symbol& symbol = link(Symbol::Kind::Global, declarator, storage);
  const bool wasDefined = symbol.isDefined;
  if (symbol.global < 0) defineStatic(symbol, symbol.name);
  symbol.isDefined = wasDefined || storage != "extern" || in_.at("=");
  if (isComplete(symbol.type) && !constantSizeOf(symbol.type, unit_.word))
    throw InputError(declarator.span, "this array's length must be a constant integer");
  if (!in_.accept("=")) return;
  if (function_ != nullptr)
    throw InputError(declarator.span,
                     "inside a function, an extern variable cannot be initialized");
  if (std::exchange(symbol.isInitialized, true))
    throw InputError(declarator.span,
                     fmt::format("{} is already declared on {}", quote(symbol.name),
                                 lineOf(symbol.span, declarator.span)));
  dialect_ == Dialect::Extended ? initializeWhenRun(symbol) : initializeStatic(symbol);
}

void Parser::defineStatic(Symbol& symbol, const std::string& name) {
  checker_.addGlobal(symbol, name);
  symbol.isDefined = true;
  statics_.push_back(&symbol);
  refuseAbove(limits::kFunctions, std::ssize(statics_), "globals in the file", symbol.span);
}

void Parser::initializeStatic(Symbol& symbol) {
  const Initials initials = initializer(symbol.type);
  storeInGlobal(symbol, initials);
  if (!symbol.type.isAggregate()) noteConstant(symbol, initials.only());
}

void Parser::noteConstant(Symbol& symbol, const Expr* value) {
  if (value != nullptr && symbol.type.qualifiers == Qualifiers{.isConst = true})
    symbol.known = value->known;
}

Stmt Parser::declareLocal(Symbol::Kind kind, const Declarator& declarator) {
  Symbol& symbol = declare(kind, declarator.name, declarator.type, declarator.span);
  Stmt stmt{.kind = Stmt::Kind::Declare, .span = declarator.span, .symbol = &symbol};
  const bool isAggregate = symbol.type.isAggregate();
  if (kind == Symbol::Kind::State) {
    if (isAggregate || symbol.type.qualifiers.isVolatile)
      throw InputError(symbol.span, fmt::format("an actor's state cannot be {}",
                                                !isAggregate                    ? "volatile"
                                                : symbol.type.record != nullptr ? "a struct"
                                                                                : "an array"));
    unit_.actors[function_->actor].state.push_back(&symbol);
  }

  if (in_.accept("=")) {
    const std::size_t start = in_.position();
    const Initials initials = initializer(symbol.type);
    stmt.span = spanning(stmt.span, in_.spanFrom(start));
    if (isAggregate)
      stmt.exprs = fill(symbol, initials);
    else
      stmt.value = initials.only();
    tally_.add(stmt.value);
    noteConstant(symbol, stmt.value);
    symbol.isInitialized = !symbol.firstUse;
    if (!isAggregate && stmt.value == nullptr)
      stmt.value = checker_.convert(checker_.literal(kInt, 0, stmt.span), symbol.type);
  }
  // If its own initializer mentions it, it must exist before that is evaluated.
  if (symbol.firstUse && stmt.value != nullptr && !symbol.isAddressed)
    stmt.exprs = {checker_.store(checker_.variable(symbol, symbol.span),
                                 std::exchange(stmt.value, nullptr), stmt.span)};
  if (!constantSizeOf(symbol.type, unit_.word)) {
    stmt.value = checker_.sizeOf(symbol.type, symbol.span);
    noteVariableLength(symbol.span);
  }
  return stmt;
}

}  // namespace spillway::front::c
