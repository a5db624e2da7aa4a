// Each function takes its arguments as the calling convention passes them, and reaches the
// program's memory only through the checks that the program's own loads and stores get.
#include "core/sim/riscv/libc.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>
#include <utility>

#include "core/base/c_text.h"
#include "core/sim/fault.h"
#include "core/sim/numbers.h"

namespace spillway::sim::riscv {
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

}  // namespace

Libc::Libc(Registers& registers, Memory& memory, const RunContext& context)
    : registers_(registers),
      memory_(memory),
      context_(context),
      errno_(memory.map(sizeof kRangeError)) {}

const std::vector<Libc::Function>& Libc::functions() {
  static const std::vector<Function> table = {
      {"printf", &Libc::printf},   {"fprintf", &Libc::fprintf},
      {"putchar", &Libc::putchar}, {"puts", &Libc::puts},
      {"fflush", &Libc::fflush},   {"malloc", &Libc::malloc},
      {"calloc", &Libc::calloc},   {"free", &Libc::free},
      {"memset", &Libc::memset},   {"memcpy", &Libc::memmove},
      {"memmove", &Libc::memmove}, {"strlen", &Libc::strlen},
      {"strcmp", &Libc::strcmp},   {"strtol", &Libc::strtol},
      {"strtod", &Libc::strtod},   {"__errno_location", &Libc::errnoLocation},
      {"exit", &Libc::exit}};
  return table;
}

const std::vector<std::string_view>& Libc::functionNames() {
  static const std::vector<std::string_view> names = [] {
    std::vector<std::string_view> list;
    std::ranges::transform(functions(), std::back_inserter(list), &Function::name);
    return list;
  }();
  return names;
}

void Libc::call(int function) { registers_[kA0] = (this->*functions()[function].run)(); }

std::uint64_t Libc::argument(int index) {
  const int onStack = kA0 + index - (kA7 + 1);
  if (onStack < 0) return registers_[kA0 + index];
  return memory_.load<std::uint64_t>(registers_[kSp] + onStack * sizeof(std::uint64_t));
}

std::string Libc::stringAt(Address address) {
  std::string text;
  while (const char c = memory_.load<char>(address++)) text += c;
  return text;
}

// Output.

std::uint64_t Libc::printf() { return write(kStdout, formatted(0)); }
std::uint64_t Libc::fprintf() { return write(argument(0), formatted(1)); }
std::uint64_t Libc::puts() { return write(kStdout, stringAt(argument(0)) + '\n'); }
std::uint64_t Libc::fflush() { return 0; }  // Nothing is buffered.

std::uint64_t Libc::putchar() {
  write(kStdout, {static_cast<char>(argument(0))});
  return argument(0) & 0xFF;
}

// Variadic arguments come in integer registers, even doubles.
std::string Libc::formatted(int formatArgument) {
  const std::string format = stringAt(argument(formatArgument));
  int next = formatArgument + 1;
  const std::optional<std::string> text =
      formatLikePrintf(format, {[&] { return argument(next++); },
                                [&](Word address) { return memory_.load<char>(address); }});
  if (!text) throw Fault("printf has an unknown conversion, or one that is too wide");
  return *text;
}

std::uint64_t Libc::write(Address stream, const std::string& text) {
  if (stream == kStderr) {
    reportLastMessage();
    lastMessage_ = text;
  } else if (stream != kStdout) {
    throw Fault("output to a stream that is neither stdout nor stderr");
  } else if (context_.output) {
    context_.output(text);
  }
  return text.size();
}

std::string Libc::takeLastMessage() { return std::exchange(lastMessage_, {}); }

void Libc::reportLastMessage() {
  const std::string message = takeLastMessage();
  if (!message.empty() && context_.report) context_.report(message);
}

// Memory and strings.

std::uint64_t Libc::malloc() { return memory_.allocate(argument(0)); }

std::uint64_t Libc::calloc() {
  const bool fits = argument(0) <= UINT32_MAX && argument(1) <= UINT32_MAX;
  return fits ? memory_.allocate(argument(0) * argument(1)) : 0;
}

std::uint64_t Libc::free() {
  if (argument(0) != 0) memory_.free(argument(0));
  return kScrambled;
}

std::uint64_t Libc::memset() {
  if (const std::uint64_t size = argument(2))
    std::memset(memory_.at(argument(0), size), static_cast<int>(argument(1)), size);
  return argument(0);
}

std::uint64_t Libc::memmove() {
  if (const std::uint64_t size = argument(2))
    std::memmove(memory_.at(argument(0), size), memory_.at(argument(1), size), size);
  return argument(0);
}

std::uint64_t Libc::strlen() { return stringAt(argument(0)).size(); }
std::uint64_t Libc::strcmp() { return stringAt(argument(0)).compare(stringAt(argument(1))); }

// Numbers.

void Libc::setEnd(std::size_t length) {
  if (argument(1) != 0) memory_.store(argument(1), argument(0) + length);
}

std::uint64_t Libc::strtol() {
  const auto base = static_cast<int>(argument(2));
  if (base < 2 || base > 36) throw Fault("the simulator's strtol needs a base from 2 to 36");
  const std::string text = stringAt(argument(0));
  std::string_view digits = text;
  const bool negative = takeSign(digits);

  std::uint64_t size = 0;
  const auto [end, error] =
      std::from_chars(digits.data(), digits.data() + digits.size(), size, base);
  setEnd(error == std::errc::invalid_argument ? 0 : end - text.data());
  const std::uint64_t most = std::uint64_t{INT64_MAX} + (negative ? 1 : 0);
  if (error == std::errc::result_out_of_range || size > most) {
    memory_.store(errno_, kRangeError);
    size = most;
  }
  return negative ? -size : size;
}

std::uint64_t Libc::strtod() {
  const std::string text = stringAt(argument(0));
  std::string_view digits = text;
  const bool negative = takeSign(digits);

  double size = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), size);
  setEnd(error == std::errc::invalid_argument || digits.starts_with('-') ? 0 : end - text.data());
  if (error == std::errc::result_out_of_range) {
    memory_.store(errno_, kRangeError);
    const std::string_view number = digits.substr(0, end - digits.data());
    const bool tiny = number.find('-') != std::string_view::npos;  // By its exponent's sign.
    size = tiny ? 0 : std::numeric_limits<double>::infinity();
  }
  registers_[kFa0] = bitsOf(negative ? -size : size);
  return kScrambled;
}

std::uint64_t Libc::errnoLocation() { return errno_; }

std::uint64_t Libc::exit() {
  exitStatus_ = static_cast<int>(argument(0) & 0xFF);
  return 0;
}

}  // namespace spillway::sim::riscv
