// Assembly as a list of lines, in which branches can still be lengthened.
#pragma once

#include <string>
#include <vector>

namespace spillway::target::riscv {

struct Line {
  std::string text;  // One instruction, or a label and its colon.
  std::string comment;

  bool isLabel() const { return text.ends_with(':'); }
  std::string indented() const { return isLabel() ? text : "    " + text; }
};

using Lines = std::vector<Line>;

/// Appends each line of `text`, all with the same comment.
void append(Lines& lines, std::string_view text, const std::string& comment = {});

/// Makes each branch and jump of one function reach its label, however long the function is.
///
/// A conditional branch reaches 4 KiB, and the assembler itself turns a longer one into the
/// opposite branch around a jump. But a jump reaches only 1 MiB. In a function that may be longer
/// than that, every jump is made through t6, which reaches 2 GiB.
void lengthenBranches(Lines& lines);

/// With the instructions indented and the comments in a column.
std::string layOut(const Lines& lines);

}  // namespace spillway::target::riscv
