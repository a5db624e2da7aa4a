#include "views/scenes/machine/values.h"

#include <fmt/format.h>

#include <cmath>

#include "core/ir/values.h"
#include "core/ir/word_size.h"
#include "core/libc/numbers.h"
#include "core/sim/x86/arithmetic.h"

namespace spillway::scenes::running {
namespace {

/// In all its bytes, or in the low four. The lowest differs from register to register.
bool isScrambled(std::uint64_t bits, int bytes) {
  const std::uint64_t mask = (bytes == 4 ? UINT32_MAX : UINT64_MAX) & ~std::uint64_t{0xFF};
  return (bits & mask) == (sim::kScrambled & mask);
}

bool isAddress(sim::Address address, const sim::Machine& machine) {
  // The end of an array is an address too.
  auto extent = machine.memory().extentAt(address);
  if (!extent) extent = machine.memory().extentAt(address - 1);
  if (!extent || address < sim::kLowestData) return false;
  const bool inStack =
      extent->base > sim::kLowestData && machine.stackPointer() - 1 - extent->base < extent->size;
  return !inStack || address >= machine.stackPointer();
}

}  // namespace

std::string spellInteger(std::uint64_t bits, const sim::Machine& machine) {
  const int bytes = machine.memory().pointerBytes();
  if (isScrambled(bits, bytes)) return std::string(kNoValue);
  if (const sim::Address address = bytes == 4 ? bits & UINT32_MAX : bits;
      isAddress(address, machine))
    return fmt::format("{:#x}", address);
  return std::to_string(bytes == 4 ? static_cast<std::int32_t>(bits)
                                   : static_cast<std::int64_t>(bits));
}

std::string spellDouble(std::uint64_t bits) {
  if (isScrambled(bits, 8)) return std::string(kNoValue);
  const std::string text = fmt::format("{:.10g}", sim::asDouble(bits));
  return text.find_first_not_of("-0123456789") == std::string::npos ? text + ".0" : text;
}

std::string spellSingle(std::uint64_t bits) {
  if (isScrambled(bits, 4)) return std::string(kNoValue);
  return ir::formatValue(ir::singleOf(static_cast<Word>(bits)), ir::Type::Single);
}

std::string spellFlags(std::uint64_t bits) {
  namespace x86 = sim::x86;
  if (isScrambled(bits, 8)) return std::string(kNoValue);
  std::string set;
  for (const auto& [flag, name] : {std::pair{x86::kZero, " ZF"},
                                   {x86::kSign, " SF"},
                                   {x86::kCarry, " CF"},
                                   {x86::kOverflow, " OF"},
                                   {x86::kParity, " PF"}})
    if ((bits & flag) != 0) set += name;
  return set.empty() ? "clear" : set.substr(1);
}

std::string guessWord(std::uint64_t bits, int bytes, const sim::Machine& machine) {
  // Four letters or fewer could as well be a number.
  std::string text;
  std::uint64_t rest = bits;
  for (; (rest & 0xFF) >= ' ' && (rest & 0xFF) <= '~'; rest >>= 8) text += static_cast<char>(rest);
  if (text.size() > 4 && (rest == 0 || rest == '\n'))
    return fmt::format("\"{}{}\"", text, rest == 0 ? "" : "\\n");
  const double size = std::abs(sim::asDouble(bits));
  if (bytes == 8 && size > 1e-12 && size < 1e15) return spellDouble(bits);
  const std::string number = spellInteger(bits, machine);
  // In decimal, two ints side by side would look like one large number.
  const bool isLarge = bytes == 8 && !ir::kWord32.fits(static_cast<Word>(bits));
  return isLarge && number != kNoValue && !number.starts_with("0x") ? fmt::format("{:#018x}", bits)
                                                                    : number;
}

std::string spellScalar(std::uint64_t bits, const ir::Scalar& scalar, const sim::Machine& machine) {
  using enum ir::Shape::Kind;
  if (scalar.kind == Bytes) return guessWord(bits, scalar.bytes, machine);
  if (scalar.kind == Single) return spellSingle(bits);
  if (scalar.kind == Double) return spellDouble(bits);
  if (scalar.kind == Address) return spellInteger(bits, machine);
  if (scalar.bytes >= 4 && isScrambled(bits, scalar.bytes)) return std::string(kNoValue);
  if (scalar.kind == Character && bits >= ' ' && bits <= '~')
    return fmt::format("'{}'", static_cast<char>(bits));
  return scalar.kind == Unsigned ? std::to_string(bits)
                                 : std::to_string(ir::WordSize{8 * scalar.bytes}.wrap(bits));
}

std::string grouped(std::int64_t number) {
  std::string text = std::to_string(number);
  for (int at = static_cast<int>(text.size()) - 3; at > (number < 0 ? 1 : 0); at -= 3)
    text.insert(text.begin() + at, ',');
  return text;
}

std::string groupedCount(std::int64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", grouped(count), noun, count == 1 ? "" : "s");
}

}  // namespace spillway::scenes::running
