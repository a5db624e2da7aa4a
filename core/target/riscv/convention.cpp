// Both sides of a call, built from one rule for where each argument goes.
#include "core/target/riscv/convention.h"

#include <algorithm>

#include "core/target/riscv/opcodes.h"
#include "core/target/riscv/registers.h"

namespace spillway::target::riscv {
namespace {

using machine::Operand;
using machine::RegClass;

std::vector<ArgumentPlace> placesOf(const Builder& code, const Operands& values) {
  std::vector<RegClass> classes;
  for (const Operand value : values) classes.push_back(code.function.classOf(value));
  return placeArguments(classes);
}

Operand resultRegisterFor(const Builder& code, Operand value) {
  return Operand::of(argumentRegister(code.function.classOf(value), 0));
}

}  // namespace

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

void receiveParameters(Builder& code, const Operands& parameters) {
  const std::vector<ArgumentPlace> places = placesOf(code, parameters);
  Operands received = parameters;  // But a double in an integer register arrives as its bits.
  Operands to;
  Operands from;
  for (std::size_t i = 0; i < places.size(); ++i) {
    const machine::Reg reg = places[i].reg;
    if (!reg.valid()) continue;
    if (classOf(reg) != code.function.classOf(parameters[i])) received[i] = code.temporary("bits");
    to.push_back(received[i]);
    from.push_back(Operand::of(reg));
    code.function.inputs.push_back({std::string(nameOf(reg)), Operand::of(reg)});
  }
  code.copy(to, from);

  for (std::size_t i = 0; i < places.size(); ++i) {
    if (!places[i].reg.valid())
      code.add(kLoadParameter, {parameters[i]}, {Operand::number(places[i].offset)});
    else if (received[i] != parameters[i])
      code.add(kBitsToFloat, {parameters[i]}, {received[i]});
  }
}

void call(Builder& code, const Opcode& opcode, std::string_view callee, const Operands& arguments,
          std::optional<Operand> result) {
  const std::vector<ArgumentPlace> places = placesOf(code, arguments);
  Operands to;
  Operands from;
  for (std::size_t i = 0; i < places.size(); ++i) {
    const auto [reg, offset] = places[i];
    if (!reg.valid()) {
      code.add(kStoreArgument, {}, {arguments[i], Operand::number(offset)});
      int& outgoing = code.function.outgoingArgumentBytes;
      outgoing = std::max(outgoing, offset + kWordBytes);
      continue;
    }
    to.push_back(Operand::of(reg));
    from.push_back(arguments[i]);
    if (classOf(reg) != code.function.classOf(arguments[i])) {
      from.back() = code.temporary("bits");
      code.add(kFloatToBits, {from.back()}, {arguments[i]});
    }
  }
  code.copy(to, from);

  Operands uses = {code.symbol(callee)};
  uses.insert(uses.end(), to.begin(), to.end());
  const Operands defs = result ? Operands{resultRegisterFor(code, *result)} : Operands{};
  code.add(opcode, defs, uses);
  if (result) code.copy({*result}, defs);
}

void returnFromFunction(Builder& code, std::optional<Operand> result) {
  const Operands uses = result ? Operands{resultRegisterFor(code, *result)} : Operands{};
  if (result) code.copy(uses, {*result});
  code.add(kReturn, {}, uses);
}

}  // namespace spillway::target::riscv
