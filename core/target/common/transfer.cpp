#include "core/target/common/transfer.h"

namespace spillway::target {

std::optional<Transfer> transferIn(const Line& line, const TransferSyntax& syntax) {
  const std::string& text = line.text;
  if (text[0] != syntax.jump[0] && text[0] != syntax.branches[0].first[0]) return std::nullopt;
  const std::size_t first = text.find(' ');
  const std::size_t last = text.rfind(' ');
  const std::string_view mnemonic = std::string_view(text).substr(0, first);
  const auto as = [&](std::string_view own, std::string_view opposite) {
    return Transfer{own, opposite, text.substr(first + 1, last - first), text.substr(last + 1)};
  };
  if (mnemonic == syntax.jump) return as(syntax.jump, {});
  for (const auto& [one, other] : syntax.branches) {
    if (mnemonic == one) return as(one, other);
    if (mnemonic == other) return as(other, one);
  }
  return std::nullopt;
}

}  // namespace spillway::target
