// Distances are overestimated from the text, since only the assembler knows the true ones.
#include "core/target/riscv/lines.h"

#include <fmt/format.h>

#include <cstdlib>

namespace spillway::target::riscv {
namespace {

constexpr std::int64_t kBranchReach = 1 << 12;
constexpr std::int64_t kJumpReach = 1 << 20;

/// No fewer bytes than it will take: `li` may be eight instructions on rv64, and other lines two.
std::int64_t mostBytes(const Line& line, const Variant& variant) {
  return variant.word == ir::kWord64 && line.text.starts_with("li ") ? 32 : 8;
}

std::string farJump(const std::string& label, const Variant& variant) {
  return variant.forRars ? fmt::format("lla t6, {}\njr t6", label)
                         : fmt::format("jump {}, t6", label);
}

}  // namespace

void lengthenBranches(Lines& lines, const Variant& variant, int function) {
  std::int64_t size = 0;
  std::map<std::string, std::int64_t> labels;
  for (const Line& line : lines) {
    if (variant.forRars && line.isLabel()) labels[line.text] = size;
    size += mostBytes(line, variant);
  }
  const bool isHuge = size >= kJumpReach;
  if (!isHuge && !variant.forRars) return;

  Lines longer;
  std::int64_t here = 0;
  for (const Line& line : lines) {
    const std::optional<Transfer> transfer = transferIn(line, kTransfers);
    std::string text = line.text;
    if (transfer && (isHuge || (!transfer->isJump() && std::abs(labels.at(transfer->label + ':') -
                                                                here) >= kBranchReach))) {
      const std::string near = fmt::format(".Lnear{}.{}", function, longer.size());
      text = isHuge ? farJump(transfer->label, variant) : "j " + transfer->label;
      if (!transfer->isJump())
        text = fmt::format("{}\n{}\n{}:", transfer->opposite(near).text(), text, near);
    }
    append(longer, text, line.comment, line.instruction);
    longer.back().table = line.table;
    here += mostBytes(line, variant);
  }
  lines = std::move(longer);
}

}  // namespace spillway::target::riscv
