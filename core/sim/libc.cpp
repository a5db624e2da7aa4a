// Each function takes its arguments as the calling convention passes them, and reaches the
// program's memory only through the checks that the program's own loads and stores get.
#include "core/sim/libc.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <deque>
#include <limits>
#include <utility>

#include "core/base/c_text.h"
#include "core/sim/fault.h"
#include "core/sim/numbers.h"

namespace spillway::sim {
namespace {

constexpr std::int32_t kRangeError = 34;  // ERANGE.

/// Takes the leading characters that are among `wanted`.
std::string_view takeAll(std::string_view& text, std::string_view wanted) {
  const std::string_view taken = text.substr(0, text.find_first_not_of(wanted));
  text.remove_prefix(taken.size());
  return taken;
}

/// Takes the white space and the sign before a number, and says whether it is negative.
bool takeSign(std::string_view& text) {
  takeAll(text, " \t\n\v\f\r");
  const bool negative = text.starts_with('-');
  if (negative || text.starts_with('+')) text.remove_prefix(1);
  return negative;
}

struct Wanted {
  CType type = CType::Word;
  bool isSigned = true;
};

/// The arguments that a format asks for.
std::deque<Wanted> argumentsOf(std::string_view format) {
  std::deque<Wanted> wanted;
  for (std::size_t at = format.find('%'); at != std::string_view::npos; at = format.find('%')) {
    format.remove_prefix(at + 1);
    const Conversion conversion = takeConversion(format);
    if (conversion.width.ends_with('*')) wanted.emplace_back();
    if (conversion.precision.ends_with('*')) wanted.emplace_back();
    if (conversion.letter == '%') continue;
    wanted.push_back({conversion.takesDouble()    ? CType::Double
                      : conversion.length == "ll" ? CType::LongLong
                                                  : CType::Word,
                      conversion.isAmong("di")});
  }
  return wanted;
}

}  // namespace

/// One call of one function.
class Libc::Call {
 public:
  struct Function {
    std::string_view name;
    int words;  // Its fixed arguments.
    std::uint64_t (Call::*run)();
    CType result = CType::Word;
  };

  static const std::vector<Function>& functions() {
    static const std::vector<Function> table = {{"printf", 1, &Call::printf},
                                                {"fprintf", 2, &Call::fprintf},
                                                {"putchar", 1, &Call::putchar},
                                                {"puts", 1, &Call::puts},
                                                {"write", 3, &Call::writeBytes},
                                                {"fflush", 1, &Call::fflush},
                                                {"malloc", 1, &Call::malloc},
                                                {"calloc", 2, &Call::calloc},
                                                {"free", 1, &Call::free},
                                                {"memset", 3, &Call::memset},
                                                {"memcpy", 3, &Call::memmove},
                                                {"memmove", 3, &Call::memmove},
                                                {"strlen", 1, &Call::strlen},
                                                {"strcmp", 2, &Call::strcmp},
                                                {"strtol", 3, &Call::strtol},
                                                {"strtod", 2, &Call::strtod, CType::Double},
                                                {"__errno_location", 0, &Call::errnoLocation},
                                                {"exit", 1, &Call::exit}};
    return table;
  }

  Call(Libc& libc, const NextArgument& next, Memory& memory, Console& console)
      : libc_(libc), next_(next), memory_(memory), console_(console) {}

  Result run(const Function& function) {
    for (int i = 0; i < function.words; ++i) argument_[i] = fetch({.isSigned = false});
    return {(this->*function.run)(), function.result};
  }

 private:
  std::uint64_t fetch(Wanted wanted) {
    const std::uint64_t bits = next_(wanted.type);
    if (wanted.type != CType::Word || memory_.pointerBytes() == 8) return bits;
    return wanted.isSigned ? std::int64_t{static_cast<std::int32_t>(bits)} : bits & UINT32_MAX;
  }

  std::string string(int index) { return memory_.stringAt(argument_[index]); }

  // Output.

  std::uint64_t printf() { return write(kStdout, formatted(string(0))); }
  std::uint64_t fprintf() { return write(argument_[0], formatted(string(1))); }
  std::uint64_t puts() { return write(kStdout, string(0) + '\n'); }
  std::uint64_t fflush() { return 0; }  // Nothing is buffered.

  std::uint64_t writeBytes() {
    std::string bytes;
    while (bytes.size() < argument_[2]) bytes += memory_.load<char>(argument_[1] + bytes.size());
    return write(argument_[0], bytes);  // The streams are their descriptors.
  }

  std::uint64_t putchar() {
    write(kStdout, {static_cast<char>(argument_[0])});
    return argument_[0] & 0xFF;
  }

