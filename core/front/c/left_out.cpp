#include "core/front/c/left_out.h"

#include <fmt/format.h>

#include <set>
#include <unordered_set>

namespace spillway::front::c {
namespace {

const std::unordered_set<std::string_view> kLeftOut = {
    "asm",     "__asm__",  "typeof",        "__typeof__", "__int128",  "_Alignas",
    "_Atomic", "_Complex", "_Thread_local", "jmp_buf",    "__VA_OPT__"};

const std::set<std::string_view> kHarmlessAttributes = {
    "always_inline", "cold", "const",  "deprecated", "fallthrough",
    "format",        "hot",  "malloc", "noinline",   "nonnull",
    "noreturn",      "pure", "unused", "used",       "warn_unused_result"};

/// Returns the position after `__attribute__((...))`.
std::size_t skipAttributes(const Tokens& tokens, std::size_t at) {
  const Token& first = tokens[at];
  int open = 0;
  do {
    const Token& token = tokens[++at];
    if (token.kind == Token::Kind::End) throw InputError(first.span, "this attribute never ends");
    open += token.is("(") ? 1 : token.is(")") ? -1 : 0;
    std::string_view name = token.text;
    if (name.size() > 4 && name.starts_with("__")) name = name.substr(2, name.size() - 4);
    if (token.kind == Token::Kind::Name && open <= 2 && !kHarmlessAttributes.contains(name))
      throw InputError(token.span, fmt::format("the attribute {} is not supported", quote(name)));
  } while (open > 0);
  return at + 1;
}

/// Returns the position after `_Pragma("...")`.
std::size_t skipPragma(const Tokens& tokens, std::size_t at) {
  if (at + 4 >= tokens.size() || !tokens[at + 1].is("(") || !tokens[at + 3].is(")"))
    throw InputError(tokens[at].span, "expected _Pragma(\"...\")");
  if (tokens[at + 2].text.starts_with("\"pack"))
    throw InputError(tokens[at].span, "#pragma pack is not supported");
  return at + 4;
}

}  // namespace

void refuseWhatIsLeftOut(Tokens& tokens) {
  std::size_t kept = 0;
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    while (tokens[at].is("__attribute__") || tokens[at].is("_Pragma"))
      at = tokens[at].is("_Pragma") ? skipPragma(tokens, at) : skipAttributes(tokens, at);
    const Token& token = tokens[at];
    if (token.text.size() >= 3 && kLeftOut.contains(token.text))
      throw InputError(token.span, fmt::format("{} is not supported", quote(token.text)));
    tokens[kept++] = token;
  }
  tokens.resize(kept);
}

}  // namespace spillway::front::c
