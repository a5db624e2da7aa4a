// Statements. A `for` becomes a `while`, and each loop learns which variables it assigns.
#include <fmt/format.h>

#include <unordered_set>
#include <utility>

#include "core/front/c/parser.h"

namespace spillway::front::c {

Stmt Parser::blockItem() {
  const int labelsBefore = body_.labelsPlaced;
  Stmt stmt = atLabel() ? label() : atType() ? declaration(Symbol::Kind::Local) : statement();
  stmt.hasLabel = body_.labelsPlaced > labelsBefore;
  return stmt;
}

Stmt Parser::statement() {
  if (!atLabel()) return unlabelledStatement();
  Stmt sequence{.span = in_.peek().span};
  while (atLabel()) sequence.children.push_back(blockItem());
  sequence.children.push_back(unlabelledStatement());
  return sequence;
}

Stmt Parser::unlabelledStatement() {
  throwIfStopped(stop_);
  const TokenStream::Level level(in_);
  if (in_.at("{")) return block();
  if (in_.at("if")) return ifStatement();
  if (in_.at("while") || in_.at("do")) return loop();
  if (in_.at("for")) return forLoop();
  if (in_.at("switch")) return switchStatement();
  Stmt stmt = simpleStatement();
  tally_.addSimple(stmt);
  return stmt;
}

Stmt Parser::simpleStatement() {
  if (in_.at("return")) return returnStatement();
  if (std::optional<Stmt> stmt = actorStatement()) return std::move(*stmt);

  const std::size_t start = in_.position();
  const Token& first = in_.peek();
  Stmt stmt;
  if (body_.breaksSwitch && in_.accept("break")) {
    stmt.kind = Stmt::Kind::BreakSwitch;
  } else if (in_.accept("break") || in_.accept("continue")) {
    if (body_.loops == 0) {
      refuseInExpression(first);
      throw InputError(first.span, fmt::format("this {} is not inside a loop{}", first.text,
                                               first.is("break") ? " or a switch" : ""));
    }
    stmt.kind = first.is("break") ? Stmt::Kind::Break : Stmt::Kind::Continue;
  } else if (in_.at("goto")) {
    stmt = gotoStatement();
  } else if (!in_.at(";")) {
    stmt = {.kind = Stmt::Kind::Expression, .exprs = {expression()}};
  }
  stmt.span = in_.spanFrom(start);
  in_.expect(";");
  return stmt;
}

Stmt Parser::block() {
  Stmt stmt{.kind = Stmt::Kind::Block, .span = in_.expect("{").span};
  scopes_.enter();
  while (!in_.accept("}")) stmt.children.push_back(blockItem());
  scopes_.leave();
  return stmt;
}

/// What an `if` or a loop governs. Its braces are not one more level of nesting.
Stmt Parser::governed() { return in_.at("{") ? block() : statement(); }

const Expr* Parser::test() {
  in_.expect("(");
  const Expr* condition = checker_.condition(expression());
  in_.expect(")");
  tally_.addTest(condition);
  return condition;
}

Stmt Parser::ifStatement() {
  Stmt stmt{.kind = Stmt::Kind::If, .span = in_.peek().span};
  const bool isReached = tally_.reachable;
  bool goesOn = false;  // After some arm so far.
  while (in_.accept("if")) {
    stmt.exprs.push_back(test());
    stmt.children.push_back(governed());
    goesOn = std::exchange(tally_.reachable, isReached) || goesOn;
    if (!in_.accept("else")) return stmt;
  }
  stmt.children.push_back(governed());
  tally_.reachable = tally_.reachable || goesOn;
  return stmt;
}

Stmt Parser::loop() {
  const std::size_t firstChange = assigned_.size();
  const std::size_t start = in_.position();
  Stmt stmt{.kind = in_.take().is("do") ? Stmt::Kind::DoWhile : Stmt::Kind::While};
  if (stmt.kind == Stmt::Kind::While) stmt.value = test();
  stmt.span = in_.spanFrom(start);
  stmt.children.push_back(loopBody(stmt.kind));
  if (stmt.kind == Stmt::Kind::DoWhile) {
    in_.expect("while");
    stmt.value = test();
    in_.expect(";");
  }
  stmt.assigned = assignedSince(firstChange);
  return stmt;
}

Stmt Parser::forLoop() {
  const std::size_t start = in_.position();
  const int labelsBefore = body_.labelsPlaced;
  Stmt outer{.kind = Stmt::Kind::Block, .span = in_.take().span};
  in_.expect("(");
  scopes_.enter();
  if (atType()) {
    const SourceSpan span = in_.peek().span;
    outer.children.push_back(declaration(Symbol::Kind::Local));
    if (outer.children[0].children.empty())
      throw InputError(span, "a for loop can declare only variables that are not static");
  } else if (!in_.accept(";")) {
    const Expr* first = expression();
    outer.children.push_back(
        {.kind = Stmt::Kind::Expression, .span = first->span, .exprs = {first}});
    in_.expect(";");
  }

  const std::size_t firstChange = assigned_.size();
  Stmt stmt{.kind = Stmt::Kind::While, .span = outer.span};
  stmt.value =
      in_.at(";") ? checker_.literal(kInt, 1, stmt.span) : checker_.condition(expression());
  in_.expect(";");
  if (!in_.at(")")) stmt.exprs = {expression()};
  in_.expect(")");
  stmt.span = in_.spanFrom(start);
  tally_.addTest(stmt.value);
  stmt.children.push_back(loopBody(stmt.kind));
  stmt.assigned = assignedSince(firstChange);
  stmt.hasLabel = body_.labelsPlaced > labelsBefore;
  outer.children.push_back(std::move(stmt));
  scopes_.leave();
  return outer;
}

Stmt Parser::loopBody(Stmt::Kind loop) {
  const bool isReached = tally_.reachable;
  const bool outerBreak = std::exchange(body_.breaksSwitch, false);
  ++body_.loops;
  Stmt body = governed();
  --body_.loops;
  body_.breaksSwitch = outerBreak;
  if (loop == Stmt::Kind::While) tally_.reachable = isReached;
  return body;
}

/// Keeps only the first assignment of each, so that the loops around this one have less to read.
std::vector<Assigned> Parser::assignedSince(std::size_t first) {
  std::vector<Assigned> distinct;
  std::unordered_set<const Symbol*> seen;
  for (std::size_t i = first; i < assigned_.size(); ++i)
    if (seen.insert(assigned_[i].symbol).second) distinct.push_back(assigned_[i]);
  assigned_.resize(first);
  assigned_.insert(assigned_.end(), distinct.begin(), distinct.end());
  return distinct;
}

Stmt Parser::returnStatement() {
  const std::size_t start = in_.position();
  Stmt stmt{.kind = Stmt::Kind::Return, .span = in_.take().span};
  refuseInExpression(in_.all()[start]);
  if (function_->kind == structured::Body::Kind::Method)
    throw InputError(stmt.span,
                     "a method cannot return: it ends at its last line, at die or at stabilize");

  const Type& result = function_->result();
  if (!in_.at(";")) stmt.value = expression();
  stmt.span = in_.spanFrom(start);
  in_.expect(";");
  const bool givesValue = stmt.value != nullptr && !stmt.value->type.is(Type::Kind::Void);
  if (givesValue == result.is(Type::Kind::Void))
    throw InputError(stmt.span,
                     fmt::format("{} returns {}", quote(function_->name),
                                 givesValue ? "void, so no value can follow return"
                                            : nameOf(result) + ", so a value must follow return"));
  if (givesValue) stmt.value = checker_.result(*function_, stmt.value);
  return stmt;
}

/// gcc's `({ ...; value; })`, after its parenthesis.
const Expr* Parser::statementExpression() {
  if (function_ == nullptr)
    throw InputError(in_.peek().span, "a statement expression must be inside a function");
  BodyState outer = std::exchange(body_, {.isInExpression = true});
  const bool isReached = std::exchange(tally_.reachable, false);
  Stmt body = block();
  tally_.reachable = isReached;
  if (body_.variableLength)
    throw InputError(*body_.variableLength,
                     "an array of variable length is not supported in a statement expression");
  body_ = std::move(outer);
  const Expr* last = nullptr;
  if (!body.children.empty() && body.children.back().kind == Stmt::Kind::Expression) {
    last = body.children.back().exprs[0];
    body.children.pop_back();
  }
  return checker_.block(std::move(body), last);
}

}  // namespace spillway::front::c
