#include "core/target/riscv/convention.h"

#include "core/target/riscv/opcodes.h"
#include "core/target/riscv/registers.h"

namespace spillway::target::riscv {
namespace {

using machine::RegClass;

std::vector<ArgumentPlace> placeArguments(std::span<const RegClass> classes) {
  std::vector<ArgumentPlace> places;
  machine::PerClass<int> taken;
  int stackWords = 0;
  for (RegClass cls : classes) {
    if (taken[cls] == kArgumentRegisters) cls = RegClass::Int;
    if (taken[cls] < kArgumentRegisters)
      places.push_back({.reg = argumentRegister(cls, taken[cls]++)});
    else
      places.push_back({.offset = kWordBytes * stackWords++});
  }
  return places;
}

}  // namespace

const Abi& lp64d() {
  static const Abi abi{
      .placeArguments = placeArguments,
      .result = {{argumentRegister(RegClass::Int, 0), argumentRegister(RegClass::Float, 0)}},
      .floatToBits = &kFloatToBits,
      .bitsToFloat = &kBitsToFloat};
  return abi;
}

}  // namespace spillway::target::riscv
