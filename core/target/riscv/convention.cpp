#include "core/target/riscv/convention.h"

#include <algorithm>

#include "core/target/riscv/registers.h"

namespace spillway::target::riscv {
namespace {

using machine::RegClass;
using Leaf = ir::Aggregate::Leaf;

machine::Reg next(RegClass cls, Taken& taken) {
  return argumentRegister(cls, taken.registers[cls]++);
}

/// Nothing, if it is not of such a kind or the registers are used up.
std::vector<Piece> placeAsFloats(const Argument& argument, Taken& taken) {
  const ir::Aggregate* record = argument.record;
  if (record != nullptr && !record->hasOnlyNumbers) return {};
  const std::vector<Leaf> leaves =
      record != nullptr ? record->leaves : std::vector<Leaf>{{0, 8, ir::isFloat(argument.type)}};
  const auto floats = std::ranges::count(leaves, true, &Leaf::isFloat);
  if (floats == 0 || leaves.size() > 2 ||
      taken.registers[RegClass::Float] + floats > kArgumentRegisters ||
      (floats < std::ssize(leaves) && taken.registers[RegClass::Int] >= kArgumentRegisters))
    return {};
  using enum ir::Size;
  std::vector<Piece> pieces;
  pieces.reserve(leaves.size());
  for (const auto& [offset, bytes, isFloat] : leaves)
    pieces.push_back({.reg = next(isFloat ? RegClass::Float : RegClass::Int, taken),
                      .from = offset,
                      .size = bytes == 8 ? Word
                              : isFloat  ? F32
                                         : std::array{I8, I16, I32}[bytes / 2]});
  return pieces;
}

Placement placeAsIntegers(const Argument& argument, Taken& taken, int wordBytes) {
  const bool isLong = argument.type == ir::Type::Float || argument.type == ir::Type::Wide;
  const Word size = argument.record != nullptr ? argument.record->size : isLong ? 8 : wordBytes;
  if (size > Word{2} * wordBytes)
    return {Placement::Way::ByAddress, placeAsIntegers({}, taken, wordBytes).pieces};

  int& used = taken.registers[RegClass::Int];
  if ((argument.record != nullptr ? argument.record->alignment : size) > wordBytes) {
    if (!argument.isNamed) used += used % 2;
    if (used >= kArgumentRegisters) taken.stackBytes = roundedUp(taken.stackBytes, 2 * wordBytes);
  }
  Placement place;
  for (int from = 0; from < size; from += wordBytes) {
    Piece& piece = place.pieces.emplace_back(Piece{.offset = taken.stackBytes, .from = from});
    if (used < kArgumentRegisters)
      piece.reg = next(RegClass::Int, taken);
    else
      taken.stackBytes += wordBytes;
  }
  return place;
}

template <int kWordBytes>
Placement placeArgument(const Argument& argument, Taken& taken) {
  if (kWordBytes == 8 && argument.isNamed)
    if (std::vector<Piece> pieces = placeAsFloats(argument, taken); !pieces.empty())
      return {.pieces = std::move(pieces)};
  return placeAsIntegers(argument, taken, kWordBytes);
}

template <int kWordBytes>
Placement placeResult(const Argument& result) {
  Taken none;
  return placeArgument<kWordBytes>(result, none);
}

template <int kWordBytes>
constexpr Abi kAbi{
    placeArgument<kWordBytes>, placeResult<kWordBytes>, kWordBytes, kCallee, {}, true};

}  // namespace

const Abi& abiOf(const Variant& variant) { return variant.hasPairs() ? kAbi<4> : kAbi<8>; }

}  // namespace spillway::target::riscv
