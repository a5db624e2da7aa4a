// Expressions, by precedence climbing. What they mean is the type checker's business.
#include <fmt/format.h>

#include <array>

#include "core/front/c/headers.h"
#include "core/front/c/library.h"
#include "core/front/c/parser.h"
#include "core/front/refusals.h"

namespace spillway::front::c {
namespace {

/// `=`, `+=`, `<<=` and so on.
bool isAssignment(const Token& token) {
  return token.kind == Token::Kind::Punctuator && token.text.back() == '=' && !token.is("==") &&
         !token.is("!=") && !token.is("<=") && !token.is(">=");
}

bool isPrefix(const Token& token) {
  constexpr auto kPrefixes =
      std::to_array<std::string_view>({"+", "-", "!", "~", "*", "&", "++", "--"});
  return token.kind == Token::Kind::Punctuator && std::ranges::count(kPrefixes, token.text) > 0;
}

[[noreturn]] void refuseUnknown(const Token& name, bool isCalled) {
  if (isCalled)
    throw InputError(
        name.span,
        fmt::format(
            "the function {} is neither in this file nor in Spillway's part of the C library",
            quote(name.text)));
  throw InputError(name.span, fmt::format("{} is not declared", quote(name.text)));
}

/// Until the whole file has been seen once, it may not be known what a function is.
[[noreturn]] void refuseCallOutsideBody(const Token& name) {
  throw InputError(name.span,
                   fmt::format("{} cannot be called here, outside any function", quote(name.text)));
}

}  // namespace

const Expr* Parser::expression() {
  const Expr* expr = assignment();
  while (in_.accept(",")) expr = checker_.comma(expr, assignment());
  // A struct whose members are not known has no value, and no size.
  if (expr->type.is(Type::Kind::Record) && !in_.at(")")) checker_.value(expr);
  return expr;
}

const Expr* Parser::assignment() {
  const std::size_t start = in_.position();
  const Expr* target = conditional();
  if (!isAssignment(in_.peek())) return target;
  const TokenStream::Level level(in_);
  std::string_view op = in_.take().text;
  op.remove_suffix(1);
  const Expr* source = assignment();
  return noteChange(target, checker_.assign(op, target, source, in_.spanFrom(start)));
}

const Expr* Parser::conditional() {
  const std::size_t start = in_.position();
  const Expr* test = binary(1);
  if (!in_.accept("?")) return test;
  const TokenStream::Level level(in_);
  const Expr* yes = expression();
  in_.expect(":");
  const Expr* no = conditional();
  return checker_.conditional(test, yes, no, in_.spanFrom(start));
}

const Expr* Parser::binary(int leastPrecedence) {
  const std::size_t start = in_.position();
  const Expr* left = unary();
  while (precedenceOf(in_.peek()) >= leastPrecedence) {
    const Token& op = in_.take();
    const Expr* right = binary(precedenceOf(op) + 1);
    // An expression of several lines is placed at each operator, which is what may fault.
    const SourceSpan span = in_.spanFrom(start);
    left = checker_.binary(op.text, left, right, span.line == op.span.line ? span : op.span);
  }
  return left;
}

const Expr* Parser::unary() {
  const TokenStream::Level level(in_);
  const std::size_t start = in_.position();
  if (in_.at("sizeof") || in_.at("_Alignof")) return sizeOf();
  if (in_.at("(") && atType(1)) {
    const Declarator to = typeInParentheses();
    if (in_.at("{")) return postfix(start, compoundLiteral(to));
    const Expr* operand = unary();
    return afterLengths(to, checker_.cast(operand, to.type, in_.spanFrom(start)));
  }
  if (!isPrefix(in_.peek())) return postfix(start, primary());

  const std::string_view op = in_.take().text;
  const Expr* operand = unary();
  const SourceSpan span = in_.spanFrom(start);
  if (op == "*") return spelled(start, checker_.dereference(operand, span));
  if (op == "&") return checker_.addressOf(operand, span);
  if (op == "++" || op == "--")
    return noteChange(operand, checker_.increment(op, operand, false, span));
  return checker_.unary(op, operand, span);
}

const Expr* Parser::sizeOf() {
  const std::size_t start = in_.position();
  const bool wantsSize = in_.take().is("sizeof");
  const std::size_t operand = in_.position();
  Declarator measured;
  const Expr* expr = nullptr;
  // What is only measured is never evaluated, so it need not be defined.
  const bool wasMeasured = std::exchange(isMeasured_, true);
  if (in_.at("(") && atType(1)) {
    measured = typeInParentheses();
    if (in_.at("{")) expr = postfix(operand, compoundLiteral(measured));
  } else {
    expr = unary();
  }
  isMeasured_ = wasMeasured;
  const SourceSpan span = in_.spanFrom(start);
  if (expr != nullptr && expr->kind == Expr::Kind::Field)
    throw InputError(span, "a bit-field has no size in bytes");
  if (expr != nullptr) measured.type = expr->type;
  const Expr* size = checker_.sizeOf(measured.type, span);
  return wantsSize ? afterLengths(measured, size)
                   : checker_.literal(kUnsignedLong, alignmentOf(measured.type, unit_.word), span);
}

/// The expression, preceded by the working out of any variable lengths in the type.
const Expr* Parser::afterLengths(const Declarator& typeName, const Expr* expr) {
  for (const Expr* length : typeName.lengths) expr = checker_.comma(length, expr);
  return expr;
}

const Expr* Parser::postfix(std::size_t start, const Expr* expr) {
  while (true) {
    if (in_.accept("[")) {
      const Expr* subscript = expression();
      in_.expect("]");
      expr = spelled(start, checker_.index(expr, subscript, in_.spanFrom(start)));
    } else if (in_.at("++") || in_.at("--")) {
      const std::string_view op = in_.take().text;
      expr = noteChange(expr, checker_.increment(op, expr, true, in_.spanFrom(start)));
    } else if (in_.at(".") || in_.at("->")) {
      expr = spelled(start, selectMember(start, expr));
    } else if (in_.at("(")) {
      const Exprs given = arguments();
      expr = checker_.call(expr, given, in_.spanFrom(start));
    } else {
      return expr;
    }
  }
}

const Expr* Parser::selectMember(std::size_t start, const Expr* expr) {
  const Token& mark = in_.take();
  if (mark.is(".") && expr->type.is(Type::Kind::Vector)) {
    if (!in_.at("x") && !in_.at("y") && !in_.at("z")) in_.refuse("x, y or z");
    const Word axis = in_.take().text[0] - 'x';
    return checker_.element(expr, axis, in_.spanFrom(start));
  }
  const Type& type = expr->type;
  const bool isRecord = type.is(Type::Kind::Record);
  const bool pointsToOne = type.element && !type.is(Type::Kind::Function) && type.element->record;
  if (mark.is(".") ? !isRecord : !pointsToOne)
    throw InputError(mark.span, fmt::format("{} cannot follow a value of type {}{}",
                                            quote(mark.text), nameOf(type),
                                            isRecord      ? "; use '.'"
                                            : pointsToOne ? "; use '->'"
                                                          : ""));
  const Token& name = in_.expectName();
  const SourceSpan span = in_.spanFrom(start);
  return checker_.member(isRecord ? expr : checker_.dereference(expr, span), name, span);
}

/// What is read from `a[i].x` is named so, if that is short and plain.
const Expr* Parser::spelled(std::size_t start, const Expr* lvalue) {
  constexpr std::size_t kLongest = 20;
  std::string text;
  for (const Token& token : std::span(in_.all()).subspan(start, in_.position() - start)) {
    const bool isPlain = token.kind == Token::Kind::Name || token.kind == Token::Kind::Number ||
                         token.is("->") ||
                         (token.text.size() == 1 &&
                          std::string_view("[].+-*").find(token.text) != std::string::npos);
    if (!isPlain || text.append(token.text).size() > kLongest) return lvalue;
  }
  return checker_.spelled(lvalue, text);
}

const Expr* Parser::primary() {
  const std::size_t start = in_.position();
  const Token& token = in_.peek();
  if (token.kind == Token::Kind::Number) return checker_.number(in_.take());
  if (token.kind == Token::Kind::Character) return checker_.character(in_.take());
  if (token.kind == Token::Kind::String) {
    const std::string bytes = stringLiteral();
    return checker_.string(bytes, in_.spanFrom(start));
  }
  const bool quoteFollows =
      in_.peek(1).kind == Token::Kind::Character || in_.peek(1).kind == Token::Kind::String;
  if (quoteFollows && (token.is("L") || token.is("u") || token.is("U") || token.is("u8")))
    throw InputError(token.span, "wide characters and strings are not supported");
  if (token.kind == Token::Kind::Name && !isKeyword(token.text)) return named();
  if (in_.at("_Generic")) return generic();
  if (!in_.accept("(")) in_.refuse("an expression");
  const Expr* inner = in_.at("{") ? statementExpression() : expression();
  in_.expect(")");
  return inner;
}

const Expr* Parser::generic() {
  const SourceSpan span = in_.take().span;
  in_.expect("(");
  const Type type = unqualified(checker_.value(assignment())->type);
  const Expr* chosen = nullptr;
  const Expr* otherwise = nullptr;
  while (in_.accept(",")) {
    const bool isDefault = in_.accept("default");
    const bool matches = !isDefault && isSame(typeName().type, type);
    in_.expect(":");
    const Expr* expr = assignment();
    if ((isDefault || matches) && std::exchange(isDefault ? otherwise : chosen, expr) != nullptr)
      throw InputError(expr->span, "_Generic has two choices for the same type");
  }
  in_.expect(")");
  if (chosen == nullptr && otherwise == nullptr)
    throw InputError(span, fmt::format("_Generic has no choice for {}", nameOf(type)));
  return chosen != nullptr ? chosen : otherwise;
}

const Expr* Parser::named() {
  const std::size_t start = in_.position();
  const Token& name = in_.take();
  Symbol* symbol = scopes_.find(name.text);
  const bool isFunction = symbol != nullptr && symbol->kind == Symbol::Kind::Function;
  // A declaration of one of the library's functions counts only if it is a prototype of the
  // system's.
  const bool isLibrarys =
      isFunction && !symbol->function->isDefined && !unit_.definedElsewhere.contains(name.text) &&
      (isCompiledIn(name.text) || (!symbol->type.signature && isLibraryName(name.text))) &&
      in_.at("(");
  if (symbol == nullptr || isLibrarys) return in_.at("(") ? libraryCall(name) : fromLibrary(name);

  if (isFunction) {
    if (function_ == nullptr && in_.at("(") && !isMeasured_) refuseCallOutsideBody(name);
    if (function_ != nullptr) function_->callees.push_back(symbol->function);
  }
  if (!isFunction && !isMeasured_ && !symbol->firstUse) symbol->firstUse = name.span;
  if (symbol->kind == Symbol::Kind::TypeName && symbol->type.isTensor() && in_.at("(")) {
    const Exprs parts = arguments();
    return checker_.construct(symbol->type, parts, in_.spanFrom(start));
  }
  if (symbol->kind == Symbol::Kind::OutOfReach)
    throw InputError(name.span, fmt::format("the parameter {} is known only while the state is "
                                            "initialized; keep it in a state variable",
                                            quote(name.text)));
  if (symbol->kind == Symbol::Kind::TypeName || symbol->kind == Symbol::Kind::Actor)
    throw InputError(name.span,
                     fmt::format("{} is {}, not a value", quote(name.text),
                                 symbol->kind == Symbol::Kind::Actor ? "an actor" : "a type"));
  return checker_.variable(*symbol, name.span);
}

/// A name that the program has not declared, and does not call.
const Expr* Parser::fromLibrary(const Token& name) {
  if (in_.peek().kind == Token::Kind::Name) refuseUnknownType(name);
  if (name.is("stdin") || name.is("stdout") || name.is("stderr")) {
    Symbol*& stream = linked_[std::string(name.text)];
    if (stream == nullptr) {
      stream = &checker_.unnamed(pointerTo(kVoid));
      checker_.addGlobal(*stream, std::string(name.text));
      stream->firstUse = name.span;
    }
    return checker_.variable(*stream, name.span);
  }
  if (function_ != nullptr && (name.is("__func__") || name.is("__FUNCTION__")))
    return checker_.string(function_->name, name.span);
  if (const std::string_view constant = libraryConstant(name.text); !constant.empty()) {
    TokenStream outer = std::exchange(in_, TokenStream(helperTokens(unit_, constant, name.span)));
    const Expr* value = conditional();
    in_ = std::move(outer);
    return value;
  }
  if (!isLibraryName(name.text)) refuseUnknown(name, false);
  const Function* function = libraryFunction(unit_, name.text, name.span);
  if (function == nullptr)
    throw InputError(name.span, fmt::format("a pointer to {} is not supported", quote(name.text)));
  return checker_.variable(*function->symbol, name.span);
}

const Expr* Parser::libraryCall(const Token& name) {
  const std::size_t start = in_.position() - 1;
  const bool isKnown = isLibraryName(name.text) || dialect_ == Dialect::Helper ||
                       (dialect_ == Dialect::Extended && isTensorFunction(name.text));
  if (!isKnown) refuseUnknown(name, true);
  if (function_ == nullptr && !name.is("sqrt") && !name.is("sqrtf") && !isMeasured_)
    refuseCallOutsideBody(name);
  if (name.is("va_arg")) return nextArgument(start);
  if (name.is("va_start") && !isMeasured_ &&
      !(function_->type.signature && function_->type.signature->isVariadic))
    throw InputError(name.span, "va_start belongs in a function whose parameters end with '...'");
  const Exprs given = arguments();
  const SourceSpan span = in_.spanFrom(start);
  if (isTensorFunction(name.text)) return checker_.tensorCall(name.text, given, span);
  if (!unit_.definedElsewhere.contains(name.text) || systemPrototype(name.text).empty())
    if (const Expr* intrinsic = checker_.intrinsic(name.text, given, span)) return intrinsic;
  return checker_.call(*libraryFunction(unit_, name.text, name.span), given, span);
}

/// `va_arg(list, type)`, after its name.
const Expr* Parser::nextArgument(std::size_t start) {
  in_.expect("(");
  const Expr* list = assignment();
  in_.expect(",");
  const Type type = typeName().type;
  in_.expect(")");
  return checker_.nextArgument(list, type, in_.spanFrom(start));
}

Exprs Parser::arguments() {
  Exprs given;
  in_.expect("(");
  if (in_.accept(")")) return given;
  do {
    given.push_back(assignment());
    checkOperandCount(std::ssize(given), given.back()->span);
  } while (in_.accept(","));
  in_.expect(")");
  return given;
}

/// Strings that stand side by side are one.
std::string Parser::stringLiteral() {
  std::string bytes;
  while (in_.peek().kind == Token::Kind::String) bytes += TypeChecker::bytesOf(in_.take());
  return bytes;
}

/// Remembers what is assigned: a local for the phis of loops, and a global for the check of actors.
const Expr* Parser::noteChange(const Expr* target, const Expr* assignment) {
  const Symbol* symbol = variableOf(target);
  if (symbol == nullptr || function_ == nullptr) return assignment;
  const Assigned change{symbol, assignment->span};
  if (symbol->kind != Symbol::Kind::Global)
    assigned_.push_back(change);
  else if (!function_->changedGlobal)
    function_->changedGlobal = change;
  return assignment;
}

}  // namespace spillway::front::c
