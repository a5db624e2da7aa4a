// Labels, and the statements that begin with a key word.
//
// Key words are not reserved: `output := 1` assigns to a variable. So a statement is taken for an
// assignment first, if its second token says so.
#include <fmt/format.h>

#include "core/front/refusals.h"
#include "core/front/textbook/expressions.h"
#include "core/front/textbook/grammar.h"

namespace spillway::front::textbook {
namespace {

constexpr std::string_view kGoto = "goto jump jmp br";
constexpr std::string_view kIf = "if iftrue ifnz if_true";
constexpr std::string_view kIfNot = "iffalse ifnot ifz if_false unless";
constexpr std::string_view kReturn = "return ret halt";
constexpr std::string_view kPrint = "print write";
constexpr std::string_view kOthers = "else label param call store output read nop skip const";
constexpr std::string_view kOfLoops = "while do for break continue";

Name labelFrom(const Token& token) {
  if (token.isNumber()) return {fmt::format("{}", integerFrom(token)), token.span};
  return {std::string(token.text), token.span};
}

/// `loop:`, `LABEL loop`, or a line's number: `1:`, `1.`, `1)`, `(1)`, `[1]` or just `1`. The
/// name of a block may stand before a number, as in `B2  3)`.
std::optional<Name> readLabel(Tokens& tokens) {
  const Token first = tokens.peek();
  const Token second = tokens.peek(1);
  const auto taking = [&](std::size_t count, const Token& label) {
    tokens.skip(count);
    return labelFrom(label);
  };
  if (first.isNumber() && second.isAny(": . )")) return taking(2, first);
  if (first.isNumber() && (second.isName() || second.is("*"))) return taking(1, first);
  if (first.isName() && second.is(":") && !beginsDeclaration(first) && !declaresPairs(tokens))
    return taking(2, first);
  if (first.text.starts_with('B') && !isWord(first) && second.isNumber() &&
      tokens.peek(2).isAny(": . )"))
    return taking(1, first);
  if (first.is("label") && (second.isName() || second.isNumber()))
    return taking(tokens.peek(2).is(":") ? 3 : 2, second);
  if (first.isAny("( [") && second.isNumber() && tokens.peek(2).isAny(") ]") &&
      !tokens.peek(3).isAny(kArrows))
    return taking(tokens.peek(3).is(":") ? 4 : 3, second);
  return std::nullopt;
}

bool acceptGoto(Tokens& tokens) {
  if (!tokens.peek().is("go") || !tokens.peek(1).is("to")) return tokens.accept(kGoto);
  tokens.skip(2);
  return true;
}

Op negation(Op test) {
  switch (test) {
    case Op::Eq: return Op::Ne;
    case Op::Ne: return Op::Eq;
    case Op::Lt: return Op::Ge;
    case Op::Le: return Op::Gt;
    case Op::Gt: return Op::Le;
    default: return Op::Lt;
  }
}

/// The target of either arm of a branch. A `goto` may come first, but a label may be called `jump`.
Name readArm(Tokens& tokens) {
  if (tokens.rest().size() > 1 && !tokens.peek(1).is("else")) acceptGoto(tokens);
  return readTarget(tokens);
}

void readBranch(Tokens& tokens, Listing& listing, bool whenTrue) {
  ir::Instruction branch = readCondition(tokens, listing, whenTrue);
  tokens.accept(",");
  if (!tokens.accept("then") && !acceptGoto(tokens)) tokens.failExpecting("'goto' or 'then'");
  const Name taken = readArm(tokens);
  const Name otherwise = tokens.accept("else") ? readArm(tokens) : Name();
  listing.emit(std::move(branch), {taken, otherwise});
}

/// An `else goto L` that a semicolon or a line's end has parted from its `if`.
void readElse(Tokens& tokens, Listing& listing) {
  const SourceSpan span = tokens.take().span;
  std::vector<Name>* targets = listing.entries.empty() ? nullptr : &listing.entries.back().targets;
  if (!targets || targets->empty() || !targets->back().text.empty())
    throw InputError(span, "this 'else' follows no 'if'");
  targets->back() = readArm(tokens);
}

void readOperands(Op op, Tokens& tokens, Listing& listing) {
  Expressions expressions(tokens, listing);
  ir::Instruction instruction{.op = op};
  for (const Value& value : expressions.list())
    instruction.args.push_back(expressions.operandFor(value));
  listing.emit(std::move(instruction));
}

/// As in ILOC, `output 1036` prints the word at that address. `output x` prints x.
void readOutput(Tokens& tokens, Listing& listing) {
  Expressions expressions(tokens, listing);
  Value value = expressions.expression();
  if (value.op == Op::Copy && !value.args[0].isVar()) value = expressions.memoryAt(value);
  listing.emit({.op = Op::Print, .args = {expressions.operandFor(value)}});
}

/// `read x` defines x by a call, since no value for it is known.
void readInputs(Tokens& tokens, Listing& listing) {
  tokens.accept("=>");
  const bool parenthesised = tokens.accept("(");
  do {
    const ir::VarId dest = listing.variable(tokens.expectName("a variable"));
    listing.emit({.op = Op::Call, .dests = {dest}, .callee = "read", .text = ir::kReadsInput});
  } while (tokens.accept(","));
  if (parenthesised) tokens.expect(")");
}

/// Whether `(uses r1` or `(defines r1` begins here, as after a call or a return in Appel's book.
bool statesEffects(const Tokens& tokens, std::size_t at) {
  const Token& name = tokens.peek(at + 2);
  return tokens.peek(at).is("(") && tokens.peek(at + 1).isAny("uses defines") && name.isName() &&
         !binaryOperation(name);
}

std::vector<Token> readNamesAfter(std::string_view word, Tokens& tokens) {
  std::vector<Token> names;
  if (!tokens.accept(word)) return names;
  do {
    names.push_back(tokens.expectName("a register"));
    checkOperandCount(std::ssize(names), names.back().span);
  } while (tokens.accept(", ; and") && !tokens.peek().is("defines"));
  return names;
}

/// `return (uses r1, r3)`.
void readReturnWithEffects(Tokens& tokens, Listing& listing) {
  tokens.skip(2);
  for (const Token& name : readNamesAfter("uses", tokens))
    listing.declared.liveOut.push_back(listing.variable(name));
  tokens.expect(")");
  listing.emit({.op = Op::Return});
}

/// `call f (uses r1, defines r1, r2)`: the result is in r1, and calls overwrite r1 and r2.
void readCallWithEffects(Tokens& tokens, Listing& listing) {
  ir::Instruction call{.op = Op::Call, .callee = std::string(tokens.peek(1).text)};
  tokens.skip(3);
  for (const Token& name : readNamesAfter("uses", tokens))
    call.args.push_back(listing.operand(name));
  for (const Token& name : readNamesAfter("defines", tokens)) {
    if (call.dests.empty()) call.dests.push_back(listing.variable(name));
    listing.declared.definedByCalls.emplace(name.text, name.span);
  }
  tokens.expect(")");
  listing.emit(std::move(call));
}

void readCall(Tokens& tokens, Listing& listing) {
  if (tokens.peek().is("call") && statesEffects(tokens, 2))
    return readCallWithEffects(tokens, listing);
  const Value call = Expressions(tokens, listing).unary();
  if (call.op != Op::Call) tokens.failExpecting("an assignment");
  listing.emit({.op = Op::Call, .args = call.args, .callee = call.callee});
}

void readParameter(Tokens& tokens, Listing& listing) {
  Expressions expressions(tokens, listing);
  listing.passParameter(expressions.operandFor(expressions.expression()));
}

void readInstruction(Tokens& tokens, Listing& listing) {
  const Token first = tokens.peek();
  const Token second = tokens.peek(1);
  const bool assigns = second.isAny(":= <- = ,") ||
                       (second.is("[") && (!isKeyword(first) || first.isAny(kOfLoops))) ||
                       (binaryOperation(second) && !second.isName() && tokens.peek(2).is("="));
  if (assigns || !first.isName()) return readAssignment(tokens, listing);

  if (isIlocOpcode(first) && tokens.contains("=>")) return readIloc(tokens, listing);
  if (acceptGoto(tokens)) {
    tokens.accept("=>");
    return listing.emit({.op = Op::Jump}, {readTarget(tokens)});
  }
  if (tokens.accept(kIf)) return readBranch(tokens, listing, true);
  if (tokens.accept(kIfNot)) return readBranch(tokens, listing, false);
  if (first.is("else")) return readElse(tokens, listing);
  if (first.isAny(kReturn) && statesEffects(tokens, 1))
    return readReturnWithEffects(tokens, listing);
  if (tokens.accept(kReturn)) return readOperands(Op::Return, tokens, listing);
  if (first.isAny("exit stop") && tokens.rest().size() == 1 && tokens.accept(first.text))
    return listing.emit({.op = Op::Return});
  if (tokens.accept(kPrint)) return readOperands(Op::Print, tokens, listing);
  if (tokens.accept("output")) return readOutput(tokens, listing);
  if (tokens.accept("read")) return readInputs(tokens, listing);
  if (tokens.accept("param")) return readParameter(tokens, listing);
  if (tokens.accept("store")) return readStore(tokens, listing);
  if (tokens.accept("nop skip")) return listing.emit({.op = Op::Nop});
  if (first.is("call") || second.is("(")) return readCall(tokens, listing);
  if (isIlocOpcode(first) && !second.is("[")) return readIloc(tokens, listing);
  if (second.isName() || second.isNumber())
    throw InputError(first.span, fmt::format("{} is not an instruction, and no ':=' follows it",
                                             quote(first.text)));
  readAssignment(tokens, listing);
}

}  // namespace

void readStatement(Tokens& tokens, Listing& listing) {
  readLabels(tokens, listing);
  expandPairs(tokens, listing);
  readDeclaration(tokens, listing);
  if (tokens.atEnd()) return;
  listing.statement = spanning(tokens.peek().span, tokens.rest().back().span);
  readInstruction(tokens, listing);
  tokens.expectEnd();
}

void readLabels(Tokens& tokens, Listing& listing) {
  tokens.skip(letterMarkLength(tokens.rest()));
  while (std::optional<Name> label = readLabel(tokens)) listing.addLabel(std::move(*label));
}

ir::Instruction readCondition(Tokens& tokens, Listing& listing, bool whenTrue) {
  Expressions expressions(tokens, listing);
  Value condition = expressions.expression();
  if (condition.op == Op::Not) {
    condition.op = Op::Copy;
    whenTrue = !whenTrue;
  }
  ir::Instruction branch{.op = Op::Branch};
  if (condition.isComparison()) {
    branch.args = condition.args;
    branch.test = whenTrue ? condition.op : negation(condition.op);
  } else {
    branch.args = {expressions.operandFor(condition)};
    if (!whenTrue) branch.args.push_back(Operand::literal(0));
    branch.test = whenTrue ? Op::Ne : Op::Eq;
  }
  return branch;
}

Name readTarget(Tokens& tokens) {
  const bool parenthesised = tokens.accept("(");
  if (!tokens.peek().isName() && !tokens.peek().isNumber()) tokens.failExpecting("a label");
  Name target = labelFrom(tokens.take());
  if (parenthesised) tokens.expect(")");
  return target;
}

bool isKeyword(const Token& word) {
  for (const std::string_view words : {kGoto, kIf, kIfNot, kReturn, kPrint, kOthers, kOfLoops})
    if (word.isAny(words)) return true;
  return isIlocOpcode(word);
}

}  // namespace spillway::front::textbook
