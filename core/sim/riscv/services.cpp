// Linux, RARS and Ripes take a service's number in a7 and its arguments from a0, and their numbers
// do not clash. Venus takes the number in a0 and the arguments from a1. A result comes in a0.
//
// A run must repeat itself, so time is counted in cycles and random numbers start from the seed 0.
#include "core/sim/riscv/services.h"

#include <fmt/format.h>

#include <cmath>

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/libc/call.h"
#include "core/sim/riscv/arithmetic.h"

namespace spillway::sim::riscv {
namespace {

using System = Platform::System;

// clang-format off
enum class Service {
  PrintInt, PrintUnsigned, PrintHex, PrintBinary, PrintFloat, PrintDouble, PrintChar, PrintString,
  ReadInt, ReadFloat, ReadDouble, ReadChar, ReadString, Read, Write, Close, Ioctl, Atoi,
  Sbrk, Brk, Allocator, Exit, ExitWith, Time, Sleep,
  Seed, RandomInt, RandomBelow, RandomFloat, RandomDouble,
  Files, Sound, Dialog,  // These are not simulated.
};
using enum Service;

const std::map<std::int64_t, Service> kOfLinux = {
    {29, Ioctl}, {56, Files}, {57, Close}, {62, Files}, {63, Read}, {64, Write}, {80, Files},
    {93, ExitWith}, {94, ExitWith}, {214, Brk}};
const std::map<std::int64_t, Service> kOfRars = {
    {1, PrintInt}, {2, PrintFloat}, {3, PrintDouble}, {4, PrintString}, {5, ReadInt},
    {6, ReadFloat}, {7, ReadDouble}, {8, ReadString}, {9, Sbrk}, {10, Exit}, {11, PrintChar},
    {12, ReadChar}, {17, Files}, {30, Time}, {31, Sound}, {32, Sleep}, {33, Sound}, {34, PrintHex},
    {35, PrintBinary}, {36, PrintUnsigned}, {40, Seed}, {41, RandomInt}, {42, RandomBelow},
    {43, RandomFloat}, {44, RandomDouble}, {50, Dialog}, {51, Dialog}, {52, Dialog}, {53, Dialog},
    {54, Dialog}, {55, Dialog}, {56, Dialog}, {58, Dialog}, {59, Dialog}, {60, Dialog},
    {1024, Files}};
const std::map<std::int64_t, Service> kOfVenus = {
    {1, PrintInt}, {4, PrintString}, {5, Atoi}, {9, Sbrk}, {10, Exit}, {11, PrintChar}, {13, Files},
    {14, Files}, {15, Files}, {16, Files}, {17, ExitWith}, {18, Files}, {19, Files}, {20, Files},
    {34, PrintHex}, {0x3CC, Allocator}};
// clang-format on

std::optional<Service> serviceOf(System system, std::int64_t number) {
  const auto in = [&](const std::map<std::int64_t, Service>& table) {
    return table.contains(number) ? std::optional(table.at(number)) : std::nullopt;
  };
  if (system == System::Venus) return in(kOfVenus);
  return system != System::Linux && in(kOfRars) ? in(kOfRars) : in(kOfLinux);
}

/// RARS is written in Java, and prints as Java does: `2.0`, `0.001`, `1.0E-4`, `1.0E7`.
template <class Float>
std::string asInJava(Float value) {
  if (std::isnan(value)) return "NaN";
  if (std::isinf(value)) return value < 0 ? "-Infinity" : "Infinity";
  const bool isPlain = value == 0 || (std::abs(value) >= Float(1e-3) && std::abs(value) < 1e7);
  std::array<char, 64> buffer{};
  const std::string text(
      buffer.data(),
      std::to_chars(buffer.data(), buffer.data() + buffer.size(), value,
                    isPlain ? std::chars_format::fixed : std::chars_format::scientific)
          .ptr);
  std::string digits = text.substr(0, text.find('e'));
  if (digits.find('.') == std::string::npos) digits += ".0";
  return isPlain ? digits
                 : fmt::format("{}E{}", digits, *parseInteger(text.substr(text.find('e') + 1)));
}

/// The linear congruential generator that Java specifies, so that a seed gives RARS's numbers.
struct Generator {
  static constexpr Bits kMultiplier = 0x5'DEEC'E66D;
  static constexpr Bits kMask = (Bits{1} << 48) - 1;
  Bits& state;

