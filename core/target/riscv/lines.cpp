// The last steps of printing, which need to know only how instructions are spelled.
#include "core/target/riscv/lines.h"

#include <fmt/core.h>

#include <map>

namespace spillway::target::riscv {
namespace {

constexpr std::int64_t kJumpReach = 1 << 20;

const std::map<std::string_view, std::string_view> kOppositeBranch = {
    {"beq", "bne"}, {"bne", "beq"},   {"blt", "bge"},   {"bge", "blt"},   {"bgt", "ble"},
    {"ble", "bgt"}, {"beqz", "bnez"}, {"bnez", "beqz"}, {"blez", "bgtz"}, {"bgtu", "bleu"},
};

/// No fewer bytes than the assembler will make: `li` may be eight instructions, and others two.
std::int64_t mostBytes(const Lines& lines) {
  std::int64_t bytes = 0;
  for (const Line& line : lines) bytes += line.text.starts_with("li ") ? 32 : 8;
  return bytes;
}

std::string lengthened(const std::string& instruction) {
  const std::size_t firstSpace = instruction.find(' ');
  const std::size_t lastSpace = instruction.rfind(' ');
  const std::string mnemonic = instruction.substr(0, firstSpace);
  std::string jump = fmt::format("jump {}, t6", instruction.substr(lastSpace + 1));
  if (mnemonic == "j") return jump;
  if (!kOppositeBranch.contains(mnemonic)) return instruction;
  const std::string registers = instruction.substr(firstSpace, lastSpace - firstSpace);
  return fmt::format("{}{} 1f\n{}\n1:", kOppositeBranch.at(mnemonic), registers, jump);
}

}  // namespace

void lengthenBranches(Lines& lines) {
  if (mostBytes(lines) < kJumpReach) return;
  Lines longer;
  for (const Line& line : lines)
    append(longer, lengthened(line.text), line.comment, line.instruction);
  lines = std::move(longer);
}

}  // namespace spillway::target::riscv
