// The macros that are defined, and their expansion.
#pragma once

#include <deque>
#include <map>
#include <span>
#include <string>

#include "core/front/c/lexer.h"
#include "core/front/c/sources.h"

namespace spillway::front::c {

using Line = std::span<const Token>;

class Macros {
 public:
  /// `spellings` keeps the text of the tokens that `#` and `##` make.
  Macros(std::deque<std::string>& spellings, Dialect dialect, Sources& sources);

  /// `rest` is what follows the name in a `#define`.
  void define(const Token& name, Line rest);
  void undefine(std::string_view name) { macros_.erase(name); }
  bool isDefined(std::string_view name) const { return macros_.contains(name); }
  /// For `#pragma push_macro` and `pop_macro`.
  void save(std::string_view name);
  void restore(std::string_view name);
  /// For `#line`: the line that follows `at` counts as this one. An empty `file` changes nothing.
  void renumber(SourceSpan at, std::int64_t line, std::string_view file);

  /// Empties `pending` into `output`. What a macro gives has the place of the macro's use.
  void expand(Tokens& pending, Tokens& output, int depth = 0);

  /// Throws InputError once too many tokens have been read or made.
  void count(Line tokens, SourceSpan span, std::size_t moreBytes = 0);

 private:
  struct Macro {
    bool takesArguments = false;
    bool isVariadic = false;  // The last parameter takes all the arguments that are left.
    std::map<std::string_view, std::size_t> parameters;
    Tokens body;
    bool isExpanding = false;
    SourceSpan span;
  };

  static Line takeParameters(const Token& name, Line rest, Macro& macro);
  bool hasToken(Tokens& pending);
  std::vector<Tokens> takeArguments(const Macro& macro, const Token& use, Tokens& pending);
  Tokens substitute(const Macro& macro, const Token& use, const std::vector<Tokens>& arguments,
                    int depth);
  Token builtIn(const Token& token);
  Token stringized(Line argument, const Token& use);
  Token pasted(const Token& left, const Token& right, const Token& use);
  Token tokenFor(std::string text, const Token& place);

  std::deque<std::string>& spellings_;
  Dialect dialect_;
  Sources& sources_;
  // For each file, as `#line` has set them: its name, as a string literal, and what its lines gain.
  std::map<int, std::pair<std::string, std::int64_t>> renumbered_;
  int counter_ = 0;
  std::map<std::string_view, Macro> macros_;
  std::map<std::string_view, std::vector<std::optional<Macro>>> saved_;
  std::int64_t tokens_ = 0;
  std::int64_t bytes_ = 0;
};

}  // namespace spillway::front::c