  std::string formatted(const std::string& format) {
    std::deque<Wanted> wanted = argumentsOf(format);
    const auto next = [&] {
      if (wanted.empty()) wanted.emplace_back();
      const std::uint64_t bits = fetch(wanted.front());
      wanted.pop_front();
      return bits;
    };
    const std::optional<std::string> text =
        formatLikePrintf(format, {next, [&](Word address) { return memory_.load<char>(address); }});
    if (!text) throw Fault("printf has an unknown conversion, or one that is too wide");
    return *text;
  }

  std::uint64_t write(Address stream, const std::string& text) {
    if (stream == kStderr) {
      libc_.reportLastMessage(console_);
      libc_.lastMessage_ = text;
    } else if (stream == kStdout) {
      console_.print(text);
    } else {
      throw Fault("output to a stream that is neither stdout nor stderr");
    }
    return text.size();
  }

  // Memory and strings.

  std::uint64_t malloc() { return memory_.allocate(argument_[0]); }

  std::uint64_t calloc() {
    const bool fits = argument_[0] <= UINT32_MAX && argument_[1] <= UINT32_MAX;
    return fits ? memory_.allocate(argument_[0] * argument_[1]) : 0;
  }

  std::uint64_t free() {
    if (argument_[0] != 0) memory_.free(argument_[0]);
    return kScrambled;
  }

  std::uint64_t memset() {
    memory_.fill(argument_[0], static_cast<char>(argument_[1]), argument_[2]);
    return argument_[0];
  }

  std::uint64_t memmove() {
    memory_.move(argument_[0], argument_[1], argument_[2]);
    return argument_[0];
  }

  std::uint64_t strlen() { return string(0).size(); }
  std::uint64_t strcmp() { return string(0).compare(string(1)); }

  // Numbers.

  void setEnd(std::size_t length) {
    if (argument_[1] != 0) memory_.storePointer(argument_[1], argument_[0] + length);
  }

  std::uint64_t strtol() {
    const auto base = static_cast<int>(argument_[2]);
    if (base < 2 || base > 36) throw Fault("the simulator's strtol needs a base from 2 to 36");
    const std::string text = string(0);
    std::string_view digits = text;
    const bool negative = takeSign(digits);

    std::uint64_t size = 0;
    const auto [end, error] =
        std::from_chars(digits.data(), digits.data() + digits.size(), size, base);
    setEnd(error == std::errc::invalid_argument ? 0 : end - text.data());
    const std::uint64_t largest = memory_.pointerBytes() == 8 ? INT64_MAX : INT32_MAX;
    const std::uint64_t most = largest + (negative ? 1 : 0);
    if (error == std::errc::result_out_of_range || size > most) {
      memory_.store(libc_.errno_, kRangeError);
      size = most;
    }
    return negative ? -size : size;
  }

  std::uint64_t strtod() {
    const std::string text = string(0);
    std::string_view digits = text;
    const bool negative = takeSign(digits);

    double size = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), size);
    setEnd(error == std::errc::invalid_argument || digits.starts_with('-') ? 0 : end - text.data());
    if (error == std::errc::result_out_of_range) {
      memory_.store(libc_.errno_, kRangeError);
      const std::string_view number = digits.substr(0, end - digits.data());
      const bool tiny = number.find('-') != std::string_view::npos;  // By its exponent's sign.
      size = tiny ? 0 : std::numeric_limits<double>::infinity();
    }
    return bitsOf(negative ? -size : size);
  }

  std::uint64_t errnoLocation() { return libc_.errno_; }

  std::uint64_t exit() {
    libc_.exitStatus_ = static_cast<int>(argument_[0] & 0xFF);
    return 0;
  }

  Libc& libc_;
  const NextArgument& next_;
  Memory& memory_;
  Console& console_;
  std::array<std::uint64_t, 3> argument_{};
};

Libc::Libc(Memory& memory) : errno_(memory.map(sizeof kRangeError)) {}

const std::vector<std::string_view>& Libc::functionNames() {
  static const std::vector<std::string_view> names = [] {
    std::vector<std::string_view> list;
    std::ranges::transform(Call::functions(), std::back_inserter(list), &Call::Function::name);
    return list;
  }();
  return names;
}

Libc::Result Libc::call(int function, const NextArgument& next, Memory& memory, Console& console) {
  return Call(*this, next, memory, console).run(Call::functions()[function]);
}

std::string Libc::takeLastMessage() { return std::exchange(lastMessage_, {}); }

void Libc::reportLastMessage(Console& console) {
  if (const std::string message = takeLastMessage(); !message.empty()) console.report(message);
}

}  // namespace spillway::sim
