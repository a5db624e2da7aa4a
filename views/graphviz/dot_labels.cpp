#include "views/graphviz/dot_tokens.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "core/base/text.h"

namespace spillway::graphviz {

std::string firstLineOfLabel(std::string_view label, bool isHtml, std::string_view nodeName) {
  constexpr std::pair<std::string_view, char> kEntities[] = {
      {"&amp;", '&'}, {"&lt;", '<'}, {"&gt;", '>'}, {"&quot;", '"'}, {"&nbsp;", ' '}};
  std::string text;
  while (!label.empty()) {
    const auto entity = std::ranges::find_if(
        kEntities, [&](const auto& it) { return label.starts_with(it.first); });
    std::size_t length = 1;
    if (entity != std::end(kEntities)) {
      length = entity->first.size();
      text += entity->second;
    } else if (isHtml && label[0] == '<') {
      length = std::min(label.find('>'), label.size() - 1) + 1;
      const std::string tag = lowerCase(label.substr(0, length));
      if (tag.starts_with("<br") || tag.starts_with("</td")) text += '\n';
    } else if (!isHtml && label[0] == '\\' && label.size() > 1) {
      length = 2;
      const bool endsLine = label[1] == 'n' || label[1] == 'l' || label[1] == 'r';
      text += endsLine ? "\n" : label[1] == 'N' ? nodeName : label.substr(1, 1);
    } else {
      text += label[0];
    }
    label.remove_prefix(length);
  }
  for (const std::string_view line : splitWords(text, "\r\n"))
    if (const auto words = splitWords(line); !words.empty())
      return fmt::to_string(fmt::join(words, " "));
  return {};
}

}  // namespace spillway::graphviz
