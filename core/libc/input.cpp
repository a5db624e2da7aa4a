// The C library's input, and its readers of numbers.
#include <algorithm>
#include <cctype>
#include <charconv>
#include <limits>

#include "core/base/c_text.h"
#include "core/base/text.h"
#include "core/libc/call.h"
#include "core/libc/numbers.h"

namespace spillway::sim::libc {
namespace {

constexpr std::string_view kSpace = " \t\n\v\f\r";

/// Takes the white space and the sign before a number, and says whether it is negative.
bool takeSign(std::string_view& text) {
  text.remove_prefix(std::min(text.find_first_not_of(kSpace), text.size()));
  const bool negative = text.starts_with('-');
  if (negative || text.starts_with('+')) text.remove_prefix(1);
  return negative;
}

/// For `strtol` and its like: sets the end pointer and `errno`.
template <class Number>
Number delivered(Call& call, const Parsed<Number>& parsed) {
  if (call.words[1] != 0) call.memory.storePointer(call.words[1], call.words[0] + parsed.length);
  if (parsed.outOfRange)
    call.memory.writeInteger(call.errorNumber(), sizeof(std::int32_t), kRangeError);
  return parsed.value;
}

Bits stringToLong(Call& call, int bytes, bool isSigned) {
  const auto base = static_cast<int>(call.words[2]);
  if (base < 0 || base == 1 || base > 36) throw Fault("strtol needs a base from 2 to 36, or 0");
  return delivered(call, parseLong(call.string(0), base, bytes, isSigned));
}

Console& streamAt(Call& call, int index) {
  if (call.words[index] != kStdin) throw Fault("input from a stream that is not stdin");
  return call.console;
}

Bits getCharacter(Console& input) {
  const std::string byte = input.read(1);
  return byte.empty() ? kEndOfFile : static_cast<unsigned char>(byte[0]);
}

Bits putBack(Call& call) {
  if (static_cast<std::int32_t>(call.words[0]) < 0) return kEndOfFile;
  streamAt(call, 1).putBack(static_cast<char>(call.words[0]));
  return call.words[0] & UINT8_MAX;
}

Bits getLine(Call& call) {
  const auto room = static_cast<std::int32_t>(call.words[1]);
  if (room < 1 || streamAt(call, 2).unread().empty()) return 0;
  std::string line;
  while (std::ssize(line) < room - 1 && !line.ends_with('\n') && !call.console.unread().empty())
    line += call.console.read(1);
  call.memory.write(call.words[0], line + '\0');
  return call.words[0];
}

Bits readBytes(Call& call) {
  const std::string bytes = streamAt(call, 0).read(call.words[2]);
  call.memory.write(call.words[1], bytes);
  return bytes.size();
}

/// Takes the rest of `%[^a-z]` off the format, and says which bytes it matches.
std::array<bool, 256> takeSet(std::string_view& format) {
  const bool negated = format.starts_with('^');
  if (negated) format.remove_prefix(1);
  const std::string_view members = format.substr(0, format.find(']', 1));
  format.remove_prefix(std::min(members.size() + 1, format.size()));
  std::array<bool, 256> matches;
  matches.fill(negated);
  for (std::size_t i = 0; i < members.size(); ++i) {
    const int first = static_cast<unsigned char>(members[i]);
    if (i + 2 < members.size() && members[i + 1] == '-') i += 2;
    for (int byte = first; byte <= static_cast<unsigned char>(members[i]); ++byte)
      matches[byte] = !negated;
  }
  return matches;
}

/// The bytes that one conversion of `scanf` stores. None if the input does not match.
std::optional<std::string> scanOne(const Conversion& conversion, std::string_view& format,
                                   Console& input, int pointerBytes) {
  const std::size_t width =
      parseInteger(conversion.width).value_or(conversion.letter == 'c' ? 1 : INT32_MAX);
  if (conversion.isAmong("cs[")) {
    std::array<bool, 256> matches;
    matches.fill(true);
    if (conversion.letter == '[') matches = takeSet(format);
    for (const char space : conversion.letter == 's' ? kSpace : "") matches[space] = false;
    std::string text;
    while (text.size() < width && !input.unread().empty() &&
           matches[static_cast<unsigned char>(input.unread()[0])])
      text += input.read(1);
    if (text.empty()) return std::nullopt;
    return conversion.letter == 'c' ? text : text + '\0';
  }
  const std::string_view text = input.unread().substr(0, width);
  const auto stored = [&](auto value, std::size_t bytes, std::size_t length) {
    input.read(length);
    return length > 0 ? std::optional(std::string(reinterpret_cast<const char*>(&value), bytes))
                      : std::nullopt;
  };
  const std::string_view length = conversion.length;
  if (conversion.takesDouble() && length != "L") {
    const Parsed<double> real = parseDouble(text);
    return length == "l" ? stored(real.value, 8, real.length)
                         : stored(static_cast<float>(real.value), 4, real.length);
  }
  if (!conversion.takesInteger()) throw Fault("scanf has an unknown conversion");
  const int base = conversion.isAmong("xX") ? 16 : conversion.letter == 'o' ? 8 : 10;
  const Parsed<Bits> integer =
      parseLong(text, conversion.letter == 'i' ? 0 : base, 8, conversion.isAmong("di"));
  const int bytes = length == "hh"   ? 1
                    : length == "h"  ? 2
                    : length.empty() ? 4
                    : length == "ll" ? 8
                                     : pointerBytes;
  return stored(integer.value, bytes, integer.length);
}

Bits scan(Call& call, Console& input, int formatIndex) {
  const std::string whole = call.string(formatIndex);
  Bits count = 0;
  for (std::string_view format = whole; !format.empty();) {
    const char first = format[0];
    format.remove_prefix(1);
    if (kSpace.find(first) != std::string_view::npos) {
      input.skipSpace();
      continue;
    }
    const bool stores = !format.starts_with('*');
    if (first == '%' && !stores) format.remove_prefix(1);
    const Conversion conversion = first == '%' ? takeConversion(format) : Conversion();
    if (first == '%' && !conversion.isAmong("c[")) input.skipSpace();
    if (input.unread().empty()) return count == 0 ? kEndOfFile : count;
    if (first != '%' || conversion.letter == '%') {
      if (input.unread()[0] != first) break;
      input.read(1);
      continue;
    }
    const auto bytes = scanOne(conversion, format, input, call.memory.pointerBytes());
    if (!bytes) break;
    if (stores) call.memory.write(call.fetch(CType::Word), *bytes);
    if (stores) ++count;
  }
  return count;
}

Bits scanString(Call& call) {
  const RunContext context{.input = inputOf(call.string(0))};
  Console input(context);
  return scan(call, input, 1);
}

}  // namespace

Parsed<Bits> parseLong(std::string_view text, int base, int bytes, bool isSigned) {
  std::string_view digits = text;
  const bool negative = takeSign(digits);
  const bool hasPrefix = digits.size() > 2 && lowerCase(digits.substr(0, 2)) == "0x" &&
                         std::isxdigit(static_cast<unsigned char>(digits[2])) != 0;
  if (base == 0) base = hasPrefix ? 16 : digits.starts_with('0') ? 8 : 10;
  if (base == 16 && hasPrefix) digits.remove_prefix(2);

  Bits size = 0;
  const auto [end, error] =
      std::from_chars(digits.data(), digits.data() + digits.size(), size, base);
  if (error == std::errc::invalid_argument) return {};
  const Bits largest = ~Bits{0} >> (64 - 8 * bytes + (isSigned ? 1 : 0));
  const Bits most = largest + (isSigned && negative ? 1 : 0);
  const bool outOfRange = error == std::errc::result_out_of_range || size > most;
  if (outOfRange) size = most;
  return {negative && (isSigned || !outOfRange) ? -size : size,
          static_cast<std::size_t>(end - text.data()), outOfRange};
}

Parsed<double> parseDouble(std::string_view text) {
  std::string_view digits = text;
  const bool negative = takeSign(digits);
  double size = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), size);
  if (error == std::errc::invalid_argument || digits.starts_with('-')) return {};
  const bool outOfRange = error == std::errc::result_out_of_range;
  // A number that is too small has a sign in its exponent.
  if (outOfRange && digits.find('-') >= static_cast<std::size_t>(end - digits.data()))
    size = std::numeric_limits<double>::infinity();
  return {negative ? -size : size, static_cast<std::size_t>(end - text.data()), outOfRange};
}

