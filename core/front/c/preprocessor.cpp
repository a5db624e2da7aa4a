#include "core/front/c/preprocessor.h"

#include <fmt/format.h>

#include <set>
#include <utility>

#include "core/front/c/conditions.h"
#include "core/front/c/headers.h"
#include "core/front/c/macros.h"
#include "core/front/refusals.h"

namespace spillway::front::c {
namespace {

/// An `#if` whose `#endif` is still to come.
struct OpenCondition {
  SourceSpan span;
  bool isLive = false;
  bool isSettled = false;  // No later branch can be live.
  bool hasElse = false;
};

[[noreturn]] void refuseStray(const Token& stray) {
  if (stray.text[0] == '"' || stray.text[0] == '\'')
    throw InputError(stray.span,
                     fmt::format("the closing {} is missing from this line", stray.text[0]));
  const std::string_view advice =
      isAscii(stray.text[0]) ? "" : "; type the plain ASCII character that is meant";
  throw InputError(stray.span, fmt::format("{} has no meaning in C{}", quote(stray.text), advice));
}

std::string textOf(Line tokens) {
  std::string text;
  for (const Token& token : tokens)
    text.append(token.followsSpace && !text.empty() ? " " : "").append(token.text);
  return text;
}

class Preprocessor {
 public:
  Preprocessor(Unit& unit, std::string_view text, int file, Dialect dialect, Notes& notes)
      : dialect_(dialect),
        sources_(*unit.sources),
        lexer_(text, dialect, file),
        next_(lexer_.next()),
        notes_(notes),
        mostTokens_(std::min<std::size_t>(text.size(), limits::kTokens) + 1),
        macros_(unit.spellings, dialect, sources_) {
    obeyAll(predefinedFor(unit.word, unit.processor));
    if (dialect == Dialect::Helper) return;
    for (const std::string& definition : sources_.files().definitions) define(definition, unit);
  }

  Tokens run() {
    Tokens output;
    Tokens taken;
    output.reserve(mostTokens_);
    taken.reserve(mostTokens_);
    while (next_.kind != Token::Kind::End || !includers_.empty()) {
      if (next_.kind == Token::Kind::End) {
        leaveHeader();
      } else if (atDirective()) {
        takeUntil([&] { return next_.startsLine; }, taken);
        obey(taken);
      } else {
        takeUntil([&] { return atDirective(); }, taken);
        if (isLive()) macros_.expand(taken, output);
      }
    }
    closeConditions(0);
    for (const Token& token : output)
      if (token.kind == Token::Kind::Stray) refuseStray(token);
    output.push_back(next_);
    return output;
  }

 private:
  /// A file that is being read, and has come to an `#include`.
  struct Includer {
    Lexer lexer;
    Token next;
    std::size_t conditions;
  };

  void define(const std::string& definition, Unit& unit) try {
    std::string text = definition.find('=') == std::string::npos ? definition + "=1" : definition;
    text[text.find('=')] = ' ';
    std::ranges::replace_if(text, isLineEnd, ' ');
    obeyAll(unit.spellings.emplace_back("#define " + text));
  } catch (const InputError& error) {
    throw UsageError(fmt::format("-D {}: {}", quote(definition), error.what()));
  }

  void closeConditions(std::size_t kept) const {
    if (conditions_.size() > kept)
      throw InputError(conditions_.back().span, "this #if has no #endif");
  }

  void enterHeader(const Sources::File& header, SourceSpan at) {
    if (once_.contains(header.number)) return;
    if (std::ssize(includers_) == limits::kNesting)
      throw InputError(at, fmt::format("headers include each other more than {} deep; give {} an "
                                       "include guard, or #pragma once",
                                       limits::kNesting, header.path));
    macros_.count({}, at, header.text.size());
    includers_.push_back({lexer_, next_, conditions_.size()});
    lexer_ = Lexer(header.text, dialect_, header.number);
    next_ = lexer_.next();
  }

  void leaveHeader() {
    closeConditions(includers_.back().conditions);
    lexer_ = includers_.back().lexer;
    next_ = includers_.back().next;
    includers_.pop_back();
  }

  bool atDirective() const { return next_.startsLine && next_.is("#"); }
  bool isLive() const { return conditions_.empty() || conditions_.back().isLive; }

