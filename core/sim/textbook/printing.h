// How `print` writes a value.
#pragma once

#include <cmath>
#include <string>

#include "core/libc/numbers.h"
#include "core/sim/textbook/program.h"

namespace spillway::sim::book {

inline std::string utf8(Word code) {
  if (code < 0x80) return {static_cast<char>(code)};
  const int following = code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  std::string bytes = {static_cast<char>((0xFF80 >> following) | (code >> (6 * following)))};
  for (int i = following - 1; i >= 0; --i)
    bytes += static_cast<char>(0x80 | ((code >> (6 * i)) & 0x3F));
  return bytes;
}

inline std::string show(double value) {
  if (std::isnan(value)) return "NaN";
  if (std::isinf(value)) return value < 0 ? "-Infinity" : "Infinity";
  const bool extreme = value != 0 && (std::abs(value) >= 1e10 || std::abs(value) <= 1e-10);
  return formatDouble(value, extreme ? std::chars_format::scientific : std::chars_format::fixed,
                      17);
}

inline std::string show(Word value, PrintAs type) {
  switch (type) {
    case PrintAs::Bool: return value != 0 ? "true" : "false";
    case PrintAs::Char: return utf8(value);
    case PrintAs::Float: return show(asDouble(value));
    default: return std::to_string(value);
  }
}

}  // namespace spillway::sim::book
