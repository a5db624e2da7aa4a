// The functions of the C library that simulated programs may call, done by the host.
#pragma once

#include <array>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/libc/address_space.h"
#include "core/libc/console.h"

namespace spillway::sim {

// What the variables `stdin`, `stdout` and `stderr` hold: their descriptors.
inline constexpr Address kStdin = 0;
inline constexpr Address kStdout = 1;
inline constexpr Address kStderr = 2;

/// The types that calling conventions tell apart. A word is an `int`, a `long` or a pointer.
enum class CType { Word, LongLong, Float, Double, VariadicDouble };

/// Fetches a call's next argument, by the calling convention.
using NextArgument = std::function<std::uint64_t(CType)>;

namespace libc {

struct State {
  bool listsAreRecords = false;  // A `va_list` is x86-64's, and not a pointer.
  Address errorNumber = 0;       // 0 until it is needed.
  Address nextToken = 0;         // For `strtok`.
  std::string lastMessage;
  std::optional<int> exitStatus;
  std::vector<std::uint32_t> random;  // The last numbers of `rand`'s sequence.
  std::array<Address, 3> characterTables{};
};

}  // namespace libc

class Libc {
 public:
  struct Result {
    std::uint64_t bits = 0;
    CType type = CType::Word;
  };

  static constexpr auto kVariables = std::to_array<std::pair<std::string_view, Address>>(
      {{"stdin", kStdin}, {"stdout", kStdout}, {"stderr", kStderr}, {"__stack_chk_guard", 0xCA00}});

  explicit Libc(libc::State state = {}) : state_(std::move(state)) {}

  static const std::vector<std::string_view>& functionNames();
  /// The index among those, if it is one.
  static std::optional<int> functionNamed(std::string_view name);
  static std::optional<Address> variableNamed(std::string_view name);
  /// Lays out `argv`, with the program's name first.
  static Address mapCommandLine(std::span<const std::string> arguments, AddressSpace& memory);

  /// Runs one of `functionNames`. Throws `Fault`.
  Result call(int function, const NextArgument& next, AddressSpace& memory, Console& console);
  /// For a machine that has no calling convention, and holds a single as the double of its value.
  Word call(int function, std::span<const Word> arguments, AddressSpace& memory, Console& console);

  void exit(int status) { state_.exitStatus = status & 0xFF; }
  std::optional<int> exitStatus() const { return state_.exitStatus; }

  /// The last message to standard error is held back, since it may be the cause of a fault.
  std::string takeLastMessage();
  void reportLastMessage(Console& console);

 private:
  libc::State state_;
};

}  // namespace spillway::sim
