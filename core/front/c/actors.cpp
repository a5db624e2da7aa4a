// Actors, after Diderot's.
//
//   actor Ball(vec2 start) {           becomes Ball.new, which initializes the state,
//     vec2 position = start;
//     update { ... }                   Ball.update,
//     stabilize { ... }                and Ball.stabilize.
//   }
//   initially { new Ball(vec2(0, 1)); }
#include <fmt/format.h>

#include "core/front/c/library.h"
#include "core/front/c/parser.h"
#include "core/front/structured/flatten.h"

namespace spillway::front::c {

using structured::Body;

void Parser::actor() {
  in_.take();
  const Token& name = in_.expectName();
  const int index = static_cast<int>(unit_.actors.size());
  Symbol& symbol = declare(Symbol::Kind::Actor, std::string(name.text), kVoid, name.span);
  const Parameters given = in_.at("(") ? parameters() : Parameters();
  requireNames(given.symbols);

  Function& initializer =
      addActorFunction(symbol.name + std::string(structured::kInitializerSuffix), name.span);
  initializer.kind = Body::Kind::Initializer;
  initializer.actor = index;
  initializer.parameters = given.symbols;
  initializer.type =
      functionOf(kVoid, given.signature ? given.signature : std::make_shared<Signature>());
  if (passesRecords(initializer.type))
    throw InputError(name.span, "an actor's parameter cannot be a struct; use a pointer");
  initializer.body.children.push_back(
      {.kind = Stmt::Kind::Expression, .span = name.span, .exprs = given.lengths});
  symbol.function = &initializer;
  unit_.actors.push_back({.name = symbol.name, .initializer = &initializer});
  defer([this, index] { actorMembers(index); });
}

void Parser::actorMembers(int index) {
  Actor& actor = unit_.actors[index];
  Function& initializer = *actor.initializer;
  function_ = &initializer;
  in_.expect("{");
  scopes_.enter();
  for (Symbol* parameter : initializer.parameters) scopes_.add(*parameter);
  scopes_.enter();
  while (atType()) initializer.body.children.push_back(declaration(Symbol::Kind::State));
  initializer.end = initializer.span;

  for (const Symbol* parameter : initializer.parameters)
    if (scopes_.findHere(parameter->name) == nullptr)
      declare(Symbol::Kind::OutOfReach, parameter->name, kVoid, parameter->span);
  while (!in_.accept("}")) {
    if (!in_.at("update") && !in_.at("stabilize"))
      in_.refuse("the method update or stabilize, after all the state");
    const Token& name = in_.take();
    Function*& method = name.is("update") ? actor.update : actor.stabilize;
    if (method != nullptr)
      throw InputError(name.span, fmt::format("the actor already has the method {}", name.text));
    method = &addActorFunction(fmt::format("{}.{}", actor.name, name.text), name.span);
    method->kind = Body::Kind::Method;
    method->actor = index;
    if (in_.accept("(")) in_.expect(")");
    parseBody(*method, {});
  }
  if (actor.update == nullptr)
    throw InputError(initializer.span,
                     fmt::format("the actor {} needs an update method", quote(actor.name)));
  scopes_.leave();
  scopes_.leave();
  function_ = nullptr;
}

Function& Parser::addActorFunction(const std::string& name, SourceSpan span) {
  Function& function =
      unit_.functions.emplace_back(Function{.name = name, .span = span, .isDefined = true});
  unit_.definitions.push_back(&function);
  return function;
}

void Parser::initially() {
  const SourceSpan span = in_.take().span;
  if (initially_ != nullptr)
    throw InputError(
        span, fmt::format("there is already an 'initially' on line {}", initially_->span.line));
  initially_ = &addActorFunction("initially", span);
  initially_->mayChangeGlobals = true;
  if (in_.accept("(")) {
    do {
      if (!in_.at("max_actors") && !in_.at("max_steps")) in_.refuse("max_actors or max_steps");
      const Token& name = in_.take();
      in_.expect("=");
      const Word limit = checker_.constantInteger(conditional(), name.text);
      if (limit <= 0) throw InputError(name.span, fmt::format("{} must be positive", name.text));
      (name.is("max_actors") ? actorLimits_.actors : actorLimits_.steps) = limit;
    } while (in_.accept(","));
    in_.expect(")");
  }
  defer([this] { parseBody(*initially_, {}); });
}

/// Nothing if the next statement is none of `new`, `die` and `stabilize`.
std::optional<Stmt> Parser::actorStatement() {
  const std::size_t start = in_.position();
  const Token& word = in_.peek();
  if (dialect_ != Dialect::Extended || scopes_.find(word.text) != nullptr) return std::nullopt;

  if (word.is("die") || word.is("stabilize")) refuseInExpression(word);
  Stmt stmt;
  const bool isInMethod = function_->kind == Body::Kind::Method;
  if (in_.accept("new")) {
    if (!isInMethod && function_ != initially_)
      throw InputError(word.span, "'new' belongs in a method or in 'initially'");
    const Token& name = in_.expectName();
    stmt = {.kind = Stmt::Kind::New, .symbol = scopes_.find(name.text)};
    if (stmt.symbol == nullptr || stmt.symbol->kind != Symbol::Kind::Actor)
      throw InputError(name.span, fmt::format("there is no actor {}", quote(name.text)));
    stmt.exprs = checker_.argumentsFor(stmt.symbol->function->type, name.text,
                                       in_.at("(") ? arguments() : Exprs(), name.span);
  } else if (in_.accept("die") || in_.accept("stabilize")) {
    if (!isInMethod || function_ != unit_.actors[function_->actor].update)
      throw InputError(word.span, fmt::format("{} belongs in an update method", quote(word.text)));
    stmt.kind = word.is("die") ? Stmt::Kind::Die : Stmt::Kind::Stabilize;
  } else {
    return std::nullopt;
  }
  stmt.span = in_.spanFrom(start);
  in_.expect(";");
  return stmt;
}

/// A global's initializer, which may be any expression. If it calls a function that comes later, it
/// waits for the second reading.
void Parser::initializeWhenRun(Symbol& symbol) {
  if (starter_ == nullptr)
    starter_ = &unit_.functions.emplace_back(Function{.name = "globals.initialize",
                                                      .span = symbol.span,
                                                      .isDefined = true,
                                                      .mayChangeGlobals = true});
  const std::size_t statement = starter_->body.children.size();
  starter_->body.children.push_back({.kind = Stmt::Kind::Expression, .span = symbol.span});
  const auto parse = [this, &symbol, statement, start = in_.position()] {
    in_.seek(start);
    function_ = starter_;
    starterStatement_ = statement;
    body_ = {};
    initializeStatic(symbol);
    function_ = nullptr;
  };

  bool callsAhead = false;
  for (int open = 0; !in_.atEnd() && (open > 0 || !(in_.at(",") || in_.at(";")));) {
    const Token& token = in_.take();
    open += token.is("(") || token.is("{") || token.is("[")   ? 1
            : token.is(")") || token.is("}") || token.is("]") ? -1
                                                              : 0;
    callsAhead = callsAhead || (token.kind == Token::Kind::Name && in_.at("(") &&
                                !isKeyword(token.text) && scopes_.find(token.text) == nullptr &&
                                !isLibraryName(token.text) && !isTensorFunction(token.text));
  }
  if (!callsAhead) return parse();
  if (!isComplete(symbol.type))
    throw InputError(
        symbol.span,
        "this array needs its length, since it calls a function that is not yet declared");
  deferred_.emplace_back([this, parse, end = in_.position()] {
    parse();
    if (in_.position() != end) in_.refuse("';'");
  });
}

void Parser::callStarter() {
  if (starter_ == nullptr) return;
  std::erase_if(starter_->body.children, [](const Stmt& stmt) { return stmt.exprs.empty(); });
  if (starter_->body.children.empty()) return;
  starter_->span = starter_->body.children.front().span;
  starter_->end = starter_->body.children.back().span;
  unit_.definitions.push_back(starter_);
  Function* first = initially_ != nullptr      ? initially_
                    : linked_.contains("main") ? linked_["main"]->function
                                               : nullptr;
  if (first == nullptr) return;
  first->body.children.insert(first->body.children.begin(),
                              {.kind = Stmt::Kind::Expression,
                               .span = first->span,
                               .exprs = {checker_.call(*starter_, {}, first->span)}});
}

void Parser::finishActors() {
  if (dialect_ != Dialect::Extended || (unit_.actors.empty() && initially_ == nullptr)) return;
  for (const char* name : {"main", "initially"})
    if (const auto found = linked_.find(name); found != linked_.end())
      throw InputError(
          found->second->span,
          fmt::format("a program of actors starts at 'initially', so it cannot have a {} {}",
                      found->second->function != nullptr ? "function" : "global", name));
  checkActorsOnlyReadGlobals(unit_.actors);
  std::erase_if(statics_, [](const Symbol* symbol) { return !symbol->isDefined; });
  parseHelpers(
      unit_,
      schedulerFor(unit_.actors, actorLimits_, initially_ != nullptr, statics_.size(), unit_.word),
      (initially_ != nullptr ? initially_ : unit_.actors[0].initializer)->span);

  ir::Global& table = *std::ranges::find(unit_.globals, kTableOfGlobals, &ir::Global::name);
  for (const Symbol* symbol : statics_) {
    for (const Word offset : {Word{0}, unit_.globals[symbol->global].size}) {
      table.pointers.push_back({std::ssize(table.bytes), symbol->global, offset});
      table.bytes.append(unit_.word.bytes(), '\0');
    }
  }
}

}  // namespace spillway::front::c
