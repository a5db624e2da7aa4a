// Reads answers as people write and save them: with numbered lines, bullets, comments, any arrows,
// and the commas, semicolons, tabs and quotes of a spreadsheet.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/teach/judge.h"
#include "core/teach/topic.h"

namespace spillway::teach {

struct Word {
  std::string text;
  SourceSpan span;
  std::string sign;  // What stands before it: "=", "->", "--", ":", "(" or nothing.
  bool inParentheses = false;

  std::optional<int> number() const;
  /// Whether it is one of these, ignoring letter case.
  bool is(std::initializer_list<std::string_view> keywords) const;
};

/// Never empty.
using Line = std::vector<Word>;

/// Without comments, and without a heading such as "Name: Ada". Throws `InputError` past a limit.
std::vector<Line> linesOf(std::string_view text);
/// Drops the number that a line begins with, if at least `words` words follow it.
Line unnumbered(Line line, std::size_t words = 1);
/// From its first word to its last.
SourceSpan spanOf(const Line& line);

/// The topic that the answer's own words suggest.
Topic guessTopic(const std::vector<Line>& lines);
/// Whether it takes a graph apart, and does not only say where each variable goes.
bool hasSteps(const std::vector<Line>& lines);

/// A line `a = r1` is a select that holds in any order. Throws `InputError`.
std::vector<Step> readSteps(const std::vector<Line>& lines, Topic topic);

/// One function's part of what `alloc --json` prints, as such selects. Throws `InputError`.
std::vector<Step> readAssignmentJson(std::string_view text, const std::string& function);

}  // namespace spillway::teach
