// The last steps of printing, which need to know only how instructions are spelled.
#include "core/target/riscv/lines.h"

#include <fmt/core.h>

#include <cstdlib>
#include <map>

namespace spillway::target::riscv {
namespace {

constexpr std::int64_t kBranchReach = 1 << 12;
constexpr std::int64_t kJumpReach = 1 << 20;

const std::map<std::string_view, std::string_view> kOppositeBranch = {
    {"beq", "bne"}, {"bne", "beq"},   {"blt", "bge"},   {"bge", "blt"},   {"bgt", "ble"},
    {"ble", "bgt"}, {"beqz", "bnez"}, {"bnez", "beqz"}, {"blez", "bgtz"}, {"bgtu", "bleu"},
};

/// No fewer bytes than it will take: `li` may be eight instructions on rv64, and any other line
/// two.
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
    const std::size_t firstSpace = line.text.find(' ');
    const std::size_t lastSpace = line.text.rfind(' ');
    const std::string mnemonic = line.text.substr(0, firstSpace);
    const std::string label = line.text.substr(lastSpace + 1);
    std::string text = line.text;
    if (mnemonic == "j" && isHuge) text = farJump(label, variant);
    if (kOppositeBranch.contains(mnemonic) &&
        (isHuge || std::abs(labels.at(label + ':') - here) >= kBranchReach)) {
      text = fmt::format("{0}{1} .Lnear{2}.{3}\n{4}\n.Lnear{2}.{3}:", kOppositeBranch.at(mnemonic),
                         line.text.substr(firstSpace, lastSpace - firstSpace), function,
                         longer.size(), isHuge ? farJump(label, variant) : "j " + label);
    }
    append(longer, text, line.comment, line.instruction);
    here += mostBytes(line, variant);
  }
  lines = std::move(longer);
}

}  // namespace spillway::target::riscv
