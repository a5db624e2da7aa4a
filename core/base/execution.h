// What running a program means to the caller, whichever engine runs it.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/diagnostic.h"
#include "core/base/machine_model.h"

namespace spillway {

/// Any run-time value: an integer, 0 or 1, a code point, an address, or a double's bits.
using Word = std::int64_t;

/// A program's standard input: the line that begins at an offset, with its newline, or nothing at
/// the end. It may wait for the line, and gives the same answer whenever it is asked again.
using StandardInput = std::function<std::string(std::size_t offset)>;

inline StandardInput inputOf(std::string text) {
  return [text = std::move(text)](std::size_t offset) {
    const std::size_t end = std::min(text.find('\n', offset), text.size());
    return offset < text.size() ? text.substr(offset, end + 1 - offset) : std::string();
  };
}

struct RunContext {
  std::function<void(std::string_view)> output;  // What the program prints.
  std::function<void(std::string_view)> report;  // Its standard error: textbook code's results.
  std::stop_token stop;                          // Ends the run with `Cancelled`.
  std::optional<std::int64_t> instructionLimit;  // Going past it is a fault.
  MachineModel machine = textbookMachine();      // For counting cycles.
  StandardInput input;                           // None: it is empty.
  std::vector<std::string> commandLine;          // For a C program's `argv`, after its name.
};

/// What the program's own code executed, without the run-time library.
struct RunStats {
  std::int64_t instructions = 0;
  std::int64_t cycles = 0;
  std::int64_t moves = 0;   // From register to register.
  std::int64_t loads = 0;   // Spill loads included.
  std::int64_t stores = 0;  // Spill stores included.
  std::int64_t spillLoads = 0;
  std::int64_t spillStores = 0;
  std::int64_t multiplies = 0;
};

struct RunResult {
  std::optional<Diagnostic> fault;  // With the source line at which the program failed.
  RunStats stats;
  std::optional<int> exitStatus;  // Of a C program that ended: from 0 to 255.
};

}  // namespace spillway
