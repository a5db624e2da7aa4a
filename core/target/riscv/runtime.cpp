// Picks the parts of the run-time library that a program needs. Their text is in routines.cpp.
#include "core/target/riscv/runtime.h"

#include <fmt/core.h>

#include <array>

#include "core/target/riscv/routines.h"

namespace spillway::target::riscv::runtime {
namespace {

struct Fault {
  std::string_view symbol;
  std::string_view cause;
};

constexpr auto kFaults = std::to_array<Fault>({
    {kDivisionByZero, "division by zero"},
    {kOverflow, "integer overflow"},
    {kBadCharacter, "the number is not a Unicode character"},
    {kEmptyAllocation, "the number of cells to allocate is not positive"},
    {kOutOfMemory, "out of memory"},
    {kBadAddress, "the address is outside memory"},
    {kNoResult, "the function ended without returning a value"},
});

constexpr std::string_view kFaultRoutine = R"(
{0}:
    lla a1, .L{0}
    j spillway.fault
    .pushsection .rodata
.L{0}: .string "{1}"
    .popsection
)";

}  // namespace

std::string_view printerOf(ir::Type type) {
  switch (type) {
    case ir::Type::Bool: return "spillway.print_bool";
    case ir::Type::Char: return "spillway.print_char";
    case ir::Type::Float: return "spillway.print_float";
    default: return "spillway.print_int";
  }
}

std::string_view parserOf(ir::Type type) {
  switch (type) {
    case ir::Type::Bool: return "spillway.parse_bool";
    case ir::Type::Char: return "spillway.parse_char";
    case ir::Type::Float: return "spillway.parse_float";
    case ir::Type::Pointer: return "spillway.bad_argument";
    default: return "spillway.parse_int";
  }
}

std::string routinesFor(std::string_view code) {
  std::string library;
  const auto isNamed = [&](std::string_view symbol) {
    return code.find(symbol) != std::string_view::npos || library.find(symbol) != std::string::npos;
  };
  for (const auto& [symbol, cause] : kFaults)
    if (isNamed(symbol)) library += fmt::format(kFaultRoutine, symbol, cause);
  for (const Routine& routine : allRoutines())
    if (isNamed(routine.symbol)) library += routine.text;
  return library;
}

}  // namespace spillway::target::riscv::runtime
