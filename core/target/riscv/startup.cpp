// Writes `main` for one program. It parses the command line into the array `spillway.arguments`,
// and passes that array's values to the program's own `main`.
#include "core/target/riscv/parts.h"

#include <fmt/format.h>

#include "core/target/common/runtime.h"
#include "core/target/common/startup.h"
#include "core/target/common/symbols.h"
#include "core/target/riscv/convention.h"
#include "core/target/riscv/frame.h"
#include "core/target/riscv/registers.h"

namespace spillway::target::riscv {
namespace {

using machine::RegClass;

int wordsOf(const ir::Function& main, int parameter, const Variant& variant) {
  const bool isDouble = main.variables[main.parameters[parameter]].type == ir::Type::Float;
  return isDouble && variant.hasPairs() ? 2 : 1;
}

/// Each of Bril's arguments has room for a double.
DataWord argumentWordOf(const ir::Program& program, const Variant& variant) {
  return program.convention == ir::Convention::Bril ? DataWord() : dataWordOf(variant);
}

std::string argumentAt(int offset) { return fmt::format("spillway.arguments+{}", offset); }

/// Requires: argc is in a0 and argv in a1.
void parseByPosition(Lines& code, const ir::Function& main, const Variant& variant) {
  const int count = static_cast<int>(main.parameters.size());
  const int bytes = variant.word.bytes();
  append(code, "mv s0, a1", "argv");
  append(code, fmt::format("li a1, {}\ncall spillway.check_count", count));
  for (int i = 0; i < count; ++i) {
    const ir::Type type = main.variables[main.parameters[i]].type;
    append(code, fmt::format("addi s0, s0, {}\n{} a0, 0(s0)\ncall {}", bytes, variant.load(),
                             runtime::parserOf(type)));
    for (int word = 0; word < wordsOf(main, i, variant); ++word)
      append(code, fmt::format("{} a{}, {}, t5", variant.store(), word,
                               argumentAt(i * ir::kDoubleBytes + word * bytes)));
  }
}

}  // namespace

DataWord dataWordOf(const Variant& variant) {
  return variant.word == ir::kWord32 ? DataWord{".word", variant.word.bytes()} : DataWord();
}

void callProgram(Lines& code, const ir::Program& program, const Variant& variant,
                 const LoadArgument& load) {
  const ir::Function& main = *program.find("main");
  const std::vector<Piece> places = placeParameters(abiOf(variant), main);
  const int bytes = variant.word.bytes();
  int stackBytes = 0;
  for (const Piece& piece : places)
    if (!piece.reg.valid()) stackBytes = alignedForStack(piece.offset + bytes);

  const Word firstWordOfM = variant.forRars ? 0x10000 : 0x100000;  // See kLocateWord.
  for (const auto& [address, value] : program.initialMemory)
    append(code, fmt::format("lla t6, spillway.memory\nli t5, {}\nadd t6, t6, t5\nli t5, {}\n"
                             "{} t5, 0(t6)",
                             (firstWordOfM + address) * bytes, value, variant.store()));
  append(code, moveStackPointer(-stackBytes));
  auto place = places.begin();
  for (int i = 0; i < std::ssize(main.parameters); ++i) {
    for (int word = 0; word < wordsOf(main, i, variant); ++word, ++place) {
      load(place->reg.valid() ? place->reg : kScratch, i, word * bytes);
      if (!place->reg.valid()) append(code, storeToStack(variant, kScratch, place->offset));
    }
  }
  append(code, "call " + Symbols().function(main.name));
  append(code, moveStackPointer(stackBytes));
  if (program.convention == ir::Convention::Textbook)
    append(code, fmt::format("li a1, {}\ncall spillway.report", main.liveOut.size()));
  if (program.convention != ir::Convention::C) append(code, "li a0, 0");
}

std::string startup(const ir::Program& program, const Variant& variant) {
  const ir::Function* main = program.find("main");
  if (!main || program.convention == ir::Convention::C) return {};
  const bool isTextbook = program.convention == ir::Convention::Textbook;
  const DataWord argument = argumentWordOf(program, variant);
  const std::string data = startupData(program, *main, argument);
  if (variant.forRars) return isTextbook ? data : "";

  Lines code;
  append(code, fmt::format(".globl main\nmain:\naddi sp, sp, -16\n{0} ra, 8(sp)\n{0} s0, 0(sp)",
                           variant.store()));
  if (isTextbook)
    append(code, "mv a0, a1\ncall spillway.parse_inputs");
  else
    parseByPosition(code, *main, variant);
  callProgram(code, program, variant, [&](machine::Reg reg, int parameter, int byte) {
    const std::string address = argumentAt(parameter * argument.bytes + byte);
    append(code, classOf(reg) == RegClass::Float
                     ? fmt::format("fld {}, {}, t5", nameOf(reg), address)
                     : fmt::format("{} {}, {}", variant.load(), nameOf(reg), address));
  });
  append(code, fmt::format("{0} s0, 0(sp)\n{0} ra, 8(sp)\naddi sp, sp, 16\nret", variant.load()));
  return "\n# Reads the command line and calls the program.\n" + layOut(code) + data;
}

}  // namespace spillway::target::riscv
