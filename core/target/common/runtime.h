// What every target's run-time library must hold. It is a list of assembly routines, printed after
// the program, all of which follow the target's calling convention.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "core/ir/ir.h"

namespace spillway::target::runtime {

/// The library has a section of its own, by which the simulator leaves it out of its counts.
inline constexpr std::string_view kSection = "    .section .text.runtime, \"ax\", @progbits\n";

inline constexpr std::string_view kAlloc = "spillway.alloc";  // Gives 0 if there is no room.
inline constexpr std::string_view kFree = "free";
inline constexpr std::string_view kMalloc = "spillway.malloc";
inline constexpr std::string_view kPrintf = "printf";
inline constexpr std::string_view kExit = "exit";
inline constexpr std::string_view kPrintSpace = "spillway.print_space";
inline constexpr std::string_view kPrintNewline = "spillway.print_newline";

// Faults. Each takes a source line, prints "line N: cause" and exits with status 3.
inline constexpr std::string_view kDivisionByZero = "spillway.division_by_zero";
inline constexpr std::string_view kOverflow = "spillway.overflow";
inline constexpr std::string_view kBadCharacter = "spillway.bad_character";
inline constexpr std::string_view kEmptyAllocation = "spillway.empty_allocation";
inline constexpr std::string_view kOutOfMemory = "spillway.out_of_memory";
inline constexpr std::string_view kBadAddress = "spillway.bad_address";
inline constexpr std::string_view kNoResult = "spillway.no_result";

bool isFault(std::string_view symbol);
std::string_view causeOf(std::string_view fault);
/// What follows a cause if its line is not the main file's: " in list.c".
inline std::string whereIn(SourceSpan span) {
  return span.file == 0 ? "" : " in " + nameOfFile(span.file);
}

/// What the faults end in. It takes the line, and then the cause as a string.
inline constexpr std::string_view kFault = "spillway.fault";

/// The routine that prints one value of the type.
std::string_view printerOf(ir::Type type);

/// The routine that takes a string and gives a value's bits as an integer, or exits with status 2.
std::string_view parserOf(ir::Type type);

struct Routine {
  std::string_view symbol;
  std::string_view text;
};

/// One target's library.
struct Library {
  std::string_view fault;  // The routine for one fault, with {0} its symbol and {1} its cause.
  std::span<const Routine> routines;
};

/// The routines that the code names, and those that they name in turn.
std::string routinesFor(std::string_view code, const Library& library);

}  // namespace spillway::target::runtime
