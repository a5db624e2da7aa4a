// `switch` and `goto`. The nesting of a function with a label no longer tells where its paths join,
// so it is not read into SSA form. Nor is one whose cases are not a plain list.
#include <fmt/format.h>

#include "core/front/c/parser.h"
#include "core/front/refusals.h"

namespace spillway::front::c {

void Parser::noteUnstructured(std::string_view cause) {
  if (function_->whyUnstructured.empty()) function_->whyUnstructured = cause;
}

int Parser::newLabel(std::string name, SourceSpan span) {
  function_->labels.push_back(std::move(name));
  checkLabelCount(std::ssize(function_->labels), span);
  return static_cast<int>(function_->labels.size()) - 1;
}

Parser::NamedLabel& Parser::labelNamed(const Token& name) {
  refuseInExpression(name);
  noteUnstructured("a label");
  const auto [entry, isNew] = body_.labels.try_emplace(name.text);
  if (isNew) entry->second = {newLabel(std::string(name.text), name.span), name};
  return entry->second;
}

void Parser::refuseInExpression(const Token& token) const {
  if (body_.isInExpression)
    throw InputError(token.span, "a jump into or out of a statement expression is not supported");
}

/// Such an array is given back where its scope ends, which a jump would pass by.
void Parser::noteVariableLength(SourceSpan span) {
  if (body_.choice != nullptr)
    throw InputError(span, "an array of variable length is not supported inside a switch");
  body_.variableLength = span;
}

void Parser::checkLabels() const {
  for (const auto& [name, label] : body_.labels) {
    if (!label.isPlaced)
      throw InputError(label.first.span, fmt::format("there is no label {}", quote(name)));
    if (body_.variableLength)
      throw InputError(*body_.variableLength,
                       "an array of variable length is not supported in a function with a label");
  }
}

Stmt Parser::gotoStatement() {
  in_.take();
  return {.kind = Stmt::Kind::Goto, .label = labelNamed(in_.expectName()).number};
}

bool Parser::atLabel() const {
  return in_.at("case") || in_.at("default") ||
         (in_.peek(1).is(":") && in_.peek().kind == Token::Kind::Name &&
          !isKeyword(in_.peek().text));
}

/// As in gcc, a declaration or the end of a block may follow it.
Stmt Parser::label() {
  const Token& first = in_.take();
  Stmt stmt{.kind = Stmt::Kind::Label, .span = first.span};
  if (isKeyword(first.text)) {
    const bool followsCase = in_.position() - 1 == body_.lastCase.first;
    stmt.label = caseLabel(first);
    body_.lastCase = {in_.position() + 1, stmt.label};
    ++body_.casesPlaced;
    if (followsCase) stmt.kind = Stmt::Kind::Sequence;
  } else {
    NamedLabel& label = labelNamed(first);
    if (std::exchange(label.isPlaced, true))
      throw InputError(first.span, fmt::format("there is already a label {}", quote(first.text)));
    stmt.label = label.number;
  }
  in_.expect(":");
  ++body_.labelsPlaced;
  return stmt;
}

int Parser::caseLabel(const Token& word) {
  if (body_.choice == nullptr)
    throw InputError(word.span, fmt::format("this {} is not inside a switch", word.text));
  Stmt& choice = *body_.choice;
  // Cases with nothing between them share a label.
  const auto labelFor = [&,
                         follows = in_.position() - 1 == body_.lastCase.first](std::string name) {
    return follows ? body_.lastCase.second : newLabel(std::move(name), word.span);
  };
  if (word.is("default")) {
    if (choice.otherwise >= 0) throw InputError(word.span, "this switch has a default already");
    return choice.otherwise = labelFor("default");
  }
  const Expr* written = conditional();
  checker_.constantInteger(written, "the value of a case");
  const Word value = checker_.convert(written, choice.value->type)->known->value;
  const std::string name = value < 0 ? "case" : fmt::format("case.{}", value);
  const auto [entry, isNew] = choice.cases.emplace(value, labelFor(name));
  if (!isNew) throw InputError(written->span, "this switch has a case of that value already");
  return entry->second;
}

void Parser::checkNestingOfCases(const Stmt& body) {
  if (body.kind != Stmt::Kind::Block) return noteUnstructured("a switch without braces");
  bool hasDeclared = false;
  for (const Stmt& stmt : body.children) {
    if (stmt.kind == Stmt::Kind::Label && hasDeclared)
      noteUnstructured("a case after a declaration");
    if (stmt.kind == Stmt::Kind::Sequence)
      hasDeclared = hasDeclared || !stmt.children.empty();
    else if (stmt.hasLabel && stmt.kind != Stmt::Kind::Label)
      noteUnstructured("a case inside another statement");
  }
}

/// A switch needs one word to go by, so the number of the case stands for a value of two.
void Parser::numberWideCases(Stmt& choice) {
  const SourceSpan span = choice.value->span;
  Symbol& kept = checker_.unnamed(choice.value->type);
  const Expr* number =
      checker_.comma(checker_.let(kept, choice.value), checker_.literal(kInt, 0, span));
  for (const auto& [value, label] : std::exchange(choice.cases, {})) {
    const Expr* matches = checker_.binary("==", checker_.variable(kept, span),
                                          checker_.literal(kept.type, value, span), span);
    const Word own = std::ssize(choice.cases) + 1;
    number = checker_.binary(
        "+", number, checker_.binary("*", matches, checker_.literal(kInt, own, span), span), span);
    choice.cases[own] = label;
  }
  choice.value = number;
}

Stmt Parser::switchStatement() {
  const std::size_t start = in_.position();
  Stmt stmt{.kind = Stmt::Kind::Switch, .span = in_.take().span};
  refuseInExpression(in_.all()[start]);
  in_.expect("(");
  const Expr* value = checker_.value(expression());
  in_.expect(")");
  if (!value->type.isInteger())
    throw InputError(value->span,
                     fmt::format("a switch needs an integer, but this is {}", nameOf(value->type)));
  stmt.value = checker_.convert(value, promoted(value->type));
  stmt.span = in_.spanFrom(start);
  stmt.label = newLabel("switch.end", stmt.span);

  Stmt* const outerChoice = std::exchange(body_.choice, &stmt);
  const bool outerBreak = std::exchange(body_.breaksSwitch, true);
  const int outerCases = std::exchange(body_.casesPlaced, 0);
  const std::size_t firstChange = assigned_.size();
  tally_.reachable = false;
  stmt.children.push_back(governed());
  checkNestingOfCases(stmt.children[0]);
  if (isWide(stmt.value->type, unit_.word)) numberWideCases(stmt);
  stmt.assigned = assignedSince(firstChange);
  body_.labelsPlaced -= std::exchange(body_.casesPlaced, outerCases);
  body_.choice = outerChoice;
  body_.breaksSwitch = outerBreak;
  return stmt;
}

}  // namespace spillway::front::c
