#include "core/target/common/lines.h"

#include <fmt/core.h>

#include "core/base/text.h"

namespace spillway::target {

void append(Lines& lines, std::string_view text, const std::string& comment,
            const machine::Instruction* instruction) {
  for (const std::string_view line : splitWords(text, "\n"))
    lines.push_back({std::string(line), comment, instruction});
}

std::string layOut(const Lines& lines) {
  std::string text;
  for (const Line& line : lines) {
    if (line.isLabel() || line.comment.empty())
      text += line.indented() + '\n';
    else
      text += fmt::format("{:<39} # {}\n", line.indented(), line.comment);
  }
  return text;
}

}  // namespace spillway::target