  Bits next(int bits) const { return (state = (state * kMultiplier + 11) & kMask) >> (48 - bits); }
  Bits below(std::int64_t bound) const {
    if (bound <= 0) throw Fault("the upper bound of a random number must be positive");
    if (std::has_single_bit(Bits(bound))) return bound * next(31) >> 31;
    Bits drawn = next(31);
    while (drawn - drawn % bound + bound - 1 > INT32_MAX) drawn = next(31);
    return drawn % bound;
  }
};

}  // namespace

bool hasService(System system, std::int64_t number) {
  return serviceOf(system, number).has_value();
}

class Services::Call {
 public:
  Call(Services& services, const Caller& caller)
      : services_(services),
        caller_(caller),
        console_(caller.console),
        isVenus_(services.system_ == System::Venus) {}

  void run() {
    const std::int64_t number = asSigned(caller_.x[isVenus_ ? kA0 : kA7]);
    const std::optional<Service> service = serviceOf(services_.system_, number);
    if (!service || *service >= Files)
      throw Fault(fmt::format("the environment call {} {}", number,
                              !service            ? "is not simulated"
                              : service == Files  ? "works on files, and the simulator has none"
                              : service == Dialog ? "opens a dialog, and the simulator has none"
                                                  : "plays a sound, and the simulator has none"));
    run(*service);
  }

 private:
  void run(Service service) {
    switch (service) {
      case PrintInt: return console_.print(std::to_string(asSigned(argument(0))));
      case PrintUnsigned: return console_.print(std::to_string(address(0)));
      case PrintHex: return printHexadecimal();
      case PrintBinary: return console_.print(fmt::format("{:032b}", address(0)));
      case PrintFloat: return printFloat();
      case PrintDouble: return console_.print(asInJava(asDouble(caller_.x[kFa0])));
      case PrintChar: return console_.print(std::string(1, static_cast<char>(argument(0))));
      case PrintString: return console_.print(caller_.memory.stringAt(address(0)));
      case ReadInt: return give(readInteger());
      case ReadFloat: return giveFloat(static_cast<float>(readDouble()));
      case ReadDouble: caller_.x[kFa0] = bitsOf(readDouble()); return;
      case ReadChar: return give(static_cast<unsigned char>(input("a character").read(1)[0]));
      case ReadString: return readString();
      case Read: return give(asLibc("read"));
      case Write: return give(asLibc("write"));
      case Atoi: return give(asLibc("atoi"));
      case Close: return give(0);
      case Ioctl: return give(-25);  // ENOTTY.
      case Sbrk: return give(extendHeap(asSigned(argument(0))));
      case Brk: return give(moveBreak(address(0)));
      case Allocator: return allocate();
      case Exit: caller_.libc.exit(0); return;
      case ExitWith: caller_.libc.exit(static_cast<int>(argument(0))); return;
      case Time: return tellTime();
      case Sleep: services_.slept_ += asSigned(word(argument(0))); return;
      default: return draw(service);
    }
  }

  Bits argument(int index) const { return caller_.x[kA0 + index + (isVenus_ ? 1 : 0)]; }
  Bits address(int index) const { return argument(index) & ~Bits{0} >> (64 - services_.bits_); }
  void give(Bits value) { caller_.x[kA0] = services_.bits_ == 32 ? word(value) : value; }
  void giveFloat(float value) { caller_.x[kFa0] = ~kLowHalf | std::bit_cast<std::uint32_t>(value); }

  Bits asLibc(std::string_view name) {
    const auto& names = Libc::functionNames();
    int next = 0;
    return caller_.libc
        .call(
            static_cast<int>(std::ranges::find(names, name) - names.begin()),
            [&](CType) { return argument(next++); }, caller_.memory, console_)
        .bits;
  }

  void printHexadecimal() {
    console_.print(isVenus_ ? fmt::format("0x{:08X}", address(0))
                            : fmt::format("0x{:08x}", address(0)));
  }

  /// Ripes has no floating-point registers, and prints six digits.
  void printFloat() {
    const bool isRipes = services_.system_ == System::Ripes;
    const auto value =
        std::bit_cast<float>(static_cast<std::uint32_t>(caller_.x[isRipes ? kA0 : kFa0]));
    console_.print(isRipes ? formatDouble(value, std::chars_format::general, 6) : asInJava(value));
  }

