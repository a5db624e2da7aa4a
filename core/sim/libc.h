// The few functions of the C library that simulated programs may call, done by the host.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/sim/console.h"
#include "core/sim/memory.h"

namespace spillway::sim {

// What the variables `stdout` and `stderr` hold.
inline constexpr Address kStdout = 1;
inline constexpr Address kStderr = 2;

/// The types that calling conventions tell apart. A word is an `int`, a `long` or a pointer.
enum class CType { Word, LongLong, Double };

/// Fetches a call's next argument, by the calling convention. All but printf's are words.
using NextArgument = std::function<std::uint64_t(CType)>;

class Libc {
 public:
  struct Result {
    std::uint64_t bits = 0;
    CType type = CType::Word;
  };

  explicit Libc(Memory& memory);

  static const std::vector<std::string_view>& functionNames();

  /// Runs one of `functionNames`. Throws `Fault`.
  Result call(int function, const NextArgument& next, Memory& memory, Console& console);

  std::optional<int> exitStatus() const { return exitStatus_; }

  /// The last message to standard error is held back, since it may be the cause of a fault.
  std::string takeLastMessage();
  void reportLastMessage(Console& console);

 private:
  class Call;

  Address errno_;
  std::string lastMessage_;
  std::optional<int> exitStatus_;
};

}  // namespace spillway::sim
