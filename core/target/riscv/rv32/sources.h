// The C of RV32's run-time library, in parts. A function comes after all that it calls, and a part
// after those that it needs. The macros RARS and DOUBLES are 0 or 1; SPARE_BYTES is the heap's
// size in RARS, and WIDEST limits a conversion of printf.
//
// No code here divides by a variable, which would need a fault of its own.
#pragma once

#include <string_view>

namespace spillway::target::riscv::sources {

// sources.cpp
extern const std::string_view kOutput;  // A buffer, numbers, exit and faults.
extern const std::string_view kHeap;
extern const std::string_view kArguments;
extern const std::string_view kBrilArguments;
extern const std::string_view kTextbook;  // Named inputs, and results.

// number_sources.cpp
extern const std::string_view kDecimals;  // Doubles as decimal digits.
extern const std::string_view kPrint;     // Bril's and textbook code's `print`.
extern const std::string_view kPrintf;
extern const std::string_view kReadDouble;

// libc_sources.cpp
extern const std::string_view kStrings;  // With the rest that needs no stream and no double.
extern const std::string_view kStreams;
extern const std::string_view kInput;
extern const std::string_view kMath;

}  // namespace spillway::target::riscv::sources