std::vector<Function> inputFunctions() {
  return {
      {"scanf __isoc99_scanf __isoc23_scanf", 1, [](Call& c) { return scan(c, c.console, 0); }},
      {"fscanf __isoc99_fscanf __isoc23_fscanf", 2,
       [](Call& c) { return scan(c, streamAt(c, 0), 1); }},
      {"sscanf __isoc99_sscanf __isoc23_sscanf", 2, scanString},
      {"getchar", 0, [](Call& c) { return getCharacter(c.console); }},
      {"getc fgetc", 1, [](Call& c) { return getCharacter(streamAt(c, 0)); }},
      {"ungetc", 2, putBack},
      {"feof", 1, [](Call& c) -> Bits { return c.words[0] == kStdin && c.console.hasEnded(); }},
      {"ferror", 1, [](Call&) { return Bits{0}; }},
      {"fgets", 3, getLine},
      {"read", 3, readBytes},
      {"strtol __isoc23_strtol", 3,
       [](Call& c) { return stringToLong(c, c.memory.pointerBytes(), true); }},
      {"strtoul __isoc23_strtoul", 3,
       [](Call& c) { return stringToLong(c, c.memory.pointerBytes(), false); }},
      {"strtoll __isoc23_strtoll", 3, [](Call& c) { return stringToLong(c, 8, true); },
       CType::LongLong},
      {"strtoull __isoc23_strtoull", 3, [](Call& c) { return stringToLong(c, 8, false); },
       CType::LongLong},
      {"strtof", 2,
       [](Call& c) -> Bits {
         return std::bit_cast<std::uint32_t>(
             static_cast<float>(delivered(c, parseDouble(c.string(0)))));
       },
       CType::Float},
      {"strtod", 2, [](Call& c) { return bitsOf(delivered(c, parseDouble(c.string(0)))); },
       CType::Double},
      {"atoi", 1,
       [](Call& c) -> Bits {
         return static_cast<std::int32_t>(parseLong(c.string(0), 10, 8, true).value);
       }},
      {"atol atoll", 1, [](Call& c) { return parseLong(c.string(0), 10, 8, true).value; }},
      {"atof", 1, [](Call& c) { return bitsOf(parseDouble(c.string(0)).value); }, CType::Double},
  };
}

}  // namespace spillway::sim::libc
