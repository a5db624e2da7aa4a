// The file and its functions.
#include "core/front/c/parser.h"

#include "core/front/c/left_out.h"
#include "core/front/c/library.h"
#include "core/front/c/preprocessor.h"

namespace spillway::front::c {

Tokens helperTokens(Unit& unit, std::string_view text, SourceSpan span) {
  Notes none;
  Tokens tokens = preprocess(unit, text, 0, Dialect::Helper, none);
  for (Token& token : tokens) token.span = span;
  return tokens;
}

void parseFile(Unit& unit, const Sources::File& file, Dialect dialect, Notes& notes,
               const std::stop_token& stop) {
  Tokens tokens = preprocess(unit, file.text, file.number, dialect, notes);
  refuseWhatIsLeftOut(tokens);
  Parser(unit, dialect, stop).run(std::move(tokens));
  for (const Symbol* symbol : unit.addressedFunctions)
    if (!symbol->function->isDefined) unit.globals[symbol->global].importedAt = symbol->firstUse;
}

void parseHelpers(Unit& unit, std::string_view text, SourceSpan span) {
  Parser(unit, Dialect::Helper).run(helperTokens(unit, text, span));
}

Parser::Parser(Unit& unit, Dialect dialect, std::stop_token stop)
    : unit_(unit),
      dialect_(dialect),
      stop_(std::move(stop)),
      in_(helperTokens(unit, unit.spellings.emplace_back(libraryDeclarations(unit)), {})),
      checker_(unit) {}

void Parser::run(Tokens tokens) {
  declareLibrary();
  in_ = TokenStream(std::move(tokens));
  scopes_.enter();
  while (!in_.atEnd()) externalDeclaration();
  for (const auto& parse : deferred_) parse();
  finishGlobals();
  callStarter();
  finishActors();
}

void Parser::declareLibrary() {
  scopes_.enter();
  while (!in_.atEnd()) externalDeclaration();
  for (int size = 2; dialect_ == Dialect::Extended && size <= 3; ++size) {
    declare(Symbol::Kind::TypeName, fmt::format("vec{}", size), vectorOf(size), {});
    declare(Symbol::Kind::TypeName, fmt::format("mat{}", size), matrixOf(size), {});
  }
}

void Parser::externalDeclaration() {
  throwIfStopped(stop_);
  if (in_.accept(";")) return;
  if (dialect_ == Dialect::Extended && in_.at("actor")) return actor();
  if (dialect_ == Dialect::Extended && in_.at("initially")) return initially();
  if (atFunctionWithoutType()) return defineFunction(declarator(kInt), "");
  if (atType()) {
    declaration(Symbol::Kind::Global);
    return;
  }

  const Token& token = in_.peek();
  if (token.is("actor") || token.is("initially"))
    throw InputError(token.span, "actors are not C: they need a file whose name ends in .sw");
  if (token.kind != Token::Kind::Name) in_.refuse("a declaration");
  const bool looksDeclared =
      !isKeyword(token.text) && (in_.peek(1).kind == Token::Kind::Name || in_.peek(1).is("*"));
  if (looksDeclared) refuseUnknownType(token);
  throw InputError(token.span,
                   "a statement must be inside a function, such as int main(void) { ... }");
}

/// `main() {`, as old books have it.
bool Parser::atFunctionWithoutType() const {
  const Token& name = in_.peek();
  if (name.kind != Token::Kind::Name || isKeyword(name.text) || atType() || !in_.peek(1).is("("))
    return false;
  std::size_t close = 2;
  while (!in_.peek(close).is(")") && in_.peek(close).kind != Token::Kind::End) ++close;
  return in_.peek(close + 1).is("{") || atType(close + 1);
}

Function& Parser::declareFunction(const Declarator& declarator, std::string_view storage) {
  const bool isInline = storage == "inline";
  if (isInline) storage = {};
  if (!storage.empty() && storage != "extern" && (storage != "static" || function_ != nullptr))
    throw InputError(declarator.span, fmt::format("this function cannot be {}", storage));
  Symbol& symbol = link(Symbol::Kind::Function, declarator, storage);
  if (symbol.function == nullptr)
    symbol.function = &unit_.functions.emplace_back(Function{
        .name = symbol.name, .span = symbol.span, .symbol = &symbol, .isOnlyInline = isInline});
  if (function_ == nullptr && !isInline) symbol.function->isOnlyInline = false;
  symbol.function->type = symbol.type;
  return *symbol.function;
}

void Parser::defineFunction(Declarator declarator, std::string_view storage) {
  if (function_ != nullptr)
    throw InputError(declarator.span, "a function cannot be defined inside another");
  if (!declarator.parameters || !declarator.lengths.empty()) in_.refuse("';'");
  if (!declarator.type.signature) declarator.type.signature = std::make_shared<Signature>();
  Function& function = declareFunction(declarator, storage);
  if (function.isDefined)
    throw InputError(declarator.span,
                     fmt::format("{} is already defined on {}", quote(function.name),
                                 lineOf(function.span, declarator.span)));
  function.isDefined = true;
  function.mayChangeGlobals = function.isHelper = dialect_ == Dialect::Helper;
  function.span = declarator.span;
  function.parameters = declarator.parameters->symbols;
  function.body.children.push_back({.kind = Stmt::Kind::Expression,
                                    .span = function.span,
                                    .exprs = declarator.parameters->lengths});
  unit_.definitions.push_back(&function);
  if (!function.isHelper) checkFunctionCount(std::ssize(unit_.definitions), function.span);

  const std::vector<Symbol*> visible = function.parameters;
  requireNames(visible);
  receiveRecords(function);
  function.passing = checker_.signatureOf(function.type, function.type.signature->parameters);
  if (function.name == "main") checkMain(function);
  defer([this, &function, visible] { parseBody(function, visible); });
}

void Parser::receiveRecords(Function& function) {
  const auto addressOf = [&](const std::string& name, const Type& type, SourceSpan span) {
    checker_.sizeOf(type, span);
    return &unit_.symbols.emplace_back(Symbol{Symbol::Kind::Local, name, pointerTo(type), span});
  };
  for (Symbol*& parameter : function.parameters) {
    if (!parameter->type.is(Type::Kind::Record)) continue;
    const SourceSpan span = parameter->span;
    Symbol* const record =
        std::exchange(parameter, addressOf("&" + parameter->name, parameter->type, span));
    if (!record->isSmallStruct()) {
      record->through = parameter;
      continue;
    }
    record->isInitialized = true;
    const Expr* arriving = checker_.dereference(checker_.variable(*parameter, span), span);
    function.body.children.push_back(
        {.kind = Stmt::Kind::Declare,
         .span = span,
         .exprs = {checker_.store(checker_.variable(*record, span), arriving, span)},
         .symbol = record});
  }
  if (function.result().is(Type::Kind::Record))
    function.parameters.insert(function.parameters.begin(),
                               addressOf("&result", function.result(), function.span));
}

/// Skips the braces that come next, and has `parse` read them later.
void Parser::defer(std::function<void()> parse) {
  deferred_.emplace_back(
      [this, parse = std::move(parse), position = in_.position(), horizon = scopes_.horizon()] {
        if (dialect_ == Dialect::C) scopes_.lookOnlyTo(horizon);
        in_.seek(position);
        parse();
      });
  in_.skipBraces();
}

void Parser::checkMain(const Function& main) {
  const auto& [parameters, isVariadic] = *main.type.signature;
  const bool isUsual = parameters.empty() ||
                       (parameters.size() == 2 && parameters[0].isInteger() &&
                        parameters[0].kind < Type::Kind::LongLong &&
                        isCompatible(parameters[1], pointerTo(pointerTo(kChar))) && !isVariadic);
  if (!isUsual || !((main.result().isInteger() && main.result().kind < Type::Kind::LongLong) ||
                    main.result().is(Type::Kind::Void)))
    throw InputError(main.span, "main must be int main(void) or int main(int argc, char *argv[])");
}

void Parser::parseBody(Function& function, const std::vector<Symbol*>& visible) {
  Function* const outer = std::exchange(function_, &function);
  assigned_.clear();
  body_ = {};
  scopes_.enter();
  for (Symbol* symbol : visible) scopes_.add(*symbol);
  in_.expect("{");
  tally_.reachable = true;
  while (!in_.at("}")) function.body.children.push_back(blockItem());
  tally_.reachable = false;
  checkLabels();
  function.end = in_.take().span;
  scopes_.leave();
  function_ = outer;
}

/// Sizes are settled last, since a later declaration may give an array its length.
void Parser::finishGlobals() {
  Word total = 0;
  for (const auto& [name, symbol] : linked_) {
    if (symbol->function != nullptr) continue;
    ir::Global& global = unit_.globals[symbol->global];
    if (!symbol->isDefined) global.importedAt = symbol->firstUse;
    if (symbol->isDefined && !symbol->isStatic && dialect_ != Dialect::Helper)
      global.exportedAt = symbol->span;
  }
  for (const Symbol* symbol : statics_) {
    if (!symbol->isDefined) continue;
    const Word size = checker_.sizeOf(symbol->type, symbol->span)->number;
    refuseAbove(limits::kDataBytes, total += size, "bytes of globals", symbol->span);
    unit_.globals[symbol->global].size = size;
    unit_.globals[symbol->global].shape = shapeOf(symbol->type, unit_.word);
  }
}

Symbol& Parser::declare(Symbol::Kind kind, const std::string& name, const Type& type,
                        SourceSpan span) {
  Symbol& symbol = unit_.symbols.emplace_back(Symbol{kind, name, type, span});
  if (!name.empty()) add(symbol, span);
  return symbol;
}

void Parser::add(Symbol& symbol, SourceSpan span) {
  if (const Symbol* earlier = scopes_.findHere(symbol.name))
    throw InputError(span, fmt::format("{} is already declared on {}", quote(symbol.name),
                                       lineOf(earlier->span, span)));
  scopes_.add(symbol);
}

}  // namespace spillway::front::c
