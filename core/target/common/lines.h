// Assembly as a list of lines, which a target may still rewrite before they are laid out.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/machine/code.h"

namespace spillway::target {

inline constexpr const char* kIndent = "    ";

struct Line {
  std::string text;  // One instruction, or a label and its colon.
  std::string comment;
  const machine::Instruction* instruction = nullptr;  // What it is, or is a part of.
  std::vector<std::string> table;  // Of a jump through one: its label, and then its entries.

  bool isLabel() const { return text.ends_with(':'); }
  std::string indented() const { return isLabel() ? text : kIndent + text; }
};

using Lines = std::vector<Line>;

/// Appends each line of `text`, all with the same comment.
void append(Lines& lines, std::string_view text, const std::string& comment = {},
            const machine::Instruction* instruction = nullptr);

/// With the instructions indented and the comments in a column.
std::string layOut(const Lines& lines);

}  // namespace spillway::target
