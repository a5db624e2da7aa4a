#include "core/target/riscv/transfer.h"

#include <map>

namespace spillway::target::riscv {
namespace {

const std::map<std::string, std::string> kOpposites = {
    {"beq", "bne"},   {"bne", "beq"},   {"blt", "bge"},   {"bge", "blt"},
    {"bgt", "ble"},   {"ble", "bgt"},   {"beqz", "bnez"}, {"bnez", "beqz"},
    {"blez", "bgtz"}, {"bgtu", "bleu"}, {"bltu", "bgeu"}, {"bgeu", "bltu"},
};

}  // namespace

Transfer Transfer::opposite(const std::string& to) const {
  return {kOpposites.at(mnemonic), registers, to};
}

std::optional<Transfer> transferIn(const Line& line) {
  const std::string& text = line.text;
  if (line.isLabel() || (text[0] != 'b' && !text.starts_with("j "))) return std::nullopt;
  const std::size_t first = text.find(' ');
  const std::size_t last = text.rfind(' ');
  return Transfer{text.substr(0, first), text.substr(first + 1, last - first),
                  text.substr(last + 1)};
}

}  // namespace spillway::target::riscv