  Console& input(std::string_view wanted) {
    if (console_.unread().empty())
      throw Fault(fmt::format("the program asks for {}, but there is no more input", wanted));
    return console_;
  }

  /// The next word. If it is the last of its line, the end of the line goes with it.
  std::string readWord(std::string_view wanted) {
    console_.skipSpace();
    const std::string_view line = input(wanted).unread();
    const std::size_t end = line.find_first_of(" \t\r\n");
    const bool isLast = line.find_first_not_of(" \t\r\n", end) == std::string_view::npos;
    return console_.read(isLast ? line.size() : end).substr(0, end);
  }

  Bits readInteger() {
    const std::string text = readWord("an integer");
    const std::optional<std::int64_t> value = parseInteger(text);
    if (!value || (services_.bits_ == 32 && *value != asSigned(word(*value))))
      throw Fault(
          fmt::format("the input '{}' is not an integer of {} bits", text, services_.bits_));
    return *value;
  }

  double readDouble() {
    const std::string text = readWord("a number");
    const libc::Parsed<double> parsed = libc::parseDouble(text);
    if (parsed.length != text.size())
      throw Fault(fmt::format("the input '{}' is not a number", text));
    return parsed.value;
  }

  /// A whole line is taken. As much of it is stored as fits, and then a zero.
  void readString() {
    std::string line = input("a string").read();
    line.erase(line.find_last_not_of("\r\n") + 1);
    if (const std::int64_t room = asSigned(argument(1)); room > 0)
      caller_.memory.write(address(0), (line + '\n').substr(0, room - 1) + '\0');
  }

  Address moveBreak(Address wanted) {
    Address& heap = services_.heap_;
    if (heap == 0) heap = services_.break_ = caller_.memory.map(limits::kRunMemoryBytes);
    if (wanted - heap <= limits::kRunMemoryBytes) services_.break_ = wanted;
    return services_.break_;
  }

  Address extendHeap(std::int64_t bytes) {
    const Address start = services_.break_;
    const Address end = start + (isVenus_ ? bytes : (bytes + 3) & ~3);
    if (bytes < 0 || moveBreak(end) != end)
      throw Fault(fmt::format("sbrk cannot give {} bytes", bytes));
    return start;
  }

  /// Venus's own `malloc` and its fellows, by their numbers in a6.
  void allocate() {
    constexpr std::array kNames = {"malloc", "calloc", "realloc", "free"};
    const Bits index = caller_.x[kA7 - 1] - 1;
    if (index >= kNames.size()) throw Fault("that call of Venus's allocator is not simulated");
    if (const Bits result = asLibc(kNames[index]); index + 1 < kNames.size()) give(result);
  }

  /// In milliseconds, at a million cycles a second.
  void tellTime() {
    const Bits now = caller_.cycles / 1000 + services_.slept_;
    give(word(now));
    caller_.x[kA1] = word(now >> 32);
  }

  void draw(Service service) {
    const auto stream = static_cast<std::int32_t>(argument(0));
    const Generator generator{
        services_.generators_.try_emplace(stream, Generator::kMultiplier).first->second};
    if (service == Seed)
      generator.state = (word(argument(1)) ^ Generator::kMultiplier) & Generator::kMask;
    if (service == RandomInt) give(word(generator.next(32)));
    if (service == RandomBelow) give(generator.below(asSigned(word(argument(1)))));
    if (service == RandomFloat) giveFloat(std::ldexp(static_cast<float>(generator.next(24)), -24));
    if (service != RandomDouble) return;
    const Bits high = generator.next(26) << 27;
    caller_.x[kFa0] = bitsOf(std::ldexp(static_cast<double>(high + generator.next(27)), -53));
  }

  Services& services_;
  const Caller& caller_;
  Console& console_;
  bool isVenus_;
};

Services::Services(const Platform& platform, Address endOfData)
    : system_(platform.system), bits_(platform.bits) {
  const Address usual = system_ == System::Rars ? 0x1004'0000 : 0x1000'8000;
  if (platform.isClassroom()) heap_ = break_ = std::max(usual, (endOfData + 15) / 16 * 16);
}

void Services::serve(const Caller& caller) { Call(*this, caller).run(); }

}  // namespace spillway::sim::riscv