  template <class Predicate>
  void takeUntil(Predicate ends, Tokens& tokens) {
    tokens.clear();
    do {
      macros_.count({&next_, 1}, next_.span);
      if (next_.kind == Token::Kind::Name) checkNameLength(next_.text, next_.span);
      tokens.push_back(std::exchange(next_, lexer_.next()));
    } while (next_.kind != Token::Kind::End && !ends());
  }

  Tokens expanded(Line tokens) {
    Tokens pending(tokens.begin(), tokens.end());
    Tokens output;
    macros_.expand(pending, output);
    return output;
  }

  void obey(const Tokens& line) {
    if (line.size() == 1) return;
    const Token& directive = line[1];
    const Line rest = Line(line).subspan(2);
    if (directive.is("if") || directive.is("ifdef") || directive.is("ifndef")) {
      const bool live = isLive() && holds(directive, rest);
      conditions_.push_back({directive.span, live, live || !isLive()});
    } else if (directive.is("elif") || directive.is("elifdef") || directive.is("elifndef") ||
               directive.is("else") || directive.is("endif")) {
      nextBranch(directive, rest);
    } else if (!isLive()) {
      return;
    } else if (directive.is("define")) {
      macros_.define(nameAfter(directive, rest), rest.subspan(rest.empty() ? 0 : 1));
    } else if (directive.is("undef")) {
      macros_.undefine(nameAfter(directive, rest).text);
    } else if (directive.is("include")) {
      include(directive, rest);
    } else if (directive.is("pragma")) {
      pragma(rest);
    } else if (directive.is("line")) {
      renumber(directive, expanded(rest));
    } else if (directive.is("warning")) {
      notes_.push_back({directive.span, fmt::format("#warning {}", quote(textOf(rest)))});
    } else if (directive.is("error")) {
      throw InputError(directive.span, fmt::format("#error {}", quote(textOf(rest))));
    } else {
      throw InputError(directive.span, fmt::format("the directive {} is not supported",
                                                   quote("#" + std::string(directive.text))));
    }
  }

  void include(const Token& directive, Line rest) {
    const bool isMacro = !rest.empty() && rest[0].kind == Token::Kind::Name;
    const Tokens operand = isMacro ? expanded(rest) : Tokens(rest.begin(), rest.end());
    const std::string written = textOf(operand);
    if (written.size() < 3 || !(written[0] == '<' || written[0] == '"'))
      throw InputError(directive.span, "a file's name in <> or in quotes must follow #include");
    const std::string name = written.substr(1, written.size() - 2);
    const SourceSpan span = spanning(rest.front().span, rest.back().span);
    if (const Sources::File* header = sources_.findHeader(name, written[0] == '"', span))
      return enterHeader(*header, span);
    if (!isStandardHeader(name) && written[0] == '"')
      throw InputError(
          span, fmt::format("there is no file {} beside this one{}", quote(name),
                            sources_.files().folders.empty() ? "; -I names other folders to look in"
                                                             : ", or in the folders of -I"));
    if (!isStandardHeader(name))
      notes_.push_back(
          {span, fmt::format("{} is not one of Spillway's headers, so it declares nothing",
                             quote(written))});
    // This one header is read afresh each time, so that assertions can go off and on again.
    if (included_.insert(name).second || name == "assert.h") obeyAll(definitionsOf(name));
    if (name == "assert.h" && macros_.isDefined("NDEBUG"))
      obeyAll("#define assert(test) ((void)0)");
  }

  /// No other changes what a program means.
  void pragma(Line rest) {
    if (!rest.empty() && rest[0].is("pack"))
      throw InputError(rest[0].span, "#pragma pack is not supported");
    if (!rest.empty() && rest[0].is("once")) once_.insert(rest[0].span.file);
    if (rest.size() != 4 || rest[2].kind != Token::Kind::String) return;
    const std::string_view name = rest[2].text.substr(1, rest[2].text.size() - 2);
    if (rest[0].is("push_macro")) macros_.save(name);
    if (rest[0].is("pop_macro")) macros_.restore(name);
  }

