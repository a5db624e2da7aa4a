// One call of a function of the C library, and the tables of those functions.
//
// A function takes its arguments as the calling convention passes them, and reaches the program's
// memory only through the checks that the program's own loads and stores get.
#pragma once

#include <array>
#include <functional>
#include <vector>

#include "core/libc/fault.h"
#include "core/libc/libc.h"

namespace spillway::sim::libc {

using Bits = std::uint64_t;

inline constexpr Bits kEndOfFile = ~Bits{0};
inline constexpr Bits kDomainError = 33;  // EDOM
inline constexpr Bits kRangeError = 34;   // ERANGE

struct Call {
  const NextArgument& next;
  AddressSpace& memory;
  Console& console;
  State& state;
  std::array<Bits, 5> words{};  // Its first arguments, as many as its `Function` says.

  /// The next argument. A word of 32 bits is extended.
  Bits fetch(CType type, bool isSigned = false) const {
    const Bits bits = next(type);
    if (type != CType::Word || memory.pointerBytes() == 8) return bits;
    return isSigned ? std::int64_t{static_cast<std::int32_t>(bits)} : bits & UINT32_MAX;
  }
  std::string string(int index) const { return memory.stringAt(words[index]); }
  unsigned char byteAt(Address address) const { return memory.readInteger(address, 1); }
  Address errorNumber() const {
    if (state.errorNumber == 0) state.errorNumber = memory.map(sizeof(std::int32_t));
    return state.errorNumber;
  }
};

struct Function {
  std::string_view names;  // With spaces between them.
  int words;               // How many of its first arguments are words.
  std::function<Bits(Call&)> run;
  CType result = CType::Word;
};

/// The same function, but taking a `va_list` in place of its `...`.
Function withList(std::string_view names, const Function& variadic);

std::vector<Function> outputFunctions();
std::vector<Function> inputFunctions();
std::vector<Function> stringFunctions();
std::vector<Function> mathFunctions();

/// A number at the start of a text, as `strtol` and `strtod` read it.
template <class Number>
struct Parsed {
  Number value = 0;
  std::size_t length = 0;  // 0 if there is none.
  bool outOfRange = false;
};
/// The base 0 is that of the number's own prefix. The result is within `bytes` bytes.
Parsed<Bits> parseLong(std::string_view text, int base, int bytes, bool isSigned);
Parsed<double> parseDouble(std::string_view text);

}  // namespace spillway::sim::libc
