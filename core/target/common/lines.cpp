#include "core/target/common/lines.h"

#include <algorithm>

#include "core/base/text.h"

namespace spillway::target {

void append(Lines& lines, std::string_view text, const std::string& comment,
            const machine::Instruction* instruction) {
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find('\n'));
    if (!line.empty()) lines.push_back({std::string(line), comment, instruction});
    text.remove_prefix(std::min(line.size() + 1, text.size()));
  }
}

std::string layOut(const Lines& lines) {
  constexpr int kCodeWidth = 35;
  std::string text;
  for (const Line& line : lines) {
    if (!line.isLabel()) text += kIndent;
    text += line.text;
    if (!line.isLabel() && !line.comment.empty()) {
      text.append(std::max(0, kCodeWidth - codePointCount(line.text)), ' ');
      text.append(" # ").append(line.comment);
    }
    text += '\n';
  }
  return text;
}

}  // namespace spillway::target
