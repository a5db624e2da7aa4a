// Expansion keeps a stack of the tokens still to be read. A macro's name is replaced there by its
// body, with a marker beneath; until the marker is reached, the macro is not expanded again.
//
// In `pending` the next token is the last, and a marker is an End with a macro's name.
#include "core/front/c/macros.h"

#include <fmt/chrono.h>
#include <fmt/format.h>

#include "core/base/c_text.h"
#include "core/front/refusals.h"

namespace spillway::front::c {

Macros::Macros(std::deque<std::string>& spellings, Dialect dialect, Sources& sources)
    : spellings_(spellings), dialect_(dialect), sources_(sources) {}

void Macros::count(Line tokens, SourceSpan span, std::size_t moreBytes) {
  bytes_ += static_cast<std::int64_t>(moreBytes);
  tokens_ += std::max<std::int64_t>(std::ssize(tokens), 1);
  for (const Token& token : tokens) bytes_ += std::ssize(token.text);
  refuseAbove(limits::kFileBytes, bytes_, "bytes in the file, with its macros expanded", span);
  refuseAbove(limits::kTokens, tokens_, "tokens in the file, with its macros expanded", span);
}

// Defining.

void Macros::define(const Token& name, Line rest) {
  Macro macro{.takesArguments = !rest.empty() && rest[0].is("(") && !rest[0].followsSpace};
  if (macro.takesArguments) rest = takeParameters(name, rest, macro);
  if (!rest.empty() && (rest.front().is("##") || rest.back().is("##")))
    throw InputError(name.span, "## needs something on each side of it");
  for (std::size_t i = 0; macro.takesArguments && i < rest.size(); ++i)
    if (rest[i].is("#") && (i + 1 == rest.size() || !macro.parameters.contains(rest[i + 1].text)))
      throw InputError(rest[i].span, "one of the macro's parameters must follow #");
  macro.span = name.span;
  macro.body.assign(rest.begin(), rest.end());
  macros_[name.text] = std::move(macro);
}

/// Returns the body. As in gcc, `rest...` gives `...` a name.
Line Macros::takeParameters(const Token& name, Line rest, Macro& macro) {
  const auto close = std::ranges::find(rest, ")", &Token::text);
  Tokens list(rest.begin() + 1, close);
  macro.isVariadic = !list.empty() && list.back().is("...");
  if (macro.isVariadic && list.size() % 2 == 0)
    list.pop_back();
  else if (macro.isVariadic)
    list.back() = {.kind = Token::Kind::Name, .text = "__VA_ARGS__"};
  bool wellFormed = close != rest.end() && (list.empty() || list.size() % 2 == 1);
  for (std::size_t i = 0; wellFormed && i < list.size(); ++i)
    wellFormed = i % 2 == 1 ? list[i].is(",")
                            : list[i].kind == Token::Kind::Name &&
                                  macro.parameters.emplace(list[i].text, i / 2).second;
  if (!wellFormed)
    throw InputError(name.span, "a macro's parameters must be different names, between ( and )");
  return {close + 1, rest.end()};
}

void Macros::save(std::string_view name) {
  std::optional<Macro>& saved = saved_[name].emplace_back();
  if (!isDefined(name)) return;
  saved = macros_.at(name);
  count(saved->body, {1, 1, 1});
}

void Macros::restore(std::string_view name) {
  std::vector<std::optional<Macro>>& stack = saved_[name];
  if (stack.empty()) return;
  undefine(name);
  if (stack.back()) macros_[name] = std::move(*stack.back());
  stack.pop_back();
}

void Macros::renumber(SourceSpan at, std::int64_t line, std::string_view file) {
  auto& [name, shift] = renumbered_[at.file];
  shift = line - at.line - 1;
  if (!file.empty()) name = file;
}

// Expanding.

void Macros::expand(Tokens& pending, Tokens& output, int depth) {
  std::ranges::reverse(pending);
  while (hasToken(pending)) {
    Token token = pending.back();
    pending.pop_back();
    const bool mayExpand = token.kind == Token::Kind::Name && !token.neverExpands;
    const auto found = mayExpand ? macros_.find(token.text) : macros_.end();
    Macro* macro = found == macros_.end() ? nullptr : &found->second;
    if (macro != nullptr && macro->isExpanding) token.neverExpands = true;
    if (macro == nullptr || token.neverExpands ||
        (macro->takesArguments && !(hasToken(pending) && pending.back().is("(")))) {
      output.push_back(token.neverExpands ? builtIn(token) : token);
      continue;
    }
    checkNesting(depth, token.span);
    sources_.noteMacro(token.span, token.text, macro->span);
    const Tokens replacement =
        substitute(*macro, token, takeArguments(*macro, token, pending), depth);
    macro->isExpanding = true;
    pending.push_back({.kind = Token::Kind::End, .text = token.text});
    pending.insert(pending.end(), replacement.rbegin(), replacement.rend());
  }
}

/// Whether a token is left. Each marker that comes before it ends its macro's expansion.
bool Macros::hasToken(Tokens& pending) {
  for (; !pending.empty() && pending.back().kind == Token::Kind::End; pending.pop_back())
    macros_.at(pending.back().text).isExpanding = false;
  return !pending.empty();
}

std::vector<Tokens> Macros::takeArguments(const Macro& macro, const Token& use, Tokens& pending) {
  if (!macro.takesArguments) return {};
  const std::size_t wanted = macro.parameters.size();
  std::vector<Tokens> arguments(1);
  pending.pop_back();
  for (int open = 1;;) {
    if (!hasToken(pending))
      throw InputError(
          use.span, fmt::format("the arguments of the macro {} are never closed", quote(use.text)));
    const Token token = pending.back();
    pending.pop_back();
    count({&token, 1}, use.span);
    open += token.is("(") ? 1 : token.is(")") ? -1 : 0;
    if (open == 0) break;
    if (open == 1 && token.is(",") && !(macro.isVariadic && arguments.size() == wanted))
      arguments.emplace_back();
    else
      arguments.back().push_back(token);
  }
  if (wanted == 0 && arguments.size() == 1 && arguments[0].empty()) arguments.clear();
  if (macro.isVariadic && arguments.size() + 1 == wanted) arguments.emplace_back();
  if (arguments.size() != wanted)
    throw InputError(
        use.span, fmt::format("the macro {} takes {}{}, not {}", quote(use.text),
                              macro.isVariadic ? "at least " : "",
                              counted(std::ssize(macro.parameters) - macro.isVariadic, "argument"),
                              arguments.size()));
  return arguments;
}

// An argument is expanded before it is put in, unless it stands beside `#` or `##`.
Tokens Macros::substitute(const Macro& macro, const Token& use,
                          const std::vector<Tokens>& arguments, int depth) {
  std::vector<std::optional<Tokens>> expanded(arguments.size());
  Tokens replacement;
  bool hasLeft = false;  // A `##` that came next would have a token on its left.
  const Tokens& body = macro.body;
  for (std::size_t i = 0; i < body.size(); ++i) {
    const bool pastes = body[i].is("##");
    i += pastes ? 1 : 0;
    Token own = body[i];
    own.span = use.span;
    const bool followsSpace = i == 0 ? use.followsSpace : own.followsSpace;
    Line piece(&own, 1);
    if (own.is("#") && macro.takesArguments) {
      own = stringized(arguments[macro.parameters.at(body[++i].text)], use);
    } else if (const auto found = macro.parameters.find(own.text);
               found != macro.parameters.end()) {
      const std::size_t number = found->second;
      piece = arguments[number];
      if (!pastes && !(i + 1 < body.size() && body[i + 1].is("##"))) {
        if (Tokens copy(piece.begin(), piece.end()); !expanded[number])
          expand(copy, expanded[number].emplace(), depth + 1);
        piece = *expanded[number];
      }
      // gcc's `, ## __VA_ARGS__` pastes nothing, but drops the comma if no argument follows.
      if (pastes && macro.isVariadic && number + 1 == arguments.size() && body[i - 2].is(",")) {
        if (piece.empty() && hasLeft) replacement.pop_back();
        hasLeft = false;
      }
    }
    count(piece, use.span);
    const bool joins = pastes && hasLeft && !piece.empty();
    hasLeft = !piece.empty() || (pastes && hasLeft);
    if (joins) replacement.back() = pasted(replacement.back(), piece[0], use);
    replacement.insert(replacement.end(), piece.begin() + (joins ? 1 : 0), piece.end());
    if (!joins && !piece.empty()) replacement.end()[-std::ssize(piece)].followsSpace = followsSpace;
  }
  return replacement;
}

/// Each of these is defined as itself, and gets its value when that is all that is left of it.
Token Macros::builtIn(const Token& token) {
  const auto& [name, shift] = renumbered_[token.span.file];
  if (token.is("__LINE__")) return tokenFor(std::to_string(token.span.line + shift), token);
  if (token.is("__COUNTER__")) return tokenFor(std::to_string(counter_++), token);
  if (token.is("__DATE__") || token.is("__TIME__")) {
    const std::time_t now = std::time(nullptr);
    std::tm parts{};
    localtime_r(&now, &parts);
    return tokenFor(token.is("__DATE__") ? fmt::format("\"{:%b %e %Y}\"", parts)
                                         : fmt::format("\"{:%T}\"", parts),
                    token);
  }
  if (!token.is("__FILE__")) return token;
  return tokenFor(name.empty() ? stringLiteral(sources_.fileOf(token.span).path) : name, token);
}

Token Macros::stringized(Line argument, const Token& use) {
  std::string text = "\"";
  for (const Token& token : argument) {
    if (token.followsSpace && &token != argument.data()) text += ' ';
    const bool isQuoted = token.kind == Token::Kind::String || token.kind == Token::Kind::Character;
    for (const char c : token.text) {
      if (isQuoted && (c == '"' || c == '\\')) text += '\\';
      text += c;
    }
  }
  return tokenFor(text + '"', use);
}

Token Macros::pasted(const Token& left, const Token& right, const Token& use) {
  Token token = tokenFor(fmt::format("{}{}", left.text, right.text), use);
  token.followsSpace = left.followsSpace;
  if (token.kind == Token::Kind::Name) checkNameLength(token.text, use.span);
  return token;
}

Token Macros::tokenFor(std::string text, const Token& place) {
  const std::string& kept = spellings_.emplace_back(std::move(text));
  Token token = kept.starts_with("/*") ? Token() : Lexer(kept, dialect_).next();
  if (token.text != kept)
    throw InputError(place.span, fmt::format("the macro {} makes {}, which is not one token",
                                             quote(place.text), quote(kept)));
  token.span = place.span;
  token.startsLine = false;
  token.followsSpace = place.followsSpace;
  count({&token, 1}, place.span);
  return token;
}

}  // namespace spillway::front::c
