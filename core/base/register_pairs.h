// Which of the registers that a file names are even/odd pairs.
//
// If every name ends in a number, an even one pairs with the next: r2 with r3. Otherwise the first
// name pairs with the second, the third with the fourth, and so on.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/diagnostic.h"

namespace spillway {

struct NamedPair {
  std::string even;
  std::string odd;

  bool operator==(const NamedPair&) const = default;
};

/// In the order of their even halves.
std::vector<NamedPair> pairsAmong(std::span<const std::string> registers);

/// The name with the next number: "r3" for "r2". Empty if it ends in none.
std::string nextRegister(std::string_view name);

/// Throws `InputError` unless it is one of `pairs`.
void requirePair(const NamedPair& pair, std::span<const NamedPair> pairs, SourceSpan span);

}  // namespace spillway
