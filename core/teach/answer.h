// Splits an answer into words, as people type and save it: with numbered lines, bullets, comments,
// any arrows and quotes, subscripts, and the commas, semicolons and tabs of a spreadsheet.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "core/teach/judge.h"
#include "core/teach/topics.h"

namespace spillway::teach {

enum class Sign { None, Equals, Arrow, Dash, Colon };  // A left arrow is `Equals`.
enum class Pause { None, Comma, Semicolon, Stop };     // A tab or a bar is a `Semicolon`.

struct Word {
  std::string text;
  SourceSpan span;
  // What stands before it.
  Sign sign = Sign::None;
  Pause pause = Pause::None;
  bool isAssigned = false;  // The sign is `:=` or `←`, as in code.
  bool opens = false;       // A bracket of any kind.
  int cell = 0;             // Of a table's row.
  bool inParentheses = false;
  bool ordinal = false;  // It numbers an item of a list: "3." or "(3)".

  // What it can mean in the problem at hand. See reading.h.
  bool name = false;
  bool keyword = false;
  bool filler = false;
  std::vector<std::string> parts;  // The names that it runs together, as `ae` does.
  std::string typed;               // If it was misspelt, and `text` is what it is taken for.
  bool used = false;               // It is part of a fact, and not of a remark.

  std::optional<int> number() const;
  /// Whether it is one of these, ignoring letter case.
  bool is(std::initializer_list<std::string_view> keywords) const;
  bool isForeign() const { return !name && !keyword && !filler && parts.empty() && !number(); }
};

/// Never empty.
using Line = std::vector<Word>;

inline constexpr std::size_t kMostWords = 200'000;

/// Those that are one word each, although they have signs in them: C's `p->next` and `a[i]`.
using WholeNames = std::set<std::string, std::less<>>;

/// Without comments. Throws `InputError` past a limit.
std::vector<Line> linesOf(std::string_view text, const WholeNames& names = {});
/// From the one to the other, which are on one line.
SourceSpan spanOf(const Word& first, const Word& last);

bool hasAny(const Line& line, std::initializer_list<std::string_view> keywords);
std::ptrdiff_t numbersIn(const Line& line);

/// The topic that most of the answer's lines suggest.
Topic guessTopic(const std::vector<Line>& lines);

}  // namespace spillway::teach
