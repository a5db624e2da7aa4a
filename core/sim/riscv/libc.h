// The few functions of the C library that simulated programs may call, done by the host.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/execution.h"
#include "core/sim/memory.h"
#include "core/sim/riscv/isa.h"

namespace spillway::sim::riscv {

// What the variables `stdout` and `stderr` hold.
inline constexpr Address kStdout = 1;
inline constexpr Address kStderr = 2;

class Libc {
 public:
  Libc(Registers& registers, Memory& memory, const RunContext& context);

  static const std::vector<std::string_view>& functionNames();

  /// Runs one of `functionNames` on the argument registers.
  void call(int function);

  std::optional<int> exitStatus() const { return exitStatus_; }

  /// The last message to standard error is held back, since it may be the cause of a fault.
  std::string takeLastMessage();
  void reportLastMessage();

 private:
  struct Function {
    std::string_view name;
    std::uint64_t (Libc::*run)();  // Returns the value for a0.
  };
  static const std::vector<Function>& functions();

  std::uint64_t printf();
  std::uint64_t fprintf();
  std::uint64_t putchar();
  std::uint64_t puts();
  std::uint64_t fflush();
  std::uint64_t malloc();
  std::uint64_t calloc();
  std::uint64_t free();
  std::uint64_t memset();
  std::uint64_t memmove();
  std::uint64_t strlen();
  std::uint64_t strcmp();
  std::uint64_t strtol();
  std::uint64_t strtod();
  std::uint64_t errnoLocation();
  std::uint64_t exit();

  std::uint64_t argument(int index);
  std::string stringAt(Address address);
  std::string formatted(int formatArgument);
  std::uint64_t write(Address stream, const std::string& text);
  void setEnd(std::size_t length);

  Registers& registers_;
  Memory& memory_;
  const RunContext& context_;
  Address errno_;
  std::string lastMessage_;
  std::optional<int> exitStatus_;
};

}  // namespace spillway::sim::riscv