  /// Messages go on giving the true places.
  void renumber(const Token& directive, const Tokens& rest) {
    const std::optional<std::int64_t> line =
        rest.empty() ? std::nullopt : parseInteger(rest[0].text);
    const bool namesFile = rest.size() == 2 && rest[1].kind == Token::Kind::String;
    if (!line || *line > INT32_MAX || (rest.size() > 1 && !namesFile))
      throw InputError(directive.span, "a number, and at most a file's name, must follow #line");
    macros_.renumber(directive.span, *line, namesFile ? rest[1].text : "");
  }

  /// `text` is nothing but directives, and outlives the tokens.
  void obeyAll(std::string_view text) {
    Lexer lexer(text, Dialect::C);
    for (Token token = lexer.next(); token.kind != Token::Kind::End;) {
      Tokens line;
      do line.push_back(std::exchange(token, lexer.next()));
      while (token.kind != Token::Kind::End && !token.startsLine);
      for (Token& each : line) each.span = {};
      obey(line);
    }
  }

  static const Token& nameAfter(const Token& directive, Line rest) {
    if (rest.empty() || rest[0].kind != Token::Kind::Name)
      throw InputError(directive.span,
                       fmt::format("a name must follow {}{}", directive.is("defined") ? "" : "#",
                                   directive.text));
    return rest[0];
  }

  // Conditions.

  void nextBranch(const Token& directive, Line rest) {
    if (conditions_.size() == (includers_.empty() ? 0 : includers_.back().conditions))
      throw InputError(directive.span, fmt::format("this #{} has no #if", directive.text));
    if (directive.is("endif")) return conditions_.pop_back();
    OpenCondition& condition = conditions_.back();
    if (std::exchange(condition.hasElse, directive.is("else")))
      throw InputError(directive.span, fmt::format("this #{} follows an #else", directive.text));
    condition.isLive = !condition.isSettled && (directive.is("else") || holds(directive, rest));
    condition.isSettled = condition.isSettled || condition.isLive;
  }

  bool holds(const Token& directive, Line rest) {
    if (directive.text.ends_with("def"))
      return isDefined(nameAfter(directive, rest)) != directive.text.ends_with("ndef");
    Tokens tokens = expanded(withoutDefined(rest));
    for (Token& token : tokens) {
      if (token.is("defined")) throw InputError(token.span, "'defined' cannot come out of a macro");
      if (token.kind != Token::Kind::Name) continue;
      isDefined(token);  // A name that is left is 0, if that is certain.
      token = {Token::Kind::Number, "0", token.span};
    }
    tokens.push_back({.text = "\n", .span = (rest.empty() ? directive : rest.back()).span});
    return isTrue(std::move(tokens));
  }

  /// With 1 or 0 for each `defined NAME` and `defined(NAME)`.
  Tokens withoutDefined(Line rest) const {
    Tokens tokens;
    while (!rest.empty()) {
      tokens.push_back(rest[0]);
      rest = rest.subspan(1);
      if (!tokens.back().is("defined")) continue;
      const bool inParentheses = rest.size() >= 3 && rest[0].is("(") && rest[2].is(")");
      const Token& name = nameAfter(tokens.back(), rest.subspan(inParentheses ? 1 : 0));
      tokens.back() = {Token::Kind::Number, isDefined(name) ? "1" : "0", name.span};
      rest = rest.subspan(inParentheses ? 3 : 1);
    }
    return tokens;
  }

  /// Refuses to say no where a C compiler might say yes.
  bool isDefined(const Token& name) const {
    if (macros_.isDefined(name.text)) return true;
    if (isCompilersOwn(name.text))
      throw InputError(
          name.span, fmt::format("the compiler's own macro {} is not supported", quote(name.text)));
    return false;
  }

  Dialect dialect_;
  Sources& sources_;
  Lexer lexer_;
  Token next_;
  std::vector<Includer> includers_;
  Notes& notes_;
  std::size_t mostTokens_;  // Unless macros make more.
  Macros macros_;
  std::set<std::string> included_;
  std::set<int> once_;
  std::vector<OpenCondition> conditions_;
};

}  // namespace

Tokens preprocess(Unit& unit, std::string_view text, int file, Dialect dialect, Notes& notes) {
  return Preprocessor(unit, text, file, dialect, notes).run();
}

}  // namespace spillway::front::c
